"""Translating one of our queries for Spark, by sqlglot and the rules in dialect.py."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import duckdb
import sqlglot
from duckdb import DuckDBPyConnection
from sqlglot import exp
from sqlglot.optimizer.qualify import qualify
from sqlglot.optimizer.qualify_tables import qualify_tables

from citesql.errors import CitesqlError, first_line
from citesql.spark import dialect, reshaping
from citesql.spark.binding import Binder
from citesql.spark.functions import Function, catalog_function, duckdb_function

# What Spark must compute itself, since it looks at more than one row's values.
BEYOND_A_ROW = (exp.Query, exp.Exists, exp.AggFunc, exp.Window, exp.Filter, exp.Explode)


@dataclass
class Translation:
    tree: exp.Expr
    # The columns that DuckDB would give, with its types.
    columns: list[tuple[str, str]]
    # The UDFs that it calls, by name.
    functions: dict[str, Function]
    # The queries whose results it reads, by name.
    tables: dict[str, exp.Expr]


def spark_sql(tree: exp.Expr) -> str:
    with _refusing():
        return tree.sql("spark", unsupported_level=sqlglot.ErrorLevel.RAISE, comments=False)


def view_name(table: str) -> str:
    """Spark's temporary views have no schema."""
    return table.replace(".", "__")


def translate(
    con: DuckDBPyConnection, sql: str, parameters: Mapping[str, Any] | None = None
) -> Translation:
    """`con` has the tables that the query reads, though it needs none of their rows."""
    with _refusing():
        tree = sqlglot.parse_one(sql, dialect="duckdb")
        tree = exp.replace_placeholders(tree, **(parameters or {}))
        # A user's condition names the public views without their schema.
        tree = qualify_tables(tree, db="v1", dialect="duckdb")
    columns = Binder(con).columns(tree)
    with _refusing():
        tree = _qualified(reshaping.align_unions(tree, con), con)
        reshaping.write_out_windows(tree)
        reshaping.write_out_orders(tree)
        functions: dict[str, Function] = {}
        _plan(tree, Binder(con), functions)
        tree = reshaping.lift_clauses(_rewrite(tree))
        return Translation(tree, columns, functions, reshaping.inline_ctes(tree))


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except (sqlglot.errors.SqlglotError, duckdb.Error) as error:
        raise CitesqlError(f"This SQL cannot run on Spark: {first_line(error)}.") from error


def _qualified(tree: exp.Expr, con: DuckDBPyConnection) -> exp.Expr:
    """With stars, `using` and aliases written out, and every column named with its table."""
    schema: dict[str, Any] = {}
    for db, name in {(table.db, table.name) for table in tree.find_all(exp.Table) if table.db}:
        columns = con.sql(f"from {db}.{name}").columns
        schema.setdefault(db, {})[name] = dict.fromkeys(columns, "unknown")
    for call in tree.find_all(exp.Coalesce):
        call.meta["is_ours"] = True
    tree = qualify(tree, dialect="duckdb", schema=schema)
    # sqlglot makes a `using` column a coalesce of both sides, which costs Spark a shuffle a join.
    for call in list(tree.find_all(exp.Coalesce)):
        joins = call.parent_select.args.get("joins") or [] if call.parent_select else []
        if not call.meta.get("is_ours") and all(join.side in ("", "LEFT") for join in joins):
            call.replace(call.this)
    return tree


def _plan(node: exp.Expr, binder: Binder, functions: dict[str, Function]) -> None:
    """Note on each node how it is to be written. Types are asked for before anything changes."""
    if isinstance(node, exp.DataType):
        return
    if isinstance(node, exp.Anonymous) and (udf := catalog_function(node.name)):
        functions[node.name.lower()] = udf
    elif (spelling := _spelling(node, binder)) is None:
        return _leave_to_duckdb(node, binder, functions)
    elif spelling:
        node.meta["spelling"] = spelling
    for child in node.iter_expressions():
        _plan(child, binder, functions)


def _spelling(node: exp.Expr, binder: Binder) -> str | None:
    """Spark runs a UDF on every row, so a `case` that guards one must run inside the UDF too."""
    if isinstance(node, exp.Case | exp.If) and not isinstance(node.parent, exp.Case):
        parts = node.walk(prune=lambda part: isinstance(part, (*BEYOND_A_ROW, exp.DataType)))
        for part in parts:
            is_scalar = isinstance(part, exp.Condition) and not isinstance(part, BEYOND_A_ROW)
            if is_scalar and dialect.spelling(part, binder) is None:
                return None
    return dialect.spelling(node, binder)


def _leave_to_duckdb(node: exp.Expr, binder: Binder, functions: dict[str, Function]) -> None:
    unsupported = sqlglot.UnsupportedError(f"{node.sql('duckdb')} is not supported there")
    if isinstance(node, BEYOND_A_ROW) or not isinstance(node, exp.Condition):
        raise unsupported
    arguments = list(_arguments(node))
    body = node.copy()
    for number, argument in enumerate(list(_arguments(body))):
        argument.replace(exp.column(f"a{number}"))
    try:
        types = binder.types(arguments) if arguments else []
        function = duckdb_function(binder.con, body.sql("duckdb", comments=False), types)
    except duckdb.Error as error:
        raise unsupported from error
    name = f"in_duckdb_{hashlib.sha256(function.description.encode()).hexdigest()[:12]}"
    functions[name] = function
    node.meta["function"] = name
    for argument in arguments:
        _plan(argument, binder, functions)


def _arguments(node: exp.Expr) -> Iterator[exp.Expr]:
    """The values that Spark hands to a UDF. A column without a table is a lambda's variable."""
    for child in node.iter_expressions():
        if child.arg_key == "query":
            raise sqlglot.UnsupportedError(f"{node.sql('duckdb')} is not supported there")
        if isinstance(child, BEYOND_A_ROW) or (isinstance(child, exp.Column) and child.table):
            yield child
        else:
            yield from _arguments(child)


def _rewrite(node: exp.Expr) -> exp.Expr:
    if name := node.meta.get("function"):
        arguments = [_rewrite(argument) for argument in _arguments(node)]
        return exp.Anonymous(this=name, expressions=arguments or [exp.true()])
    exp.replace_children(node, _rewrite)
    if spelling := node.meta.get("spelling"):
        given = node.args | {f"expressions{n}": item for n, item in enumerate(node.expressions)}
        node = sqlglot.parse_one(spelling, dialect="spark")
        for place in list(node.find_all(exp.Placeholder)):
            place.replace(given[place.name].copy())
    elif isinstance(node, exp.Table) and node.db:
        node.set("this", exp.to_identifier(view_name(f"{node.db}.{node.name}")))
        node.set("db", None)
    return node
