"""How the percentile forecasts would have done, had they been made some years ago.

Forecasts are made from what was known at the cut, and set against the members' percentiles as ranked
--horizon years later. Each task has a total, then one row per band of ages at the cut.

$benchmark text = all: The peer group.
$horizon integer = 5: The years ahead.
$cut integer: The last year that the forecasts know. Without it, --horizon years before the last year.
$youngest integer = 1: Only those at least this old at the cut.
$oldest integer: Only those at most this old at the cut.
$outsiders flag: Score the scholars outside the benchmark instead.
"""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql.build import builder
from citesql.build.scratch import Scratch
from citesql.db import sqlfiles
from citesql.errors import CitesqlError, check_range
from citesql.forecasting.percentiles import calibration, choices, replay, steps, stored

VIEWS = ("cs_results.forecast_requests", "cs_results.percentile_forecasts")


def run(
    con: DuckDBPyConnection,
    *,
    benchmark: str,
    horizon: int,
    cut: int | None,
    youngest: int,
    oldest: int | None,
    outsiders: bool,
) -> pa.Table:
    choices.check_members_are_here(con, benchmark)
    [(first_year, last_year)] = sqlfiles.rows(con, "prediction.years")
    if first_year is None or first_year == last_year:
        raise CitesqlError("A backtest needs several years of citations.")
    check_range("--horizon", horizon, 1, last_year - first_year)
    latest = last_year - horizon
    check_range("--cut", cut, first_year, latest)
    cut = latest if cut is None else cut

    with Scratch(con, [benchmark]) as scratch:
        work = scratch.rank(cut + horizon, replay.VIEWS)
        for name in (*stored.TABLES, *VIEWS):
            builder.create_empty(work, name)
        later = {"benchmarks": [benchmark], "horizons": [horizon], "year": cut + horizon}
        sqlfiles.run(work, "replay.follow_all")
        steps.keep(work, "standings", "later_standings", **later, **replay.GRADES)
        steps.keep(work, "later_work", **later)
        if needed := replay.start(
            scratch.rank(cut, ["v1.benchmarks", *replay.VIEWS]), cut, [benchmark], [horizon]
        ):
            sqlfiles.insert(work, "cs_results.forecast_models", replay.learn(scratch, cut, needed))
        return steps.fetch(
            work,
            "backtest_scores",
            benchmark=benchmark,
            cut=cut,
            horizon=horizon,
            youngest=youngest,
            oldest=oldest,
            outsiders=outsiders,
            bands=calibration.BANDS,
        )
