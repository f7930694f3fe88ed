"""Tian and Ipeirotis's figures on how the indicators behave."""

import numpy as np
import pandas as pd
from matplotlib.figure import Figure

from citesql.plots import drawing, scholar, style
from citesql.plots.drawing import REFERENCE
from citesql.plots.scholar import CAREER_AGE, floats
from citesql.plots.style import ORANGE
from citesql.plots.subject import Subject

ARTIFICIAL = {"A": "A: many weak papers", "B": "B: one great paper", "C": "C: one middling paper"}
SYMBOLS = {"scholar": "S_P5", "citations": "S_c", "h_index": "S_h"}
TESTS = {"dickey_fuller": "Dickey-Fuller", "kpss": "KPSS"}


def artificial_scholars(rows: pd.DataFrame, subject: Subject) -> Figure:
    subject.remarks.append(f"Their peers began in {rows['year'].min()}.")
    figure, grid = drawing.panels(rows["scholar"].nunique(), sharex=True, sharey=True)
    for axes, (name, own) in zip(grid, rows.groupby("scholar"), strict=True):
        scholar.indicator_lines(axes, own)
        axes.set_title(ARTIFICIAL.get(name, name))
        style.percent(axes.yaxis)
        style.whole_numbers(axes.xaxis)
    drawing.label_edges(grid, CAREER_AGE, scholar.STANDING)
    drawing.legend(figure)
    return figure


def class_agreement(rows: pd.DataFrame, subject: Subject) -> Figure:
    unanimous = ", ".join(
        f"{row.all_three:.0%} in year {row.age}" for row in rows.drop_duplicates("age").itertuples()
    )
    subject.remarks.append(
        f"Cells are shares of the scholars, and quarter 4 is the top. All three agree for {unanimous}."
    )
    tables = rows.groupby(["age", "indicator", "other"], sort=False)
    figure, grid = drawing.panels(len(tables), height=2.3)
    for axes, ((age, indicator, other), own) in zip(grid, tables, strict=True):
        cells = own.pivot(index="class", columns="other_class", values="share")
        drawing.number_grid(axes, cells, ".0%", rows["share"].max())
        axes.set(
            title=f"Year {age}: {own['agreement'].iloc[0]:.0%} agree",
            xlabel=f"Quarter by {SYMBOLS[other]}",
            ylabel=f"Quarter by {SYMBOLS[indicator]}",
        )
    return figure


def papers_and_careers(rows: pd.DataFrame, subject: Subject) -> Figure:
    span = subject.options["span"]
    figure, grid = drawing.panels(2, sharex=True)
    labels = {"papers": "Papers published", "careers": "Careers begun"}
    for axes, (column, label) in zip(grid, labels.items(), strict=True):
        drawing.strip(axes, rows, "first_year", column, 0.85 * span)
        axes.set(xlabel=_period("Year", span), ylabel=label)
    return figure


def totals_only(rows: pd.DataFrame, subject: Subject) -> Figure:
    figure, [axes] = drawing.panels(1, height=2.2)
    names = [f"{row.compared_with}: {row.career_years}" for row in rows.itertuples()]
    drawing.dot_rows(axes, rows, names, {"mean_distance": "Mean", "distance_90": "Nine in ten"})
    axes.set(xlabel="Distance from the exact S_P5", ylabel="Compared with")
    drawing.legend(figure)
    return figure


def robustness(rows: pd.DataFrame, subject: Subject) -> Figure:
    subject.remarks.append("Each line sets one other paper score against the usual one.")
    measures = {
        "score_correlation": "Correlation of the scores",
        "percentile_correlation": "Correlation of the percentiles",
        "mean_distance": "Mean distance of percentiles",
        "wilcoxon_p": "Wilcoxon's p-value",
    }
    figure, grid = drawing.panels(len(measures), columns=2, height=2.4, sharex=True)
    for axes, (column, label) in zip(grid, measures.items(), strict=True):
        drawing.lines(axes, rows, "age", column, "paper_score", rows["paper_score"].unique(), ms=3)
        axes.set(xlabel=CAREER_AGE, ylabel=label)
        style.whole_numbers(axes.xaxis)
    grid[-1].axhline(0.05, label="p = 0.05", **REFERENCE)
    drawing.legend(figure)
    return figure


def stationarity(rows: pd.DataFrame, subject: Subject) -> Figure:
    span, trend = subject.options["span"], rows["trend"].iloc[0]
    if pd.notna(trend):
        subject.remarks.append(f"Trend: {100 * trend:+.2f} percentage points for each later year.")
    figure, [axes, sizes] = drawing.panels(2, columns=1, height=1.9, sharex=True)
    drawing.main_and_strip(axes)
    drawing.boxes(axes, rows, floats(rows["first_year"]), 0.7 * span)
    look: style.Look = {"linestyle": "none", "marker": "D", "ms": 3, "color": ORANGE}
    drawing.line(axes, rows, "first_year", "mean", label="Mean", **look)
    axes.axhline(0.5, label="No trend", **REFERENCE)
    axes.set_ylabel(f"S_P5 in career year {subject.options['age']}")
    style.percent(axes.yaxis)
    drawing.strip(sizes, rows, "first_year", "scholars", 0.7 * span)
    sizes.set(xlabel=_period("Year the career began", span), ylabel="Scholars")
    drawing.legend(figure)
    return figure


def unit_roots(rows: pd.DataFrame, subject: Subject) -> Figure:
    subject.remarks.append("Both tests find a series stationary below the critical value.")
    tests = subject.known(rows, "median").groupby(["test", "series"], sort=False)
    figure, grid = drawing.panels(len(tests), columns=2, height=2.6)
    for axes, ((test, series), own) in zip(grid, tests, strict=True):
        drawing.boxes(axes, own, np.arange(len(own)), 0.5)
        axes.axhline(own["critical_value"].iloc[0], label="5% critical value", **REFERENCE)
        names = [
            f"{SYMBOLS.get(row.indicator, 'P_c')}\n{row.share_stationary:.0%} of {row.tested:,}"
            for row in own.itertuples()
        ]
        drawing.categories(axes, "x", names)
        axes.tick_params(axis="x", labelsize=9 if len(own) < 3 else 6.5)
        if (
            test == "dickey_fuller"
            and own["lowest"].min() < (floor := 5 * own["lower_quartile"].min()) < 0
        ):
            axes.set_ylim(floor, max(own["highest"].max(), 0) + 1)  # One outlier would flatten all.
            axes.set_title("lowest off the scale", loc="right", size=7.5)
        axes.set(
            title="Percentiles" if series == "level" else "Yearly changes",
            xlabel="Indicator, and share stationary",
            ylabel=f"{TESTS[test]} statistic",
            xlim=(-0.6, len(own) - 0.4),
        )
    drawing.legend(figure)
    return figure


def _period(label: str, span: int) -> str:
    return label if span == 1 else f"{label} (first of {span})"
