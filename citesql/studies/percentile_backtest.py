"""How the percentile forecasts would have done, had they been made some years ago.

Forecasts are made from what was known at the cut, and set against the members' percentiles as ranked
--horizon years later. Each task has a total, then one row per band of ages at the cut. The scholars'
rows also score citations and h-index, against a straight line through the five years before the cut.

$benchmark text = all: The peer group.
$horizon integer = 5: The years ahead.
$cut integer[]: The last year that the forecasts know, by default the latest possible. Repeat it to pool.
$youngest integer = 1: Only those at least this old at the cut.
$oldest integer: Only those at most this old at the cut.
$outsiders flag: Score the scholars outside the benchmark instead.
$scholar_model text = auto: For S_P5: simulation, markov, or auto for the better on the years before the cut.
"""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql.build import builder
from citesql.build.scratch import Scratch
from citesql.db import sqlfiles
from citesql.errors import check_choice
from citesql.forecasting.percentiles import choices, replay, simulated, steps, stored
from citesql.udfs.markov import BANDS

VIEWS = (
    "cs_results.forecast_requests",
    "cs_results.percentile_forecasts",
    "v1.scholar_paths",
    "v1.scholar_outlooks",
)


def run(
    con: DuckDBPyConnection,
    *,
    benchmark: str,
    horizon: int,
    cut: list[int] | None,
    youngest: int,
    oldest: int | None,
    outsiders: bool,
    scholar_model: str,
) -> pa.Table:
    check_choice("--scholar-model", scholar_model, simulated.SCHOLAR_MODELS)
    cuts = choices.cuts(con, benchmark, horizon, cut)
    scored = {"horizon": horizon, "youngest": youngest, "oldest": oldest, "outsiders": outsiders}
    cases = []
    for year in cuts:
        with Scratch(con, [benchmark]) as scratch:
            work = _forecast(scratch, benchmark, year, horizon, scholar_model)
            cases.append(steps.fetch(work, "backtest_cases", **scored))
    con.register("backtest_cases", pa.concat_tables(cases))
    scores = steps.fetch(
        con, "backtest_scores", benchmark=benchmark, cuts=cuts, horizon=horizon, bands=BANDS
    )
    con.unregister("backtest_cases")
    return scores


def _forecast(
    scratch: Scratch, benchmark: str, cut: int, horizon: int, model: str
) -> DuckDBPyConnection:
    """A connection with the forecasts as of the cut, and with what came later."""
    work = scratch.rank(cut + horizon, replay.VIEWS)
    later = {"benchmarks": [benchmark], "horizons": [horizon], "year": cut + horizon}
    sqlfiles.run(work, "replay.follow_all")
    steps.keep(work, "standings", "later_standings", **later, **replay.GRADES)
    steps.keep(work, "later_work", **later)
    steps.keep(work, "career_outcomes", horizon=horizon, year=cut + horizon)

    scratch.rank(cut, ["v1.benchmarks", *replay.VIEWS])
    for name in (*stored.TABLES, *VIEWS):
        builder.create_empty(work, name)
    needed = replay.start(work, cut, [benchmark], [horizon])
    # Read first, since the replay leaves the scratch copy in an earlier year.
    populations = simulated.read(work, [benchmark])
    if needed:
        sqlfiles.insert(work, "cs_results.forecast_models", replay.learn(scratch, cut, needed))
    simulated.store(work, populations, [horizon], model)
    return work
