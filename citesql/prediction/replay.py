"""Forecasting percentiles from how they moved in the past, each ranked as it was at the time.

Today's ranks of earlier ages would not do: they are among today's peers, and much of what moves a
percentile is the peers who arrive later.
"""

from collections.abc import Sequence
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql import messages, sqlfiles
from citesql.prediction import calibration, steps
from citesql.prediction.experiment import TASKS
from citesql.scratch import Scratch

# What a Scratch must provide.
VIEWS = (
    "v1.benchmarks",
    "v1.citation_percentiles",
    "v1.scholar_standings",
    "v1.scholar_future_percentiles",
)
# Forecasts are replayed for this many of the latest years, so that no one year's quirks decide.
OUTCOME_YEARS = 3
# A larger benchmark is replayed on a sample of its papers.
MOST_PAPERS = 50_000
# Future work is replayed on a sample of the members where a benchmark exceeds both of these.
MOST_MEMBERS, MOST_MEMBERS_PAPERS = 4000, 200_000
GRADES = {"bands": calibration.BANDS, "tiers": calibration.TIERS}


def start(
    con: DuckDBPyConnection, last_year: int, benchmarks: Sequence[str], horizons: Sequence[int]
) -> list[tuple[Any, ...]]:
    """Store what is to be forecast, and return the models that it needs."""
    tasks = {"tasks": list(TASKS), "indicators": list(TASKS.values())}
    chosen = {"benchmarks": benchmarks, "horizons": horizons, "year": last_year}
    steps.insert(con, "forecast_plans", "cs_results.forecast_plans", **chosen, **tasks)
    sqlfiles.run(con, "replay.follow_all")
    steps.insert(con, "standings", "cs_results.forecast_starts", **chosen, **GRADES)
    return sqlfiles.rows(con, "replay.models_needed", benchmarks=benchmarks)


def learn(scratch: Scratch, last_year: int, needed: Sequence[tuple[Any, ...]]) -> pa.Table:
    """The rows of forecast_models, from what was known at the end of `last_year`."""
    benchmarks, horizons = (sorted({row[column] for row in needed}) for column in (0, 2))
    past = _replay(scratch, last_year, benchmarks, horizons)
    messages.progress("Calibrating the percentile forecasts")
    first_outcome = last_year - OUTCOME_YEARS + 1
    models = []
    for benchmark, task, horizon, kinds in needed:
        key = {"benchmark": benchmark, "task": task, "horizon": horizon}
        cases = steps.fetch(
            past, "replayed_cases", indicator=TASKS[task], first_outcome=first_outcome, **key
        )
        models += [key | row for row in calibration.calibrate(cases, sorted(kinds))]
    return pa.Table.from_pylist(models)


def store_models(con: DuckDBPyConnection, models: pa.Table) -> None:
    if len(models):
        con.register("new_models", models)
        sqlfiles.run(con, "replay.store_models")
        con.unregister("new_models")


def _replay(
    scratch: Scratch, last_year: int, benchmarks: Sequence[str], horizons: Sequence[int]
) -> DuckDBPyConnection:
    """A connection that holds past_standings and past_work."""
    messages.progress("Replaying past rankings")
    scratch.narrow("cs_derived.scholar_ranks", "indicator = 'p5_score'")
    con = scratch.rank(last_year)
    first_year = sqlfiles.value(con, "prediction.years")
    sqlfiles.run(con, "replay.follow_sample")
    sqlfiles.run(
        con,
        "replay.size_samples",
        papers=MOST_PAPERS,
        scholars=MOST_MEMBERS,
        their_papers=MOST_MEMBERS_PAPERS,
    )
    outcome_years = range(last_year, last_year - OUTCOME_YEARS, -1)
    years = {year - back for year in outcome_years for back in (0, *horizons)}
    for year in sorted((year for year in years if year >= first_year), reverse=True):
        messages.detail(f"Ranking as of {year}")
        scratch.rank(year)
        chosen = {"benchmarks": benchmarks, "horizons": horizons, "year": year}
        if year in outcome_years:
            sqlfiles.run(con, "replay.sample_papers")
            # No stored table is built again, so only future work sees the sample.
            con.begin()
            sqlfiles.run(con, "replay.sample_members")
            work = steps.fetch(con, "later_work", **chosen)
            con.rollback()
            con.from_arrow(work).insert_into("past_work")
        steps.insert(con, "standings", "past_standings", **chosen, **GRADES)
    return con
