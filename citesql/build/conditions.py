"""Checking a user's condition before it becomes part of a statement."""

import json
from collections.abc import Iterator
from typing import Any

import duckdb
from duckdb import DuckDBPyConnection

from citesql.db import sqlfiles
from citesql.errors import CitesqlError, first_line

# What is built before the benchmarks are. Anything else would be circular or outside the file.
READABLE = ("papers", "scholars", "authorships", "paper_citations")
# The table functions whose rows follow from their arguments alone.
GENERATORS = ("unnest", "range", "generate_series")
# SQL lets these be called without brackets, so they parse as columns.
BARE_CALLS = ("current_date", "current_time", "current_timestamp", "localtime", "localtimestamp")


class UnrepeatableError(CitesqlError):
    """The condition rests on something other than the loaded data: a file, the clock or chance."""


def checked(con: DuckDBPyConnection, benchmark: str, table: str, condition: str) -> str:
    """The condition in brackets, if it is one true-or-false expression over the table."""
    check_text(con, benchmark, table, condition)
    subject, test = _subject(benchmark, table, condition), f"(\n{condition}\n)"
    try:
        outcomes = con.sql(
            f"select distinct {test} from v1.{table} where {test} is not null limit 3"
        )
        is_true_or_false = all(outcome in (0, 1) for (outcome,) in outcomes.fetchall())
    except duckdb.Error as error:
        raise CitesqlError(
            f"{subject} fails: {first_line(error)}. Change or drop the benchmark with "
            "`citesql benchmark`."
        ) from error
    if not is_true_or_false:
        raise CitesqlError(f"{subject} is not true or false. Compare it with something.")
    return test


def check_text(con: DuckDBPyConnection, benchmark: str, table: str, condition: str) -> None:
    """Without running it, refuse what is not one expression, or could pick other members each time."""
    import sqlglot  # Most databases have only the built-in conditions, which need no check.
    from sqlglot import exp

    subject = _subject(benchmark, table, condition)
    try:
        tree, *more = sqlglot.parse(condition, dialect="duckdb")
    except sqlglot.errors.SqlglotError as error:
        raise CitesqlError(
            f'{subject} is not an SQL expression, such as "year >= 2000".'
        ) from error
    if more or not isinstance(tree, exp.Condition | exp.Subquery):
        raise CitesqlError(f'{subject} must be one expression, such as "year >= 2000".')
    if cause := next(_beyond_the_data(con, condition, set()), None):
        raise UnrepeatableError(f"{subject} {cause}")


def _subject(benchmark: str, table: str, condition: str) -> str:
    return f"The condition {condition!r} on the {table} of benchmark {benchmark!r}"


def _beyond_the_data(con: DuckDBPyConnection, expression: str, seen: set[str]) -> Iterator[str]:
    """What is wrong with an expression as DuckDB itself parses it, or with the macros it calls."""
    nodes: list[dict[str, Any]] = []

    def collect(node: dict[str, Any]) -> dict[str, Any]:
        nodes.append(node)
        return node

    parsed = sqlfiles.value(con, "conditions.parsed", sql=f"select (\n{expression}\n)")
    json.loads(parsed, object_hook=collect)
    called = set()
    for node in nodes:
        if _reads_elsewhere(node):
            yield f"may read only {', '.join(READABLE)}, named without a schema."
        if node.get("sample"):
            yield "takes a random sample. Load the members as a column instead."
        if "function_name" in node:
            called.add(node["function_name"].lower())
        called.update(set(map(str.lower, node.get("column_names", ()))).intersection(BARE_CALLS))
    if not (names := sorted(called - seen)):
        return
    seen.update(names)
    bare = [(name, True, None) for name in names if name in BARE_CALLS]
    for name, varies, macro in bare or sqlfiles.rows(con, "conditions.functions", names=names):
        if varies:
            yield f"calls {name}, whose value can change between runs. Write the value itself."
        elif macro:
            yield from _beyond_the_data(con, macro, seen)


def _reads_elsewhere(node: dict[str, Any]) -> bool:
    kind = node.get("type")
    if kind == "BASE_TABLE":
        return ".".join(node["qualified_name"]["path"]).lower() not in READABLE
    if kind == "TABLE_FUNCTION":
        return ".".join(node["function"]["qualified_name"]["path"]).lower() not in GENERATORS
    return kind == "SHOW_REF"
