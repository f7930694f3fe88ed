"""citesql as a SQL extension: a script for any DuckDB client, or functions on a connection."""

from duckdb import DuckDBPyConnection

import citesql
from citesql.db import functions
from citesql.errors import CitesqlError

TEMPORARY = "create or replace temp macro"


def extension_sql(*, temporary: bool = False) -> str:
    """A script of macros that rank your own tables, for DuckDB 1.4 or later without Python.

    They are saved in the current database, unless `temporary`.
    """
    from citesql.build import extension

    create = TEMPORARY if temporary else "create or replace macro"
    heading = (
        f"-- citesql {citesql.__version__}, for DuckDB 1.4 or later. Written by `citesql extension`.\n"
        "-- The table macros to call, and what they take, are at the end.\n"
    )
    parts = (extension.macros(part, create) for part in ("scalars", "wilson", "tables"))
    return "\n".join([heading, *parts])


def register(con: DuckDBPyConnection) -> DuckDBPyConnection:
    """Add citesql's UDFs and macros to a DuckDB connection, and return it.

    Nothing is saved in its database, and a second call does no harm.
    """
    from citesql.build import extension  # A look-up should not wait for the models to load.

    if not isinstance(con, DuckDBPyConnection):
        raise CitesqlError(
            f"register takes a connection from duckdb.connect, not {type(con).__name__}."
        )
    # The UDFs stand for the script's other scalar macros.
    for part in ("wilson", "tables"):
        con.execute(extension.macros(part, TEMPORARY))
    return functions.register(con)
