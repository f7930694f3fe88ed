"""`citesql fetch`: building a database from an online source."""

from pathlib import Path
from typing import Annotated, cast

import typer

import citesql
from citesql.cli.data_commands import AllAuthors, LastYearOption
from citesql.cli.options import Db
from citesql.cli.terminal import say
from citesql.db.settings import LastYear
from citesql.openalex.rors import bare_ror

app = typer.Typer(help="Download papers and their citations, and rank them.", no_args_is_help=True)


@app.command()
def openalex(
    author: Annotated[
        list[str] | None,
        typer.Option(
            metavar="ID...", help="OpenAlex author ids or ORCIDs. A name lists the candidates."
        ),
    ] = None,
    more: Annotated[list[str] | None, typer.Argument(hidden=True, metavar="")] = None,
    roster: Annotated[
        Path | None,
        typer.Option(metavar="FILE", help="A scholars table with orcid, openalex_id or name."),
    ] = None,
    filter_: Annotated[
        str | None, typer.Option("--filter", metavar="TEXT", help="An OpenAlex filter on works.")
    ] = None,
    peers_of: Annotated[
        str | None,
        typer.Option(
            metavar="AUTHOR",
            help="Fetch this person and a random sample in their topics, as the benchmark `peers`.",
        ),
    ] = None,
    institution: Annotated[
        list[str] | None,
        typer.Option(metavar="ROR...", help="Where the peers are, or where to look for a name."),
    ] = None,
    peers: Annotated[
        int | None, typer.Option(metavar="N", help="How many peers to draw. Default: 200.")
    ] = None,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Which sample to draw. Default: 1.")
    ] = None,
    early_years: Annotated[
        bool | None,
        typer.Option(
            "--early-years/--no-early-years",
            help="Buy the yearly counts before 2012. Default: yes, except with --peers-of.",
        ),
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
    """Fetch works with their yearly citations from OpenAlex. The key is $OPENALEX_API_KEY.

    Example: citesql fetch openalex --peers-of 0000-0002-1825-0097
    """
    # An option takes one value, so those after the first arrive as arguments.
    more_rors = [text for text in more or () if institution and (peers_of or bare_ror(text))]
    summary = citesql.fetch_openalex(
        authors=[*(author or ()), *(text for text in more or () if text not in more_rors)],
        roster=roster,
        filter=filter_,
        peers_of=peers_of,
        institutions=[*(institution or ()), *more_rors],
        peers=peers,
        seed=seed,
        early_years=early_years,
        db=db,
        last_year=cast(LastYear, last_year),
        all_authors=all_authors,
        base_url=base_url,
        dry_run=dry_run,
    )
    if summary:
        say(summary)
