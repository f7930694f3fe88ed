"""The command that draws figures."""

from pathlib import Path
from typing import Annotated, Any

import typer

from citesql.api import plotting, querying
from citesql.cli import output as rows
from citesql.cli.declared_options import PASSED_ON, run_named, run_unnamed, take_name
from citesql.cli.options import Db, Output, OutputFormat
from citesql.errors import CitesqlError
from citesql.plots import catalog

app = typer.Typer()
Figure = Annotated[
    Path | None,
    typer.Option(
        "--output", "-o", metavar="FILE", help="A .png, .svg or .pdf file to write. Required."
    ),
]


@app.command(**PASSED_ON)
def plot(context: typer.Context) -> None:
    """Draw a career, a paper or a study's figure, or list the plots.

    Example: citesql plot career --scholar sim-s085 --benchmark tenured --output career.png
    """
    name, words = take_name(context.args)
    if name is None:
        run_unnamed(context, _list_all, words)
        return
    chosen = catalog.find(name)

    def draw(given: dict[str, Any], output: Figure = None, db: Db = None) -> None:
        if output is None:
            raise CitesqlError(
                f"A plot's format is that of its file: give --output {name}.png, .svg or .pdf."
            )
        plotting.draw(chosen, given, db, output)

    run_named(chosen, draw, words)


def _list_all(format_: OutputFormat = None, output: Output = None, db: Db = None) -> None:
    if output and output.suffix[1:].lower() in plotting.FORMATS:
        raise CitesqlError("Name a plot, as in `citesql plot career`. `citesql plot` lists them.")
    rows.check_target(output, db)
    rows.write(querying.listing("plot", catalog.PLOTS), format_, output)
