"""`citesql set`: settings of the database."""

from typing import Annotated

import typer

import citesql
from citesql.cli.options import Db
from citesql.cli.terminal import say
from citesql.ranking_options import AUTHOR_LISTS, SELF_CITATIONS

app = typer.Typer(help="Change how citations and authors are counted.", no_args_is_help=True)


@app.command()
def self_citations(
    choice: Annotated[str, typer.Argument(metavar="|".join(SELF_CITATIONS))], db: Db = None
) -> None:
    """Count or leave out references between papers that share an author. It persists.

    Example: citesql set self-citations exclude
    """
    say(citesql.set_self_citations(choice, db=db))


@app.command()
def author_lists(
    choice: Annotated[str, typer.Argument(metavar="|".join(AUTHOR_LISTS))], db: Db = None
) -> None:
    """Say whether the authorships name every author, for fractional counting. It persists.

    Example: citesql set author-lists complete
    """
    say(citesql.set_author_lists(choice, db=db))
