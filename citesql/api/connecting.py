"""Opening a database, and bringing one from an earlier release up to date on the way."""

import duckdb
from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.api.extending import register
from citesql.db import built_ins, database, dbfile, hosts
from citesql.db.database import Database
from citesql.errors import CitesqlError


def connect(path: Database = None, *, read_only: bool = True) -> DuckDBPyConnection:
    """A DuckDB connection to a citesql database, with the UDFs registered.

    It is read-only unless asked, so that other readers can have the file open too. ":memory:" is
    the database that `db=":memory:"` names or, if nothing is loaded there, an empty one of its own.
    """
    if isinstance(path, DuckDBPyConnection):
        raise CitesqlError(
            "That is a connection already. citesql.register adds the functions to it."
        )
    if host := hosts.of(path):
        return register(host.cursor() if hosts.has_citesql(host) else duckdb.connect())
    con = register(open_current(path, read_only=read_only))
    built_ins.stop_preferring(con)
    return con


def open_current(db: Database, *, read_only: bool = True) -> DuckDBPyConnection:
    """Open a database whose tables and views are those of this release.

    One from an earlier release is migrated first: in place to write, and as a copy to read.
    """
    if host := hosts.of(db):
        if con := database.open_in_host(host):
            return con
        raise CitesqlError(
            "The connection's database is from an earlier release. Call citesql.migrate with the "
            "same db= first."
        )
    path = database.locate(db)
    if con := database.open_if_current(path, read_only=read_only):
        return con
    if read_only:
        messages.note(
            f"{path} is from an earlier release, so a copy is brought up to date first. "
            "`citesql migrate` does that once and for all."
        )
        with dbfile.explaining_failure(path):
            path = dbfile.temporary_copy(path)
    from citesql.api import maintenance  # A look-up should not wait for the builder to load.

    maintenance.migrate(db=path)
    return open_current(path, read_only=read_only)
