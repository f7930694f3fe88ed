"""The command that shows the SQL behind the numbers."""

from typing import Annotated

import typer

import citesql
from citesql.cli.options import Db

app = typer.Typer(rich_markup_mode=None)


@app.command()
def model(
    name: Annotated[str | None, typer.Argument(metavar="NAME")] = None, db: Db = None
) -> None:
    """Print a model or view as it runs on this database, or list them all.

    Example: citesql model career_scores
    """
    print("\n".join(citesql.list_models()) if name is None else citesql.model_sql(name, db=db))
