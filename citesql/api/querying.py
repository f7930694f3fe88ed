"""Running named queries, studies and users' SQL."""

import re
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING, Any

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from citesql import messages
from citesql.api import extending
from citesql.api.connecting import open_current
from citesql.db import built_ins, functions, hosts, settings, sqlfiles
from citesql.db.database import Database
from citesql.db.lookup import lack_of_members, last_year_noting_simulation, looked_up
from citesql.db.named_queries import Folder, NamedQuery, OwnQuery, Runnable
from citesql.errors import CitesqlError, first_line
from citesql.studies import _catalog as studies

if TYPE_CHECKING:
    import pandas as pd

# The views that are empty until a command has run.
FILLED_BY = {
    "fit": r"paper_fits|citation_prior",
    "forecast": r"(?:citation|paper|scholar)_forecasts",
}
# These built-in queries call UDFs. Register those first, or a user's macro of that name would run.
CALLING_UDFS = ("paper_fits", "parameter_effects")


def query(
    name: str, /, *, db: Database = None, queries: Folder = None, **parameters: Any
) -> "pd.DataFrame":
    """Run a named query, for example `query("scholar_percentiles", benchmark="tenured")`."""
    with open_study(studies.find_query(name, queries), parameters, db) as result:
        return result.df()


def list_queries(queries: Folder = None) -> "pd.DataFrame":
    """The named queries, with what each shows."""
    return listing("query", studies.queries(queries)).df()


def study(name: str, /, *, db: Database = None, **options: Any) -> "pd.DataFrame":
    """Run a study, for example `study("citation_backtest", cut=2008)`."""
    with open_study(studies.find(name), options, db) as result:
        return result.df()


def list_studies() -> "pd.DataFrame":
    """The studies, with what each shows."""
    return listing("study", studies.available()).df()


def run_sql(
    sql: str, parameters: Any = None, *, db: Database = None, write: bool = False
) -> "pd.DataFrame | None":
    """Run SQL with the UDFs available, read-only unless `write`. None if it returns no rows."""
    with open_sql(sql, parameters, db, write) as result:
        return None if result is None else result.df()


def status(*, db: Database = None) -> "pd.DataFrame":
    """What the database holds: its last year, size, benchmarks, files and problems."""
    return query("status", db=db)


def list_benchmarks(*, db: Database = None) -> "pd.DataFrame":
    """The benchmarks, with their sizes and conditions."""
    return query("benchmarks", db=db)


def listing(kind: str, found: Mapping[str, Runnable]) -> DuckDBPyRelation:
    return duckdb.connect().sql(
        f"select unnest($names) as {kind}, unnest($descriptions) as description",
        params={
            "names": list(found),
            "descriptions": [item.description for item in found.values()],
        },
    )


@contextmanager
def open_query(
    named: NamedQuery, given: Mapping[str, Any], db: Database
) -> Iterator[DuckDBPyRelation]:
    parameters = named.bind(given)
    with open_current(db) as con, explaining(f"The query {named.name}"):
        _note_empty_views(con, named.sql)
        found = looked_up(con, parameters)
        if found.get("scholar") and "paper" in found:
            sqlfiles.run(con, "lookup.list_papers", scholar=found["scholar"])
        if isinstance(named, OwnQuery):
            _prepare_for_users_sql(con, named.sql, write=False)
        elif named.name in CALLING_UDFS:
            functions.register(con)
        rows = functions.run_with_udfs(con, named.sql, found, extending.register)
        # Fetching a row runs the query, so do it only for an imported benchmark.
        if (why := lack_of_members(con, found)) and not rows.limit(1).fetchall():
            messages.note(why)
        yield rows


@contextmanager
def open_study(
    chosen: studies.Study | NamedQuery, given: Mapping[str, Any], db: Database
) -> Iterator[DuckDBPyRelation]:
    if isinstance(chosen, NamedQuery):
        with open_query(chosen, given, db) as result:
            yield result
        return
    options = chosen.bind(given)
    with (
        open_current(db, read_only=not chosen.stores_results) as con,
        explaining(f"The study {chosen.name}"),
    ):
        rows = chosen.run(con, looked_up(con, options))
        if not isinstance(rows, DuckDBPyRelation):
            con.register("study_rows", rows)
            rows = con.sql("from study_rows")
        yield rows


@contextmanager
def open_sql(
    sql: str, parameters: Any, db: Database, write: bool
) -> Iterator[DuckDBPyRelation | None]:
    with open_current(db, read_only=not write) as con, explaining("The SQL"):
        last_year_noting_simulation(con)
        _note_empty_views(con, sql)
        _prepare_for_users_sql(con, sql, write)
        with _all_or_nothing(con) if write and _needs_transaction(con, sql) else nullcontext():
            yield functions.run_with_udfs(con, sql, parameters, extending.register)


def _prepare_for_users_sql(con: DuckDBPyConnection, sql: str, write: bool) -> None:
    is_guest = hosts.is_guest(con)
    if is_guest or not _can_wait_for_udfs(con, sql):
        extending.register(con)
    built_ins.stop_preferring(con)
    if is_guest and not write:
        if duckdb.StatementType.TRANSACTION in _kinds(con, sql):
            raise CitesqlError("SQL with a transaction of its own needs write=True.")
        con.execute("begin transaction read only")


def _kinds(con: DuckDBPyConnection, sql: str) -> list[duckdb.StatementType]:
    return [statement.type for statement in con.extract_statements(sql)]


def _needs_transaction(con: DuckDBPyConnection, sql: str) -> bool:
    """One statement is a transaction already, and SQL that begins its own is left to do so."""
    kinds = _kinds(con, sql)
    return len(kinds) > 1 and duckdb.StatementType.TRANSACTION not in kinds


@contextmanager
def _all_or_nothing(con: DuckDBPyConnection) -> Iterator[None]:
    """After a failure, closing the connection rolls back."""
    con.begin()
    try:
        yield
    except BrokenPipeError:
        con.commit()  # The SQL succeeded, and its reader has seen enough.
        raise
    con.commit()


def _note_empty_views(con: DuckDBPyConnection, sql: str) -> None:
    view = re.search(r"\b(?:paper|scholar)_indicators\b", sql)
    if view and not sqlfiles.rows(con, "indicators.added"):
        messages.note(f"{view[0]} is empty until `citesql indicator add` has run.")
    for command, views in reversed(FILLED_BY.items()):
        if (view := re.search(rf"\b({views})\b", sql)) and settings.get(con, command) is None:
            messages.note(f"{view[0]} is empty until `citesql {command}` has run.")
            return


def _can_wait_for_udfs(con: DuckDBPyConnection, sql: str) -> bool:
    """Whether the SQL is safe to bind twice, and will fail to bind if it has any use for a UDF."""
    return (
        _kinds(con, sql) == [duckdb.StatementType.SELECT]
        # Another connection may have added the UDFs, but not the macros that name and cast arguments.
        and not re.search(r"duckdb_functions|:=|=>|_totals\b", sql, re.IGNORECASE)
        and not sqlfiles.rows(con, "lookup.any_macro")  # It may have the name of a UDF.
    )


@contextmanager
def explaining(subject: str) -> Iterator[None]:
    try:
        yield
    except duckdb.Error as error:
        if "read-only mode" in str(error):
            raise CitesqlError(
                f"{subject} would change the database, which is open read-only. Add --write to allow it."
            ) from error
        cause = first_line(error).removeprefix("Invalid Input Error: ")
        raise CitesqlError(f"{subject} failed: {cause}") from error
