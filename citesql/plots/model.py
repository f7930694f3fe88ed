"""Wang, Song and Barabási's figures of the fitted citation model."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from citesql.plots import drawing, style
from citesql.plots.drawing import CITATIONS, PAPER_AGE
from citesql.plots.scholar import floats
from citesql.plots.subject import Subject

PARAMETERS = {"fitness": "Fitness (λ)", "immediacy": "Immediacy (μ)", "longevity": "Longevity (σ)"}
MOST_VENUES = 4


def parameter_effects(rows: pd.DataFrame, subject: Subject) -> Figure:
    subject.is_simulated = False  # The curves come from the formula, whatever the database holds.
    figure, grid = drawing.panels(2 * len(PARAMETERS), height=2.4, sharex=True)
    for (name, title), total, yearly in zip(PARAMETERS.items(), grid[:3], grid[3:], strict=True):
        for number, (value, own) in enumerate(rows[rows["varied"] == name].groupby(name)):
            look = {"markevery": (number, 6), "ms": 3.5, "lw": 1.2}
            drawing.line(total, own, "age", "citations", number, label=f"{value:.2f}", **look)
            drawing.line(yearly, own, "age", "yearly_citations", number, **look)
        yearly.legend(fontsize=7.5, loc="upper right", labelspacing=0.2, handles=total.get_lines())
        total.set_title(title)
    drawing.label_edges(grid, PAPER_AGE, CITATIONS)
    grid[3].set_ylabel(drawing.YEARLY)
    return figure


def collapse(rows: pd.DataFrame, subject: Subject) -> Figure:
    figure, [axes] = drawing.panels(height=3.4)
    x, y = "rescaled_time", "rescaled_citations"
    if subject.options["show"] == "points":
        subject.remarks.append(f"Papers: {rows['paper_id'].nunique():,}.")
        drawing.dots(axes, rows[x], rows[y], label="A paper at one age")
    else:
        subject.remarks.append(f"Points, one for each paper and age: {rows['points'].sum():,}.")
        drawing.line(axes, rows, x, y, linestyle="none", label="Median")
        drawing.band(axes, rows, x, "q1", "q3", "Middle half")
    curve = rows.sort_values(x)
    drawing.line(axes, curve, x, "universal_curve", 1, marker="", label="Universal curve, Φ")
    axes.set(xlabel="Rescaled time: (ln t − μ) / σ", ylabel="Rescaled citations: ln(1 + c / m) / λ")
    drawing.legend(figure)
    return figure


def convergence(rows: pd.DataFrame, subject: Subject) -> Figure:
    rows = rows.assign(venue=rows["venue"].replace("(all)", "All papers").map(_venue))
    if subject.options["show"] == "distributions":
        return _converging_distributions(rows)
    selections = rows.groupby("selection", sort=False)
    figure, grid = drawing.panels(2 * len(selections), len(selections), height=2.3, sharex=True)
    for place, (selection, own) in enumerate(selections):
        means, spread = grid[place :: len(selections)]
        for axes, column in ((means, "mean_citations"), (spread, "variation")):
            drawing.lines(axes, own, "age", column, "venue", rows["venue"].unique(), ms=3)
            style.whole_numbers(axes.xaxis)
            axes.set_ylim(0, 1.08 * np.nanmax([*floats(rows[column]), 0.1]))
        means.set_title(f"{selection.capitalize()}: {own['papers'].max():,} papers")
    drawing.label_edges(grid, PAPER_AGE, "Mean cumulative citations")
    grid[len(selections)].set_ylabel("Deviation over mean")
    if rows["venue"].nunique() > 1:
        drawing.legend(figure)
    return figure


def _converging_distributions(rows: pd.DataFrame) -> Figure:
    last = rows["age"].max()
    ages = [f"Age {age}" for age in sorted({2, min(4, last), max(last // 2, 2), last})]
    rows = rows.assign(age="Age " + rows["age"].astype(str))
    groups = rows.groupby(["venue", "selection"], sort=True)
    figure, grid = drawing.panels(len(groups), columns=2, height=2.6, sharey=True)
    for axes, ((venue, selection), own) in zip(grid, groups, strict=True):
        drawing.lines(axes, own, "citations", "share", "age", ages, linestyle="none", ms=3)
        axes.set_title(f"{selection.capitalize()}\n{style.one_line(venue, 38)}")
        drawing.logarithmic(axes, "x", with_zero=True)
    drawing.label_edges(grid, CITATIONS, "Share of the papers")
    drawing.legend(figure)
    return figure


def fit_distributions(rows: pd.DataFrame, subject: Subject) -> Figure:
    years = rows["year"].map(lambda year: "" if pd.isna(year) else f", {int(year)}")
    rows = rows.assign(venue=rows["venue"].map(_venue) + years)
    shown = _largest(rows, subject)
    figure, grid = drawing.panels(len(PARAMETERS), height=2.7)
    width = subject.options["bin_width"]
    for axes, (name, label) in zip(grid, PARAMETERS.items(), strict=True):
        for number, venue in enumerate(shown):
            own = rows[(rows["parameter"] == name) & (rows["venue"] == venue)]
            # An empty bin has no row, and must be drawn as 0.
            bins = own.set_index((own["bin_from"] / width).round().astype(int))["density"]
            whole = bins.reindex(range(bins.index.min() - 1, bins.index.max() + 2), fill_value=0)
            outline = pd.DataFrame({"middle": (whole.index + 0.5) * width, "density": whole})
            drawing.line(
                axes, outline, "middle", "density", number, label=f" {venue}", ms=3, lw=1.2
            )
        axes.set(xlabel=label, ylim=(0, None))
    grid[0].set_ylabel("Density")
    drawing.legend(figure)
    return figure


def journals(rows: pd.DataFrame, subject: Subject) -> Figure:
    rows = subject.known(rows, "fitness")
    rows = rows.assign(venue=rows["venue"].map(_venue))
    shown = _largest(rows, subject)
    rows = rows[rows["venue"].isin(shown)]
    if (doubtful := rows["status"] != "ok").any():
        subject.remarks.append("Hollow marks are fits not to rely on: their status is not ok.")
    if rows["ultimate_impact"].isna().any():
        subject.remarks.append("Ultimate impact is left out where it is not known.")
    measures = PARAMETERS | {
        "ultimate_impact": "Ultimate impact (citations)",
        "impact_time": "Impact time (years)",
        "impact_factor_share": "Share in the impact factor",
        "observed_impact_factor": "Observed impact factor",
    }
    figure, grid = drawing.panels(len(measures) + 1, columns=2, height=2.1)
    pairs = [("year", column) for column in measures]
    pairs.append(("observed_impact_factor", "predicted_impact_factor"))
    for axes, (x, y) in zip(grid, pairs, strict=True):
        for number, venue in enumerate(shown):
            own = rows["venue"] == venue
            look = {"linestyle": "none", "ms": 3.5}
            drawing.line(axes, rows[own & ~doubtful], x, y, number, label=f" {venue}", **look)
            drawing.line(axes, rows[own & doubtful], x, y, number, mfc="none", mew=0.7, **look)
        axes.set(
            xlabel=measures.get(x, "Year of publication"),
            ylabel=measures.get(y, "Predicted impact factor"),
        )
        if x == "year":
            style.whole_numbers(axes.xaxis)
            axes.set_xlim(rows["year"].min() - 1, rows["year"].max() + 1)
        if y in ("ultimate_impact", "impact_time") and rows[y].notna().any():
            drawing.logarithmic(axes, "y", with_zero=True)
        if y == "impact_factor_share":
            axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    drawing.diagonal(grid[-1], 0, max(grid[-1].get_xlim()), "Predicted equals observed")
    drawing.legend(figure)
    return figure


def _venue(name: object) -> str:
    return style.one_line(name, 90) if isinstance(name, str) else "No venue"


def _largest(rows: pd.DataFrame, subject: Subject) -> list[str]:
    """The venues to draw: those asked for, else as many as can be told apart."""
    venues = list(
        rows.groupby("venue")["papers"].sum().sort_values(ascending=False, kind="stable").index
    )
    if subject.options["venue"] or len(venues) <= MOST_VENUES:
        return venues
    subject.remarks.append(f"The {MOST_VENUES} largest of {len(venues):,}; --venue chooses others.")
    return venues[:MOST_VENUES]
