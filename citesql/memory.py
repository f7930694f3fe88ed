"""Keeping a command within the memory that the user allows it."""

import os

import duckdb
from duckdb import DuckDBPyConnection

from citesql import sqlfiles
from citesql.errors import CitesqlError

SMALLEST = 10**9
# The rest is for Python, the readers' batches and what DuckDB does not count.
DUCKDB_SHARE = 0.5


def limit(con: DuckDBPyConnection, size: str | None = None) -> None:
    """Apply the limit given, else $CITESQL_MEMORY_LIMIT. DuckDB then spills to disk."""
    if not (size := size or os.environ.get("CITESQL_MEMORY_LIMIT")):
        return
    try:
        allowed = sqlfiles.value(con, "schema.bytes_in", size=str(size))
    except duckdb.InvalidInputException:
        raise CitesqlError(f"The memory limit must be a size such as 4GB, not {size!r}.") from None
    if allowed < SMALLEST:
        raise CitesqlError(f"The memory limit must be at least 1GB, not {size}.")
    allow(con, allowed * DUCKDB_SHARE)


def allow(con: DuckDBPyConnection, size: float) -> None:
    """Let DuckDB have this many bytes."""
    con.execute(f"set memory_limit = '{int(size)}B'")
