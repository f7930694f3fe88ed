"""Commands that store fits and forecasts."""

from typing import Annotated

import typer

import citesql
from citesql.cli.options import Db, MemoryLimit
from citesql.cli.terminal import say

app = typer.Typer()


@app.command()
def fit(
    m: Annotated[
        float | None,
        typer.Option(
            "--m", metavar="NUMBER", help="The model's constant. Default: 30. It persists."
        ),
    ] = None,
    drop: Annotated[
        bool, typer.Option("--drop", help="Remove the fits and the forecasts.")
    ] = False,
    memory_limit: MemoryLimit = None,
    db: Db = None,
) -> None:
    """Fit the citation model to every paper. Later loads keep the fits current.

    Example: citesql fit --db faculty.duckdb
    """
    say(citesql.fit(db=db, m=m, drop=drop, memory_limit=memory_limit))


@app.command()
def forecast(
    horizons: Annotated[
        str | None,
        typer.Option(metavar="YEARS", help="Years ahead. Default: 1,3,5,10. It persists."),
    ] = None,
    ultimate: Annotated[
        bool | None,
        typer.Option(
            "--ultimate/--no-ultimate",
            help="Add each paper's ultimate impact, in a row without a year. It persists.",
            show_default=False,
        ),
    ] = None,
    model: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="For citations: wsb, regression, blend, or auto for the best on the past "
            "(the default). It persists.",
        ),
    ] = None,
    scholar_model: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="For S_P5: simulation, markov, or auto for the better on the past "
            "(the default). It persists.",
        ),
    ] = None,
    drop: Annotated[bool, typer.Option("--drop", help="Remove the forecasts.")] = False,
    memory_limit: MemoryLimit = None,
    db: Db = None,
) -> None:
    """Forecast citations and percentiles. Later loads keep the forecasts current.

    Example: citesql forecast --horizons 1,5,20
    """
    say(
        citesql.forecast(
            db=db,
            horizons=horizons,
            ultimate=ultimate,
            model=model,
            scholar_model=scholar_model,
            drop=drop,
            memory_limit=memory_limit,
        )
    )
