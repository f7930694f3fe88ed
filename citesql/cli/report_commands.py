"""The command that writes a report."""

from pathlib import Path
from typing import Annotated

import typer

import citesql
from citesql.cli.options import Db
from citesql.cli.terminal import say

app = typer.Typer()


@app.command()
def report(
    scholars: Annotated[
        list[str],
        typer.Argument(metavar="SCHOLAR...", help="An id or name. Several are compared."),
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The HTML file to write.")
    ],
    benchmark: Annotated[
        str, typer.Option(metavar="NAME", help="The peer group. Default: all.", show_default=False)
    ] = "all",
    age: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="The career year. Default: the latest that all have reached."
        ),
    ] = None,
    db: Db = None,
) -> None:
    """Write a page for a committee on one scholar, or on several at equal career age.

    Example: citesql report "Family, Given" --benchmark tenured --output report.html
    """
    citesql.report(scholars, output, benchmark=benchmark, age=age, db=db)
    say(f"Wrote {output}.")
