"""The commands that check and correct a record."""

from pathlib import Path
from typing import Annotated

import typer

import citesql
from citesql.cli.options import Db
from citesql.cli.terminal import say
from citesql.errors import counted

app = typer.Typer()

Papers = Annotated[list[str], typer.Argument(metavar="PAPER...", help="An id or DOI.")]
Scholar = Annotated[
    str | None, typer.Option(metavar="S", help="Only in this scholar's record, by id or name.")
]
Reason = Annotated[str, typer.Option(metavar="TEXT", help="Why. It is kept with the correction.")]


@app.command()
def review(
    output: Annotated[
        Path, typer.Option("--output", "-o", metavar="FILE", help="The .xlsx or .csv to write.")
    ],
    scholar: Annotated[
        list[str] | None,
        typer.Option(metavar="S", help="An id or name, once for each. Default: everyone."),
    ] = None,
    db: Db = None,
) -> None:
    """Write a workbook of papers to check, with the doubtful ones first.

    Example: citesql review --scholar "Family, Given" --output review.xlsx
    """
    rows = citesql.review(output, scholar=scholar, db=db)
    say(f"Wrote {output}: {counted(len(rows), 'papers')}, {rows.doubt.count():,} with a doubt.")
    say("Edit the columns keep, year and reason, save the file, and give it to `citesql load`.")


@app.command()
def exclude(papers: Papers, reason: Reason, scholar: Scholar = None, db: Db = None) -> None:
    """Take papers out of one record, or out of everything. Later loads do not bring them back.

    Example: citesql exclude 10.1234/abc --scholar "Family, Given" --reason "a namesake's"
    """
    for line in citesql.exclude(papers, scholar=scholar, reason=reason, db=db):
        say(line)


@app.command()
def include(
    papers: Papers,
    scholar: Scholar = None,
    reason: Annotated[str | None, typer.Option(metavar="TEXT", help="Why.")] = None,
    db: Db = None,
) -> None:
    """Undo an exclusion, or bring back papers that were set aside as not research.

    Example: citesql include 10.1234/abc
    """
    for line in citesql.include(papers, scholar=scholar, reason=reason, db=db):
        say(line)


@app.command()
def correct(
    papers: Papers,
    year: Annotated[int, typer.Option("--year", metavar="YEAR", help="The year of publication.")],
    reason: Reason,
    db: Db = None,
) -> None:
    """Correct the year of papers. Giving the year in their files undoes that.

    Example: citesql correct 10.1234/abc --year 2011 --reason "printed in 2011"
    """
    for line in citesql.correct(papers, year=year, reason=reason, db=db):
        say(line)
