"""Commands that read a database and print rows."""

import sys
from pathlib import Path
from typing import Annotated, Any

import typer

from citesql.api import querying
from citesql.cli import output as rows
from citesql.cli.declared_options import PASSED_ON, run_named, run_unnamed, take_name
from citesql.cli.options import Db, Format, Output, OutputFormat
from citesql.db import named_queries
from citesql.studies import _catalog as studies

app = typer.Typer(rich_markup_mode=None)


Queries = Annotated[
    Path | None,
    typer.Option(
        metavar="FOLDER", help="A folder of your own .sql files. Default: $CITESQL_QUERIES."
    ),
]


@app.command(**PASSED_ON)
def query(context: typer.Context, queries: Queries = None) -> None:
    """Run a named query, or list them all.

    Example: citesql query scholar_percentiles --benchmark tenured
    """

    def list_all(
        queries: Queries = queries,
        format_: OutputFormat = None,
        output: Output = None,
        db: Db = None,
    ) -> None:
        rows.check_target(output, db)
        rows.write(querying.listing("query", studies.queries(queries)), format_, output)

    name, words = take_name(context.args)
    if name is None:
        run_unnamed(context, list_all, words)
    else:
        _print_rows(studies.find_query(name, queries), words)


@app.command(**PASSED_ON)
def study(context: typer.Context) -> None:
    """Run a study, or list them all.

    Example: citesql study citation_backtest --cut 2008
    """

    def list_all(format_: OutputFormat = None, output: Output = None, db: Db = None) -> None:
        rows.check_target(output, db)
        rows.write(querying.listing("study", studies.available()), format_, output)

    name, words = take_name(context.args)
    if name is None:
        run_unnamed(context, list_all, words)
    else:
        _print_rows(studies.find(name), words)


def _print_rows(named: studies.Study | named_queries.NamedQuery, words: list[str]) -> None:
    def show(
        given: dict[str, Any], format_: OutputFormat = None, output: Output = None, db: Db = None
    ) -> None:
        rows.check_target(output, db)
        with querying.open_study(named, given, db) as result:
            rows.write(result, format_, output)

    run_named(named, show, words)


@app.command()
def sql(
    text: Annotated[
        str, typer.Argument(metavar="SQL", help="The statement, or - to read standard input.")
    ],
    write: Annotated[
        bool, typer.Option("--write", help="Allow it to change the database.")
    ] = False,
    format_: OutputFormat = None,
    output: Output = None,
    db: Db = None,
) -> None:
    """Run your own SQL, with the UDFs available. Read-only unless asked.

    Example: citesql sql "select h_index([10, 8, 5, 4, 3])"
    """
    rows.check_target(output, db)
    with querying.open_sql(sys.stdin.read() if text == "-" else text, None, db, write) as result:
        if result is not None:
            rows.write(result, format_, output)


@app.command()
def status(format_: OutputFormat = None, output: Output = None, db: Db = None) -> None:
    """Show the last year, size, benchmarks, files and problems of a database.

    Example: citesql status --db faculty.duckdb
    """
    print_query("status", format_, output, db)


def print_query(name: str, format_: Format | None, output: Path | None, db: Path | None) -> None:
    rows.check_target(output, db)
    with querying.open_query(named_queries.find(name), {}, db) as result:
        rows.write(result, format_, output)
