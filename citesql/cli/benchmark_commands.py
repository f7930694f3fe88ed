"""`citesql benchmark`: the peer groups."""

from pathlib import Path
from typing import Annotated, Any

import typer

import citesql
from citesql.cli.options import Db, Output, OutputFormat
from citesql.cli.query_commands import print_query
from citesql.cli.terminal import say
from citesql.errors import CitesqlError, counted
from citesql.ranking_options import CHOICES, SCORING_INDICATORS

app = typer.Typer(
    help="Add, list, drop, export and import peer groups.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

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
        str,
        _choice(
            "paper_score",
            "A paper's percentile at age 5 or 10, over its ages so far, or of its total. "
            "auto is p5 where the data allows, else latest.",
        ),
    ] = "auto",
    hindsight: Annotated[
        bool, typer.Option("--hindsight", help="Score papers with their later citations too.")
    ] = False,
    aggregate: Annotated[
        str, _choice("aggregate", "How the papers' parts make a scholar's score.")
    ] = "sum",
    clock: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN",
            help="Count career years from the year in this column of scholars, such as the hire.",
        ),
    ] = None,
    indicator: Annotated[
        str | None,
        typer.Option(
            metavar="|".join(SCORING_INDICATORS),
            help="Score papers by their percentile in this indicator, in place of citations.",
        ),
    ] = None,
    for_each: Annotated[
        str | None,
        typer.Option(
            metavar="COLUMN", help="Add NAME:VALUE for each value of this scholars' column."
        ),
    ] = None,
    replace: Replace = False,
    db: Db = None,
) -> None:
    """Add a benchmark, and rank everyone against it.

    Example: citesql benchmark add physics --scholars "field = 'Physics'" --within year
    """
    added = citesql.add_benchmark(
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
        clock=clock,
        indicator=indicator,
        for_each=for_each,
        replace=replace,
        db=db,
    )
    if for_each:
        number = counted(len(added), "benchmarks")
        say(f"Added {number}, such as {added[0]}. `citesql benchmark list` shows their sizes.")
    else:
        say(f"Added the benchmark {name}. `citesql benchmark list` shows its size.")


@app.command("list")
def list_(format_: OutputFormat = None, output: Output = None, db: Db = None) -> None:
    """List the benchmarks with their sizes, conditions and options.

    Example: citesql benchmark list --format csv
    """
    print_query("benchmarks", format_, output, db)


@app.command()
def drop(name: Name, db: Db = None) -> None:
    """Drop a benchmark that was added or imported, or with NAME:* all that --for-each added.

    Example: citesql benchmark drop physics
    """
    citesql.drop_benchmark(name, db=db)
    say(f"Dropped the benchmark {name}.")


@app.command()
def export(
    name: Name,
    file: Annotated[Path | None, typer.Argument(metavar="FILE", help="The file to write.")] = None,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", metavar="FILE", help="The same, as an option.")
    ] = None,
    db: Db = None,
) -> None:
    """Write a benchmark's distributions, without ids or names, for use in another database.

    Example: citesql benchmark export tenured tenured.benchmark
    """
    target = file or output
    if target is None or (file and output):
        raise CitesqlError("Name one file to write, as in `citesql benchmark export NAME FILE`.")
    citesql.export_benchmark(name, target, db=db)
    say(f"Wrote {target}. `citesql benchmark import` ranks another database against it.")


@app.command("import")
def import_(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="From `citesql benchmark export`.")],
    name: Annotated[
        str | None, typer.Option("--name", metavar="NAME", help="Default: the name it had.")
    ] = None,
    replace: Replace = False,
    db: Db = None,
) -> None:
    """Rank this database's papers and scholars against an exported benchmark.

    Example: citesql benchmark import tenured.benchmark --name faculty
    """
    name = citesql.import_benchmark(file, name=name, replace=replace, db=db)
    say(f"Imported the benchmark {name}. Queries take it with --benchmark.")
