"""Keeping an analyst's macro, say their own `round`, from standing in for DuckDB's in our SQL."""

import contextlib
import re

import duckdb
from duckdb import DuckDBPyConnection

from citesql.db import sqlfiles

# Text, quoted names and comments are matched only to be passed over. Our SQL writes a call as
# `name(`, and puts a space between a keyword and its bracket.
CALL = re.compile(r"""'[^']*'|"[^"]*"|--.*|(?P<alias>\bas \w+\()|(?<![\w.])(?P<name>[a-z]\w*)\(""")
# These look like calls, but are syntax that no macro can replace.
SYNTAX = {"cast", "try_cast", "coalesce", "columns", "decimal", "grouping", "if", "unnest"}


def prefer(con: DuckDBPyConnection) -> None:
    """From now on, this connection's statements find DuckDB's functions before the file's macros."""
    with contextlib.suppress(duckdb.CatalogException):  # A new file has no schemas, and no macros.
        sqlfiles.run(con, "schema.prefer_built_ins")


def stop_preferring(con: DuckDBPyConnection) -> None:
    """Undo `prefer` for the user's own SQL, in which their macros come first."""
    if theirs := hosts_search_path(con):
        con.execute(f"set search_path = {sqlfiles.literal(f'{theirs},v1')}")
    else:
        con.execute("reset search_path")


def hosts_search_path(con: DuckDBPyConnection) -> str | None:
    """On our cursor in a user's connection, the search path of that connection."""
    path: str | None = sqlfiles.value(con, "hosts.search_path")
    return path


def named_in_full(sql: str) -> str:
    """Prefix built-in calls with their catalog, or a view would call a user's macro of that name."""
    return CALL.sub(
        lambda found: (
            f"system.main.{found[0]}" if found["name"] not in {None, *SYNTAX} else found[0]
        ),
        sql,
    )
