"""The percentile forecasts that `citesql forecast` stores. See stored_results.Builder."""

from collections.abc import Collection

from duckdb import DuckDBPyConnection

from citesql.build.scratch import Scratch
from citesql.db import memory, sqlfiles
from citesql.errors import counted
from citesql.forecasting import Request
from citesql.forecasting.percentiles import replay, simulated

TABLES = (
    "cs_results.forecast_starts",
    "cs_results.forecast_plans",
    "cs_results.forecast_models",
    "cs_results.forecast_contests",
    "cs_results.career_forecasts",
)
# The replay holds every past year of this many benchmarks at once.
BENCHMARKS_AT_ONCE = 3
# Fewer benchmarks are simulated at once if their careers would have more years than this in all.
CAREER_YEARS_AT_ONCE = 1_000_000


def build(con: DuckDBPyConnection, options: Request) -> None:
    """Forecast options["horizons"] years after the last year."""
    benchmarks = [name for (name,) in sqlfiles.rows(con, "prediction.benchmarks")]
    extend(con, options, benchmarks)


def extend(con: DuckDBPyConnection, options: Request, benchmarks: Collection[str]) -> None:
    """Add the forecasts of those of the benchmarks that exist."""
    [(_, last_year)] = sqlfiles.rows(con, "prediction.years")
    if last_year is None:
        return
    names, horizons = sorted(benchmarks), options["horizons"]
    for some in _batches(names, BENCHMARKS_AT_ONCE):
        if needed := replay.start(con, last_year, some, horizons):
            with Scratch(con, {row[0] for row in needed}) as scratch:
                models = replay.learn(scratch, last_year, needed)
            sqlfiles.insert(con, "cs_results.forecast_models", models)
    at_once = CAREER_YEARS_AT_ONCE // (sqlfiles.value(con, "replay.career_years") + 1)
    for some in _batches(names, min(max(at_once, 1), BENCHMARKS_AT_ONCE)):
        # A file from before there was a choice of model has none among its options.
        model = options.get("scholar_model", "auto")
        populations = simulated.read(con, some)
        with memory.making_room(con):
            simulated.store(con, populations, horizons, model)
        del populations  # Or these would be held while the next are read.


def _batches(names: list[str], size: int) -> list[list[str]]:
    return [names[first : first + size] for first in range(0, len(names), size)]


def summary(con: DuckDBPyConnection) -> list[str]:
    [(_, last_year)] = sqlfiles.rows(con, "prediction.years")
    lines = []
    for reason, groups, horizons in sqlfiles.rows(con, "prediction.forecast_counts"):
        who = ", ".join(
            f"{counted(number, f'{task}s')} in {benchmark}" for benchmark, task, number in groups
        )
        years = ", ".join(str(last_year + horizon) for horizon in horizons)
        lines.append(
            f"No percentile forecast for {years} of {who}: {reason}."
            if reason
            else f"Percentiles forecast for {years}: {who}."
        )
    for model, benchmarks, horizons in sqlfiles.rows(con, "prediction.chosen_models"):
        years = ", ".join(str(last_year + horizon) for horizon in horizons)
        lines.append(f"S_P5 for {years} is by {model} in {', '.join(benchmarks)}.")
    return lines
