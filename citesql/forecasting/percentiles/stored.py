"""The percentile forecasts that `citesql forecast` stores. See stored_results.Builder."""

from collections.abc import Collection

from duckdb import DuckDBPyConnection

from citesql.build.scratch import Scratch
from citesql.db import sqlfiles
from citesql.errors import counted
from citesql.forecasting import Request
from citesql.forecasting.percentiles import replay

TABLES = ("cs_results.forecast_starts", "cs_results.forecast_plans", "cs_results.forecast_models")


def build(con: DuckDBPyConnection, options: Request) -> list[str]:
    """Forecast options["horizons"] years after the last year, and say what was stored."""
    benchmarks = [name for (name,) in sqlfiles.rows(con, "prediction.benchmarks")]
    extend(con, options, benchmarks)
    return _summary(con)


def extend(con: DuckDBPyConnection, options: Request, benchmarks: Collection[str]) -> None:
    """Add the forecasts of those of the benchmarks that exist."""
    [(first_year, last_year)] = sqlfiles.rows(con, "prediction.years")
    if first_year is None:
        return
    if needed := replay.start(con, last_year, list(benchmarks), options["horizons"]):
        with Scratch(con, {row[0] for row in needed}) as scratch:
            models = replay.learn(scratch, last_year, needed)
        sqlfiles.insert(con, "cs_results.forecast_models", models)


def _summary(con: DuckDBPyConnection) -> list[str]:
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
    return lines
