"""Commands that read a database and print rows."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from citesql import named_queries, querying, studying
from citesql.cli import output as rows
from citesql.cli.declared_options import PASSED_ON, ShowHelp, help_of, split_options
from citesql.cli.options import Db, Format, Output, OutputFormat
from citesql.cli.quick import QuickCommand
from citesql.errors import CitesqlError

app = typer.Typer(rich_markup_mode=None)


@app.command(**PASSED_ON)
def query(
    context: typer.Context,
    queries: Annotated[
        Path | None,
        typer.Option(
            metavar="FOLDER", help="A folder of your own .sql files. Default: $CITESQL_QUERIES."
        ),
    ] = None,
    format_: OutputFormat = None,
    output: Output = None,
    db: Db = None,
    show_help: ShowHelp = False,
) -> None:
    """Run a named query, or list them all.

    Example: citesql query scholar_percentiles --benchmark tenured
    """
    name, given = split_options(context.args)
    if show_help:
        print(help_of(named_queries.find(name, queries)) if name else context.get_help())
        return
    rows.check_target(output, db)
    if name:
        with querying.open_query(named_queries.find(name, queries), given, db) as result:
            rows.write(result, format_, output)
    elif given:
        raise CitesqlError(
            "Name a query, as in `citesql query scholar_percentiles`. `citesql query` lists them."
        )
    else:
        rows.write(querying.listing("query", named_queries.available(queries)), format_, output)


@app.command(**PASSED_ON)
def study(
    context: typer.Context,
    format_: OutputFormat = None,
    output: Output = None,
    db: Db = None,
    show_help: ShowHelp = False,
) -> None:
    """Run a study, or list them all.

    Example: citesql study citation_backtest --cut 2008
    """
    name, given = split_options(context.args)
    if show_help:
        print(help_of(studying.find(name)) if name else context.get_help())
        return
    rows.check_target(output, db)
    if name:
        with studying.open_study(studying.find(name), given, db) as result:
            rows.write(result, format_, output)
    elif given:
        raise CitesqlError(
            "Name a study, as in `citesql study citation_backtest`. `citesql study` lists them."
        )
    else:
        rows.write(querying.listing("study", studying.available()), format_, output)


@app.command(cls=QuickCommand)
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


@app.command(cls=QuickCommand)
def status(format_: OutputFormat = None, output: Output = None, db: Db = None) -> None:
    """Show the last year, size, benchmarks, files and problems of a database.

    Example: citesql status --db faculty.duckdb
    """
    print_query("status", format_, output, db)


def print_query(name: str, format_: Format | None, output: Path | None, db: Path | None) -> None:
    rows.check_target(output, db)
    with querying.open_query(named_queries.find(name), {}, db) as result:
        rows.write(result, format_, output)
