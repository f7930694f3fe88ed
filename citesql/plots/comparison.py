"""The figure that compares further indicators with the usual ones."""

import pandas as pd
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from citesql.plots import drawing, style
from citesql.plots.subject import Subject


def indicators(rows: pd.DataFrame, subject: Subject) -> Figure:
    known = subject.known(rows, "correlation")
    cases = f"{known['cases'].min():,} to {known['cases'].max():,}"
    subject.remarks.append(f"Pearson's correlation of percentiles, over {cases} cases each.")
    draw = {"agreement": _agreement, "stability": _stability}
    panels = known.groupby(["ranks", "measure"])
    figure, grid = drawing.panels(len(panels), columns=2)
    for axes, ((ranks, measure), own) in zip(grid, panels, strict=True):
        draw[measure](axes, own, ranks.capitalize())
    return figure


def _agreement(axes: Axes, rows: pd.DataFrame, ranks: str) -> None:
    """At the earliest age at which the most pairs have a correlation."""
    age = rows.groupby("age").size().idxmax()
    own = rows[rows["age"] == age]
    cells = own.pivot(index="indicator", columns="other", values="correlation")
    drawing.number_grid(axes, cells.loc[own["indicator"].unique(), own["other"].unique()], ".2f", 1)
    axes.tick_params(labelsize=7.5)
    axes.set(title=f"{ranks}: agreement at age {age}", xlabel="Indicator", ylabel="Other indicator")


def _stability(axes: Axes, rows: pd.DataFrame, ranks: str) -> None:
    """Each indicator from the earliest age at which it has values."""
    for number, (name, own) in enumerate(rows.groupby("indicator", sort=False)):
        start = own["from_age"].min()
        path = own[own["from_age"] == start]
        drawing.line(axes, path, "age", "correlation", number, label=f"{name}, from {start}")
    axes.set(title=f"{ranks}: stability", xlabel="Later age", ylabel="Correlation")
    axes.set_ylim(min(rows["correlation"].min(), 0) - 0.03, 1.03)
    style.whole_numbers(axes.xaxis)
    axes.legend(fontsize=7.5, loc="best")
