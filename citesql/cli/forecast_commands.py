"""Commands that store fits and forecasts."""

from typing import Annotated, cast

import typer

import citesql
from citesql.cli.options import Db
from citesql.cli.terminal import say

app = typer.Typer()


@app.command()
def fit(db: Db = None) -> None:
    """Fit the citation model to every paper. Later loads keep the fits current.

    Example: citesql fit --db faculty.duckdb
    """
    say(citesql.fit(db=db))


@app.command()
def forecast(
    horizons: Annotated[
        str | None,
        typer.Option(metavar="YEARS", help="Years ahead. Default: 1,3,5,10. It persists."),
    ] = None,
    db: Db = None,
) -> None:
    """Forecast citations and percentiles. Later loads keep the forecasts current.

    Example: citesql forecast --horizons 1,5,20
    """
    years = None if horizons is None else cast(list[int], horizons.split(","))
    say(citesql.forecast(db=db, horizons=years))
