"""`citesql benchmark`: the peer groups."""

from typing import Annotated, Any

import typer

import citesql
from citesql.cli.options import Db, Output, OutputFormat
from citesql.cli.query_commands import print_query
from citesql.cli.terminal import say
from citesql.ranking_options import CHOICES

app = typer.Typer(help="Add, list and drop peer groups.", no_args_is_help=True)

Name = Annotated[str, typer.Argument(metavar="NAME", help="The benchmark's name.")]
Replace = Annotated[bool, typer.Option("--replace", help="Change a benchmark that exists.")]


def _choice(name: str, help_: str) -> Any:
    return typer.Option(metavar="|".join(CHOICES[name]), help=help_)


@app.command()
def add(
    name: Name,
    scholars: Annotated[
        str | None, typer.Option(metavar="CONDITION", help="SQL over the columns of scholars.")
    ] = None,
    papers: Annotated[
        str | None, typer.Option(metavar="CONDITION", help="SQL over the columns of papers.")
    ] = None,
    within: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN,...",
            help="Rank a paper only among those with the same field, year, venue or other column.",
        ),
    ] = None,
    scholars_within: Annotated[
        list[str] | None,
        typer.Option(
            metavar="COLUMN,...",
            help="Rank a scholar only among those with the same field, start_decade or other column.",
        ),
    ] = None,
    counting: Annotated[
        str, _choice("counting", "fractional divides a paper's part by its number of authors.")
    ] = "full",
    uncited: Annotated[
        str, _choice("uncited", "zero gives a value of zero the percentile 0.")
    ] = "tied",
    paper_score: Annotated[
        str, _choice("paper_score", "A paper's percentile at age 5 or 10, or over its ages so far.")
    ] = "p5",
    hindsight: Annotated[
        bool, typer.Option("--hindsight", help="Score papers with their later citations too.")
    ] = False,
    aggregate: Annotated[
        str, _choice("aggregate", "How the papers' parts make a scholar's score.")
    ] = "sum",
    replace: Replace = False,
    db: Db = None,
) -> None:
    """Add a benchmark, and rank everyone against it.

    Example: citesql benchmark add physics --scholars "field = 'Physics'" --within year
    """
    citesql.add_benchmark(
        name,
        scholars=scholars,
        papers=papers,
        within=within or None,
        scholars_within=scholars_within or None,
        counting=counting,
        uncited=uncited,
        paper_score=paper_score,
        hindsight=hindsight,
        aggregate=aggregate,
        replace=replace,
        db=db,
    )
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
