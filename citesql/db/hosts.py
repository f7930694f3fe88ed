"""Working inside a DuckDB that is already open: the user's connection, or one in memory.

All work is done on a cursor, which has its own settings, temporary objects and transaction.
"""

from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from citesql.db import built_ins, dbfile, functions, sqlfiles
from citesql.db.sqlfiles import identifier, literal
from citesql.errors import CitesqlError, first_line

MEMORY = ":memory:"
# Stands for the file in messages, when there is none.
NO_FILE = Path("(memory)")
# A stored setting: citesql was set up inside a database of the user's.
HOSTED = "hosted"


def of(db: object) -> DuckDBPyConnection | None:
    """The connection that `db` stands for, or None if it names a file."""
    if isinstance(db, str) and db.startswith(MEMORY):
        return _in_memory(db)
    return db if isinstance(db, DuckDBPyConnection) else None


@cache
def _in_memory(name: str) -> DuckDBPyConnection:
    """Kept open, so that the data lasts from one call to the next."""
    return duckdb.connect(name)


def path_of(host: DuckDBPyConnection) -> Path:
    return Path(_place(host)[1] or NO_FILE)


def has_citesql(host: DuckDBPyConnection) -> bool:
    with cursor(host) as con:
        return bool(sqlfiles.value(con, "hosts.has_citesql"))


def cursor(host: DuckDBPyConnection) -> DuckDBPyConnection:
    """A cursor in the host's current database, with DuckDB's defaults for what affects a result."""
    name, _, search_path = _place(host)
    with ExitStack() as unless_returned:
        con = unless_returned.enter_context(host.cursor())
        try:
            con.execute(f"use {identifier(name)}.main")
            sqlfiles.run(con, "hosts.prepare")
        except duckdb.Error as error:
            raise _refusal(error) from error
        sqlfiles.run(con, "hosts.mark", search_path=search_path or f"{identifier(name)}.main")
        built_ins.prefer(con)
        unless_returned.pop_all()
        return con


def is_guest(con: DuckDBPyConnection) -> bool:
    """Whether this is one of our cursors in a host."""
    return built_ins.hosts_search_path(con) is not None


@contextmanager
def writing(host: DuckDBPyConnection) -> Iterator[DuckDBPyConnection]:
    """A cursor with the UDFs. What it has not committed is rolled back."""
    with cursor(host) as con:
        if sqlfiles.value(con, "hosts.is_read_only"):
            raise CitesqlError(
                "The connection is read-only, and this would change its database. "
                "Open it with read_only=False."
            )
        sqlfiles.run(con, "hosts.tune_for_writing")
        # Some models switch optimizers off, which DuckDB can only do for all connections.
        optimizers = sqlfiles.value(con, "hosts.disabled_optimizers")
        try:
            yield functions.register(con)
        finally:
            with host.cursor() as other:  # After a failure, `con` takes no further statement.
                other.execute(f"set disabled_optimizers = {literal(optimizers)}")


def refuse_taken_schemas(con: DuckDBPyConnection) -> None:
    if taken := sqlfiles.rows(con, "hosts.namesakes", names=list(dbfile.SCHEMAS)):
        raise CitesqlError(
            f"citesql needs the name {taken[0][0]} for a schema, and the connection has a schema or "
            "database of that name. Attach another database and `use` it, or give a file as db=."
        )


def _place(host: DuckDBPyConnection) -> tuple[str, str | None, str]:
    """The host's current database, its file and the search path."""
    try:
        [(name, file, search_path)] = sqlfiles.rows(host, "hosts.place")
    except duckdb.Error as error:
        raise _refusal(error) from error
    return name, file, search_path


def _refusal(error: duckdb.Error) -> CitesqlError:
    return CitesqlError(f"Cannot use the connection given as db=: {first_line(error)}")
