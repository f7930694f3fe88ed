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
    output: Annotated[
        Path,
        typer.Option(
            "--output", "-o", metavar="PATH", help="The HTML file, or with --scholars the folder."
        ),
    ],
    scholar: Annotated[
        list[str] | None,
        typer.Argument(metavar="SCHOLAR...", help="An id or name. Several are compared."),
    ] = None,
    scholars: Annotated[
        str | None,
        typer.Option(
            metavar="CONDITION", help="A page for each scholar who meets it, and an index."
        ),
    ] = None,
    benchmark: Annotated[
        str, typer.Option(metavar="NAME", help="The peer group. Default: all.", show_default=False)
    ] = "all",
    age: Annotated[
        int | None,
        typer.Option(
            metavar="N", help="The career year. Default: the latest that all have reached."
        ),
    ] = None,
    note: Annotated[
        str | None, typer.Option(metavar="TEXT", help="The analyst's note, shown on each page.")
    ] = None,
    db: Db = None,
) -> None:
    """Write a page for a committee on one scholar, on several, or on each of a department.

    Example: citesql report "Family, Given" --benchmark tenured --output report.html
    """
    citesql.report(
        scholar or (), output, scholars=scholars, benchmark=benchmark, age=age, note=note, db=db
    )
    say(f"Wrote {output}." if scholars is None else f"Wrote {output}. Open its index.html.")
