"""`citesql fetch`: building a database from an online source."""

from pathlib import Path
from typing import Annotated, cast

import typer

import citesql
from citesql.cli.data_commands import AllAuthors, LastYearOption
from citesql.cli.options import Db
from citesql.cli.terminal import say
from citesql.db.settings import LastYear

app = typer.Typer(help="Download papers and their citations, and rank them.", no_args_is_help=True)


@app.command()
def openalex(
    author: Annotated[
        list[str] | None, typer.Option(metavar="ID...", help="OpenAlex author ids or ORCIDs.")
    ] = None,
    more_authors: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")] = None,
    roster: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A scholars table with an orcid or openalex_id column."),
    ] = None,
    filter_: Annotated[
        str | None, typer.Option("--filter", metavar="TEXT", help="An OpenAlex filter on works.")
    ] = None,
    last_year: LastYearOption = None,
    all_authors: AllAuthors = None,
    base_url: Annotated[
        str | None,
        typer.Option(metavar="URL", help="Default: $OPENALEX_BASE_URL, else the public API."),
    ] = None,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only estimate the cost.")] = False,
    db: Db = None,
) -> None:
    """Fetch works with complete yearly citations from OpenAlex. The key is $OPENALEX_API_KEY.

    Example: citesql fetch openalex --roster faculty.csv
    """
    summary = citesql.fetch_openalex(
        authors=[*(author or ()), *(more_authors or ())],
        roster=roster,
        filter=filter_,
        db=db,
        last_year=cast(LastYear, last_year),
        all_authors=all_authors,
        base_url=base_url,
        dry_run=dry_run,
    )
    if summary:
        say(summary)
