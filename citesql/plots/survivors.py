"""The figure on who leaves, and on what leaving them out does to a forecast."""

import pandas as pd
from matplotlib.figure import Figure

from citesql.plots import drawing, style
from citesql.plots.style import GREY
from citesql.plots.subject import Subject

STANDINGS = {
    "later_percentile": "What happened",
    "forecast": "Forecast from everyone",
    "roster_forecast": "Forecast from survivors",
}


def attrition(rows: pd.DataFrame, subject: Subject) -> Figure:
    names = [
        f"{'All' if row.is_total else f'{row.lowest:g} to {row.highest:g}'} ({row.scholars:,})"
        for row in rows.itertuples()
    ]
    figure, (stopping, standings) = drawing.panels(2, columns=2, height=2.6)
    stopping.barh(names, rows["stopped"], color=GREY, height=0.5)
    stopping.set(xlabel="Stopped publishing", ylabel="Early S_P5 (scholars)")
    stopping.set_ylim(len(rows) - 0.5, -0.5)
    style.percent(stopping.xaxis)
    drawing.dot_rows(standings, rows, [""] * len(rows), STANDINGS)
    standings.set(xlabel="Later S_P5 of those on the roster", xlim=(0, 1))
    drawing.legend(figure)
    return figure
