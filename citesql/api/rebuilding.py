"""Following a change through: first the models, then the fits and forecasts that rest on them."""

from collections.abc import Collection

from duckdb import DuckDBPyConnection

from citesql.build import in_file
from citesql.forecasting import stored_results


def rebuild(con: DuckDBPyConnection, changed: set[str] | None = None) -> None:
    """Build what reads these tables, or everything. With none, only bring an old file up to date."""
    stored_results.refill(con, in_file.rebuild(con, changed))


def rerank(con: DuckDBPyConnection, benchmarks: Collection[str]) -> None:
    """Build the rows of benchmarks that were added, changed or dropped, and leave all others."""
    in_file.rerank(con, benchmarks)
    stored_results.follow_benchmarks(con, benchmarks)
