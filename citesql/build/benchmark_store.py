"""A benchmark's definition, as the database keeps it."""

from dataclasses import asdict
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from citesql.build import conditions
from citesql.build.benchmark_names import check_name
from citesql.db import sqlfiles
from citesql.errors import CitesqlError
from citesql.ranking_options import Options


class Benchmark(NamedTuple):
    is_built_in: bool
    is_imported: bool
    scholars: str | None
    papers: str | None
    options: Options


def checked_options(name: str, is_selective: bool, **choices: Any) -> Options:
    check_name(name)
    options = Options.from_user(**choices)
    if not is_selective and options == Options():
        raise CitesqlError(
            f"Say what is in {name!r} with --scholars CONDITION or --papers CONDITION, "
            "or how it ranks with an option such as --within field."
        )
    return options


def definition(con: DuckDBPyConnection, name: str, is_settled: bool = False) -> Benchmark | None:
    """As the user gave it or, if `is_settled`, with the paper score that `auto` has come to."""
    found = sqlfiles.rows(con, "benchmarks.definition", name=name, is_settled=is_settled)
    if not found:
        return None
    is_built_in, is_imported, scholars, papers, *options = found[0]
    return Benchmark(is_built_in, is_imported, scholars, papers, Options(*options))


def store(
    con: DuckDBPyConnection,
    name: str,
    scholars: str | None,
    papers: str | None,
    options: Options,
    description: str | None = None,
) -> None:
    for table, condition in (("scholars", scholars), ("papers", papers)):
        if condition:
            conditions.check_text(con, name, table, condition)
    forget(con, name)
    sqlfiles.run(
        con,
        "benchmarks.add",
        name=name,
        scholars=scholars,
        papers=papers,
        description=description,
        **asdict(options),
    )


def forget(con: DuckDBPyConnection, name: str) -> None:
    for statement in ("drop", "drop_import", "drop_imported_peers"):
        sqlfiles.run(con, f"benchmarks.{statement}", name=name)


def listed(con: DuckDBPyConnection, is_settled: bool = False) -> list[dict[str, Any]]:
    """The rows of the model benchmark_keys or, if `is_settled`, of the later benchmark_options."""
    found = con.sql(
        sqlfiles.statement(f"benchmarks.{'settled_options' if is_settled else 'options'}")
    )
    return [dict(zip(found.columns, row, strict=True)) for row in found.fetchall()]
