"""The command that draws figures."""

from pathlib import Path
from typing import Annotated

import typer

from citesql import querying
from citesql.cli import output as rows
from citesql.cli.declared_options import PASSED_ON, ShowHelp, help_of, split_options
from citesql.cli.options import Db, OutputFormat
from citesql.errors import CitesqlError
from citesql.plots import catalog, plotting

app = typer.Typer()
OUTPUT = "A .png, .svg or .pdf file to write."


@app.command(**PASSED_ON)
def plot(
    context: typer.Context,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help=OUTPUT),
    ] = None,
    format_: OutputFormat = None,
    db: Db = None,
    show_help: ShowHelp = False,
) -> None:
    """Draw a career, a paper or a study's figure, or list the plots.

    Example: citesql plot career --scholar sim-s085 --benchmark tenured --output career.png
    """
    name, given = split_options(context.args)
    if show_help:
        print(_help(name) if name else context.get_help())
    elif name:
        chosen = catalog.find(name)
        if output is None or format_:
            raise CitesqlError(
                f"A plot's format is that of its file: give --output {name}.png, .svg or .pdf."
            )
        plotting.draw(chosen, given, db, output)
    elif given or (output and output.suffix[1:].lower() in plotting.FORMATS):
        raise CitesqlError("Name a plot, as in `citesql plot career`. `citesql plot` lists them.")
    else:
        rows.check_target(output, db)
        rows.write(querying.listing("plot", catalog.PLOTS), format_, output)


def _help(name: str) -> str:
    own, _ = help_of(catalog.find(name)).rsplit("\n", 1)
    return f"{own}\n  {'--output FILE':<22}{OUTPUT} Required.\n  {'--db FILE':<22}The database."
