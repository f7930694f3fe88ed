"""The commands that give the SQL behind the numbers."""

from pathlib import Path
from typing import Annotated

import typer

import citesql
from citesql.api import targets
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


@app.command()
def extension(
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", metavar="FILE", help="Write the script to this file."),
    ] = None,
    temporary: Annotated[
        bool,
        typer.Option("--temporary", help="Make macros that last only as long as the connection."),
    ] = False,
    db: Db = None,
) -> None:
    """Write the SQL script that ranks your own tables in any DuckDB client, without Python.

    Example: citesql extension --output citesql.sql
    """
    targets.check_target(output, db)
    with targets.writing(output) as draft:
        draft.write_text(citesql.extension_sql(temporary=temporary), "utf-8")
