"""`citesql benchmark`: the peer groups."""

from typing import Annotated

import typer

import citesql
from citesql.cli.options import Db, Output, OutputFormat
from citesql.cli.query_commands import print_query
from citesql.cli.terminal import say

app = typer.Typer(help="Add, list and drop peer groups.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME", help="The benchmark's name.")]


@app.command()
def add(
    name: Name,
    scholars: Annotated[
        str | None, typer.Option(metavar="CONDITION", help="SQL over the columns of scholars.")
    ] = None,
    papers: Annotated[
        str | None, typer.Option(metavar="CONDITION", help="SQL over the columns of papers.")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Change a benchmark that exists.")
    ] = False,
    db: Db = None,
) -> None:
    """Add a benchmark, and rank everyone against it.

    Example: citesql benchmark add physics --scholars "field = 'Physics'"
    """
    citesql.add_benchmark(name, scholars=scholars, papers=papers, replace=replace, db=db)
    say(f"Added the benchmark {name}. `citesql benchmark list` shows its size.")


@app.command("list")
def list_(format_: OutputFormat = None, output: Output = None, db: Db = None) -> None:
    """List the benchmarks with their sizes and conditions.

    Example: citesql benchmark list --format csv
    """
    print_query("benchmarks", format_, output, db)


@app.command()
def drop(name: Name, db: Db = None) -> None:
    """Drop a benchmark that was added.

    Example: citesql benchmark drop physics
    """
    citesql.drop_benchmark(name, db=db)
    say(f"Dropped the benchmark {name}.")
