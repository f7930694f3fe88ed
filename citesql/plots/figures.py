"""Drawing the figure of a plot in the catalog."""

from typing import Any

from duckdb import DuckDBPyConnection
from matplotlib.figure import Figure

from citesql.plots import (
    backtest,
    comparison,
    finishing,
    histories,
    individuals,
    model,
    predictability,
    rankings,
    style,
    survivors,
)
from citesql.plots.catalog import Plot
from citesql.plots.subject import Subject

MODULES = (backtest, comparison, histories, individuals, model, predictability, rankings, survivors)


def draw(con: DuckDBPyConnection, plot: Plot, options: dict[str, Any]) -> Figure:
    (function,) = [getattr(module, plot.name) for module in MODULES if hasattr(module, plot.name)]
    subject = Subject(con, plot, options)
    with style.styled():
        figure: Figure = function(subject.rows(), subject)
        finishing.add_heading(figure, subject.title, subject.caption, subject.is_simulated)
    return figure
