"""The figures of the citation backtest, one for each choice of --show, and of its coverage."""

import textwrap
from itertools import product

import pandas as pd
from matplotlib.figure import Figure

from citesql.plots import drawing, style
from citesql.plots.scholar import floats
from citesql.plots.style import BLUE
from citesql.plots.subject import Subject

CURVES = {
    "z": ("z", "share_above", "z (standard deviations)", "Papers with a larger z"),
    "ks": ("weighted_ks", "share_at_most", "Weighted KS distance", "Papers with at most this"),
}
KINDS = {
    "learned": "Learned from the corpus",
    "least squares": "Curves by least squares",
    "baseline": "Plain baselines",
}


def citation_backtest(rows: pd.DataFrame, subject: Subject) -> Figure:
    rows = rows.assign(protocol="From " + rows["protocol"])
    show = subject.options["show"]
    if show in CURVES:
        return _curves(rows, *CURVES[show])
    if show == "summary":
        figure = _summary(rows)
    else:
        cases = rows.groupby(["protocol", "model"], sort=False)
        sizes = cases["papers"].sum() if show == "bins" else cases.size()
        for protocol, size in sizes.groupby("protocol", sort=False).max().items():
            subject.remarks.append(f"{protocol}: {size:,} papers.")
        figure = _predicted_against_actual(rows, show)
    drawing.legend(figure)
    return figure


def citation_coverage(rows: pd.DataFrame, subject: Subject) -> Figure:
    subject.remarks.append(f"Forecasts made in {rows['cuts'].iloc[0]}. Cases are in brackets.")
    horizons = rows.groupby("horizon")
    figure, grid = drawing.panels(len(horizons), 2, height=0.9 + 0.17 * horizons.size().max())
    for axes, (horizon, own) in zip(grid, horizons, strict=True):
        drawing.coverage(axes, own)
        names = [
            f"{name} ({cases:,})" for name, cases in zip(own["papers"], own["cases"], strict=True)
        ]
        axes.set_yticks(range(len(own)), names, size=7.5)
        axes.set(title=f"Years ahead: {horizon}", xlabel="Inside the interval", ylabel="Papers")
    drawing.legend(figure)
    return figure


def _summary(rows: pd.DataFrame) -> Figure:
    protocols = rows.groupby("protocol", sort=False)
    height = 0.8 + 0.17 * protocols.size().max()
    figure, grid = drawing.panels(2 * len(protocols), columns=2, height=height)
    for (protocol, own), errors, coverage in zip(protocols, grid[::2], grid[1::2], strict=True):
        measures = {"median_pct_error": "Median", "mean_pct_error": "Mean"}
        drawing.dot_rows(errors, own, list(own["model"]), measures)
        if own["mean_pct_error"].max() > 300:
            drawing.logarithmic(errors, "x", with_zero=True)
        drawing.coverage(coverage, own)
        errors.set(
            title=f"{protocol}: {own['papers'].max():,} papers",
            xlabel="Error (% of actual)",
            ylabel="Model",
        )
    return figure


def _curves(rows: pd.DataFrame, x: str, y: str, x_label: str, y_label: str) -> Figure:
    """A row of panels for each protocol, and a column with its own legend for each kind of model."""
    protocols, kinds = rows["protocol"].unique(), rows["kind"].unique()
    figure, grid = drawing.panels(len(protocols) * len(kinds), len(kinds), 2.3, sharey=True)
    for axes, (protocol, kind) in zip(grid, product(protocols, kinds), strict=True):
        alike, tested = rows[rows["kind"] == kind], rows[rows["protocol"] == protocol]
        own = tested[tested["kind"] == kind]
        drawing.lines(axes, own, x, y, "model", alike["model"].unique(), ms=3, lw=1.1)
        axes.set_title(f"{KINDS[kind]}\n{protocol}: {tested['papers'].max():,} papers", size=8.5)
        style.percent(axes.yaxis)
        if x == "z":
            axes.axvline(2, color=style.GREY, linewidth=0.8, zorder=1)  # The paper's threshold.
            axes.set_xticks(range(0, 11, 2))
    for axes in grid[-len(kinds) :]:
        axes.legend(loc="upper left", bbox_to_anchor=(-0.05, -0.3), fontsize=7.5, borderaxespad=0)
    figure.set_figheight(figure.get_figheight() + 0.9)
    drawing.label_edges(grid, x_label, y_label)
    return figure


def _predicted_against_actual(rows: pd.DataFrame, show: str) -> Figure:
    """A panel for each protocol and model."""
    cases = rows.groupby(["protocol", "model"], sort=False)
    figure, grid = drawing.panels(len(cases), columns=5, height=1.65, sharex=True, sharey=True)
    x, y = ("mean_actual", "predicted_median") if show == "bins" else ("actual", "predicted")
    low, high = max(rows[x].min(), 1) / 2, max(rows[x].max(), 1) * 3.0
    for axes, ((protocol, model), own) in zip(grid, cases, strict=True):
        # A least-squares fit can forecast billions, which would flatten every panel.
        if len(beyond := own[own[y] > high]):
            edge = beyond.assign(**{y: high})
            drawing.line(axes, edge, x, y, 1, linestyle="none", marker="^", label="Off the scale")
        own = own[own[y] <= high]
        if show == "bins":
            places, low_ends, high_ends = (
                floats(own[c]) for c in ("mean_actual", "predicted_q1", "predicted_q3")
            )
            axes.vlines(
                places,
                low_ends,
                high_ends.clip(max=high),
                color=BLUE,
                linewidth=1,
                label="Middle half",
            )
            look: style.Look = {"linestyle": "none", "ms": 2.5, "label": "Median"}
            drawing.line(axes, own, x, y, **look)
        else:
            drawing.dots(axes, floats(own[x]), floats(own[y]), label="A paper")
        drawing.diagonal(axes, low, high, "Forecast equals actual")
        axes.set_title(f"{textwrap.fill(model, 20)}\n{protocol.lower()}", size=7.5)
        axes.tick_params(labelsize=7)
    drawing.logarithmic(grid[0], "xy", with_zero=True, sparse=True)
    drawing.label_edges(grid, "Actual citations", "Forecast")
    return figure
