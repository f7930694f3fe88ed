"""The percentile forecasts that `citesql forecast` stores. See stored_results.Builder."""

from duckdb import DuckDBPyConnection

from citesql import sqlfiles
from citesql.errors import counted
from citesql.prediction import replay
from citesql.scratch import Scratch
from citesql.stored_results import Options

TABLES = ("cs_results.forecast_starts", "cs_results.forecast_plans", "cs_results.forecast_models")


def build(con: DuckDBPyConnection, options: Options) -> list[str]:
    """Forecast options["horizons"] years after the last year, and say what was stored."""
    [(first_year, last_year)] = sqlfiles.rows(con, "prediction.years")
    if first_year is None:
        return []
    benchmarks = [name for name, _ in sqlfiles.rows(con, "prediction.benchmark_papers")]
    with Scratch(con) as scratch:
        replay.forecast(
            con,
            lambda year: con if year == last_year else scratch.rank(year),
            last_year,
            benchmarks,
            options["horizons"],
        )
    return _summary(con, last_year)


def _summary(con: DuckDBPyConnection, last_year: int) -> list[str]:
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
