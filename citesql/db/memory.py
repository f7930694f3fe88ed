"""Keeping a command within the memory that the user allows it."""

import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import duckdb
from duckdb import DuckDBPyConnection

from citesql.db import hosts, sqlfiles
from citesql.errors import CitesqlError

SMALLEST = 10**9
# The rest is for Python, the readers' batches and what DuckDB does not count.
DUCKDB_SHARE = 0.5
# The number of the option in glibc's malloc.h.
M_ARENA_MAX = -8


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


def refuse_for_host(size: str | None) -> None:
    if size:
        raise CitesqlError(
            "memory_limit= is for a database that citesql opens from a file. "
            "On a connection, run `set memory_limit = '4GB'` yourself."
        )


def allow(con: DuckDBPyConnection, size: float) -> None:
    """Let DuckDB have this many bytes. The limit of a user's own connection is theirs to set."""
    if not hosts.is_guest(con):
        con.execute(f"set memory_limit = '{int(size)}B'")


def allowance(con: DuckDBPyConnection) -> int:
    """The bytes that DuckDB may have now."""
    return int(sqlfiles.value(con, "schema.memory_allowed"))


@contextmanager
def making_room(con: DuckDBPyConnection, share: float = 0.5) -> Iterator[None]:
    """Take a share of DuckDB's allowance away from it, for work that is held elsewhere meanwhile."""
    allowed, is_ours = allowance(con), not hosts.is_guest(con)
    allow(con, allowed * (1 - share))
    try:
        yield
    finally:
        if is_ours:
            # A transaction that has failed takes no statement, but its cursors share the limit.
            with suppress(duckdb.Error), con.cursor() as other:
                allow(other, allowed)


def spare_address_space() -> None:
    """Linux reserves 64 MB for each thread's heap, which uses up a `ulimit -v` before any work."""
    if sys.platform == "linux":
        import resource

        if resource.getrlimit(resource.RLIMIT_AS)[0] != resource.RLIM_INFINITY:
            import ctypes

            ctypes.CDLL(None).mallopt(M_ARENA_MAX, 2)
