"""Telling whether rows have changed, without keeping a copy of them."""

import json
from typing import Any

from duckdb import DuckDBPyConnection

from citesql.db import settings, sqlfiles

# The setting that holds the base tables' fingerprints as of the last build.
BUILT_FROM = "built_from"
# These views of cs_base.attributes are watched apart, so that a roster's columns reach no paper.
WATCHED_VIEWS = ("cs_derived.paper_attributes", "cs_derived.scholar_attributes")


def of_table(con: DuckDBPyConnection, table: str) -> tuple[Any, ...]:
    rows = con.execute(sqlfiles.statement("fingerprints.of_rows", rows=table)).fetchall()
    return *rows, *con.execute(f"describe {table}").fetchall()


def by_benchmark(con: DuckDBPyConnection, sql: str) -> set[tuple[str, str]]:
    """The name of each benchmark that a query has rows for, with their fingerprint."""
    return set(con.execute(sqlfiles.statement("fingerprints.by_benchmark", rows=sql)).fetchall())


def changed_inputs(con: DuckDBPyConnection) -> set[str] | None:
    """The base tables that differ from what the models were built from, or None if that is unknown."""
    if (recorded := settings.get(con, BUILT_FROM)) is None:
        return None
    before = json.loads(recorded)
    return {table for table, now in _of_inputs(con).items() if before.get(table) != now}


def record_inputs(con: DuckDBPyConnection) -> None:
    settings.put(con, BUILT_FROM, json.dumps(_of_inputs(con), sort_keys=True))


def forget_inputs(con: DuckDBPyConnection) -> None:
    """For whoever builds some models on their own. The next update then builds them all."""
    settings.put(con, BUILT_FROM, None)


def _of_inputs(con: DuckDBPyConnection) -> dict[str, str]:
    tables = [*sqlfiles.rows(con, "fingerprints.base_tables"), *((v, True) for v in WATCHED_VIEWS)]
    return dict(con.execute(sqlfiles.statement("fingerprints.of_inputs", tables=tables)).fetchall())
