"""Forecasting percentiles from how they moved in the past, each ranked as it was at the time.

Today's ranks of earlier ages would not do: they are among today's peers, and much of what moves a
percentile is the peers who arrive later.
"""

from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.build.scratch import Scratch
from citesql.db import sqlfiles
from citesql.forecasting.percentiles import calibration, steps
from citesql.forecasting.percentiles.experiment import TASKS
from citesql.udfs import threads
from citesql.udfs.markov import BANDS, OUTCOME_YEARS

# What a Scratch must provide.
VIEWS = (
    "v1.citation_percentiles",
    "v1.scholar_standings",
    "v1.scholar_future_percentiles",
)
# A larger benchmark is replayed on a sample of about this many.
MOST_PAPERS, MOST_SCHOLARS = 50_000, 20_000
# Scoring papers takes the time, so prolific scholars are sampled down to about this many papers, as
# long as enough scholars are left.
SCORED_PAPERS, ENOUGH_SCHOLARS = 100_000, 2_000
GRADES = {"bands": BANDS, "tiers": calibration.TIERS}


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
    con = _replay(scratch, last_year, benchmarks, horizons)
    messages.progress("Calibrating the percentile forecasts")
    first_outcome = last_year - OUTCOME_YEARS + 1

    def models_of(need: tuple[Any, ...]) -> list[dict[str, Any]]:
        benchmark, task, horizon, kinds = need
        key = {"benchmark": benchmark, "task": task, "horizon": horizon}
        with con.cursor() as past:
            cases = steps.fetch(
                past, "replayed_cases", indicator=TASKS[task], first_outcome=first_outcome, **key
            )
        return [key | row for row in calibration.calibrate(cases, sorted(kinds))]

    return pa.Table.from_pylist([row for rows in threads.each(models_of, needed) for row in rows])


def _replay(
    scratch: Scratch, last_year: int, benchmarks: Sequence[str], horizons: Sequence[int]
) -> DuckDBPyConnection:
    """A connection that holds past_standings and past_work."""
    messages.progress("Replaying past rankings")
    con = scratch.rank(last_year, ["v1.benchmarks", "cs_derived.benchmark_careers"])
    sizes = {
        "most_papers": MOST_PAPERS,
        "most_scholars": MOST_SCHOLARS,
        "enough_scholars": ENOUGH_SCHOLARS,
        "scored_papers": SCORED_PAPERS,
    }
    con.execute(sqlfiles.statement("replay.size_samples", year=last_year, **sizes))
    sqlfiles.run(con, "replay.follow_samples")
    for table in ("authored", "benchmark_careers", "benchmark_scholars"):
        scratch.score_from(f"cs_derived.{table}", f"sampled.{table}")
    scratch.narrow("cs_derived.scholar_tallies", "indicator = 'p5_score'")
    scratch.narrow("cs_derived.paper_tallies", sqlfiles.statement("replay.needed_counts"))
    scratch.narrow("cs_derived.future_scores", f"horizon in {list(horizons)}")
    first_year = sqlfiles.value(con, "prediction.years")
    outcome_years = range(last_year, last_year - OUTCOME_YEARS, -1)
    years = {year - back for year in outcome_years for back in (0, *horizons)}

    def record(then: DuckDBPyConnection, year: int) -> None:
        chosen = {"benchmarks": benchmarks, "horizons": horizons, "year": year}
        with then:
            steps.insert(then, "standings", "past_standings", **chosen, **GRADES)
            if year in outcome_years:
                steps.insert(then, "later_work", "past_work", **chosen)
            then.commit()

    # Each statement leaves a core idle at times, so one year is read while the next is ranked.
    with ThreadPoolExecutor(1) as reader:
        reading = None
        for year in sorted((year for year in years if year >= first_year), reverse=True):
            messages.detail(f"Ranking as of {year}")
            scratch.rank(year, VIEWS)
            if year in outcome_years:
                sqlfiles.run(con, "replay.sample_papers")
            if reading:
                reading.result()
            reading = reader.submit(record, scratch.snapshot(), year)
        if reading:
            reading.result()
    sqlfiles.run(con, "replay.sort_past")
    return con
