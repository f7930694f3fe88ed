"""Figures of scholars, from the rows of named queries. Margins are fixed, which draws quickly."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from numpy.typing import NDArray

from citesql.plots import style
from citesql.plots.style import BLUE, GREY, ORANGE, styled

if TYPE_CHECKING:
    import pandas as pd

INDICATORS = {
    "p5_percentile": "S_P5 (paper score)",
    "citations_percentile": "S_c (citations)",
    "h_index_percentile": "S_h (h-index)",
}
CAREER_AGE = "Career year"
STANDING = "Percentile among peers"
LEGEND_ROW = 0.2  # Inches.


@styled()
def career(standings: "pd.DataFrame", forecasts: "pd.DataFrame | None" = None) -> Figure:
    """One scholar's rows of scholar_careers, and of scholar_forecasts if there are any."""
    unknown = standings["age"][standings["p5_percentile"].isna()]
    figure, axes = _canvas(CAREER_AGE, STANDING, legend_rows=3 if len(unknown) else 2)
    indicator_lines(axes, standings)
    low, high = (floats(standings[f"p5_percentile_{end}"]) for end in ("low", "high"))
    axes.fill_between(
        floats(standings["age"]),
        low,
        high,
        color=BLUE,
        alpha=0.1,
        linewidth=0,
        label="S_P5's 95% interval",
    )
    _shade_unknown(axes, unknown, "S_P5 unknown")
    ages = list(standings["age"])
    if forecasts is not None and len(known := forecasts.dropna(subset="low")):
        forecast_bars(axes, known, "S_P5 forecast")
        ages += list(known["age"])
    _span(axes, ages)
    if len(standings):
        axes.set_xlabel(age_label([standings]))
    _finish(axes, standings[list(INDICATORS)].notna().any(axis=None))
    return figure


@styled()
def careers(standings: Sequence["pd.DataFrame"], age: int | None = None) -> Figure:
    """S_P5 from each scholar's rows of scholar_careers, with a line at the `age` compared."""
    ranked = [rows for rows in standings if len(rows)]

    names = [style.one_line(name_of(rows), 48) for rows in ranked]
    columns = 2 if max(map(len, names), default=0) <= 30 and len(set(names)) == len(names) else 1
    legend_rows = math.ceil((len(ranked) + (age is not None)) / columns)
    figure, axes = _canvas(age_label(ranked), "S_P5: percentile among peers", legend_rows)
    for number, (name, rows) in enumerate(zip(names, ranked, strict=True)):
        if names.count(name) > 1:
            name = f"{name} ({style.one_line(rows['scholar_id'].iloc[0], 20)})"
        # The space keeps a name that begins with an underscore in the legend.
        axes.plot(
            rows["age"], floats(rows["p5_percentile"]), label=f" {name}", **style.series(number)
        )
    if age is not None:
        axes.axvline(age, color=GREY, linewidth=1, zorder=1, label=f" Compared in year {age}")
    _span(axes, [reached for rows in ranked for reached in rows["age"]])
    _finish(axes, any(rows["p5_percentile"].notna().any() for rows in ranked), columns)
    return figure


@styled()
def beam(papers: "pd.DataFrame") -> Figure:
    """The rows of scholar_papers: a mark for each paper, on a beam that spans its year's papers."""
    is_estimated = np.any(papers.get("is_estimated", False))
    among = "of its total, in its year" if is_estimated else "at equal age"
    figure, axes = _canvas("Year of publication", f"Paper's percentile {among}", legend_rows=1)
    ranked = papers.dropna(subset="percentile")
    beams = ranked.groupby("year")["percentile"]
    axes.vlines(beams.min().index, beams.min(), beams.max(), color="#b5b5b5", linewidth=1.2)
    # Papers that tie would hide each other, so they stand side by side.
    ties = ranked.groupby(["year", "percentile"])["percentile"]
    tied = floats(ties.transform("size"))
    places = floats(ranked["year"]) + (floats(ties.cumcount()) - (tied - 1) / 2) * np.minimum(
        0.16, 0.7 / tied
    )
    is_young = floats(ranked["is_provisional"]) == 1
    size = float(np.interp(len(ranked), [30, 600], [6, 2.8]))
    looks: dict[str, tuple[Any, style.Look]] = {
        "Paper": (~is_young, {"marker": "o", "color": BLUE, "alpha": 0.75, "mew": 0}),
        "Young paper, provisional": (is_young, {"marker": "D", "color": ORANGE, "mfc": "none"}),
    }
    for label, (chosen, look) in looks.items():
        if chosen.any():
            percentiles = floats(ranked["percentile"])[chosen]
            axes.plot(places[chosen], percentiles, ls="none", ms=size, label=label, **look)
    if unknown := len(papers) - len(ranked):
        axes.plot([], [], linestyle="none", label=f"Not shown: {unknown:,} with no known rank")
    _span(axes, list(papers["year"].dropna()))
    _finish(axes, len(ranked) > 0)
    return figure


def indicator_lines(axes: Axes, standings: "pd.DataFrame") -> None:
    for number, (column, label) in enumerate(INDICATORS.items()):
        if number and standings[column].isna().all():
            continue
        weight: style.Look = {"lw": 1.1, "ms": 3.2} if number else {"lw": 2.2, "zorder": 3}
        axes.plot(
            standings["age"],
            floats(standings[column]),
            label=label,
            **style.series(number) | weight,
        )


def forecast_bars(axes: Axes, forecasts: "pd.DataFrame", label: str) -> None:
    """Bars and not a band, because only some years ahead may have been forecast."""
    ages, middle, low, high = (floats(forecasts[c]) for c in ("age", "percentile", "low", "high"))
    if not np.isnan(middle).all():
        axes.plot(ages, middle, "o", color=BLUE, mfc="white", ms=5, zorder=3, label=label)
    axes.vlines(ages, low, high, color=BLUE, alpha=0.35, linewidth=6, label="80% interval")


def age_label(careers: Sequence["pd.DataFrame"]) -> str:
    """What the ages count from, given each scholar's rows from age 1 on."""
    if not careers:
        return CAREER_AGE
    firsts = [rows.iloc[0] for rows in careers]
    clock = style.one_line(firsts[0]["age_counts_from"], 24)
    label = f"{CAREER_AGE}, from {'the ' if clock == 'first paper' else ''}{clock}"
    # Only scholar_careers has first_year, which differs if leave follows it.
    start = [first.get("first_year", first["year"]) for first in firsts]
    has_leave = any(
        rows["year"].iloc[-1] - began >= len(rows)
        for rows, began in zip(careers, start, strict=True)
    )
    if len(careers) == 1:
        label += f" (1 is {start[0]})"
    return f"{label}, without leave" if has_leave else label


def name_of(standings: "pd.DataFrame") -> str:
    name, scholar_id = standings[["name", "scholar_id"]].iloc[0]
    return name if isinstance(name, str) and name.strip() else str(scholar_id)


def floats(column: "pd.Series") -> NDArray[np.float64]:
    """With NaN for NULL, which leaves a gap in a line."""
    return np.asarray(column.to_numpy(dtype=float, na_value=np.nan))


def _canvas(x_label: str, y_label: str, legend_rows: int) -> tuple[Figure, Axes]:
    bottom, plotted = 0.5, 2.6
    height = bottom + plotted + 0.15 + LEGEND_ROW * legend_rows
    figure = style.Picture(figsize=(style.WIDTH, height))
    figure.subplots_adjust(0.1, bottom / height, 0.985, (bottom + plotted) / height)
    axes = figure.add_subplot(xlabel=x_label, ylabel=y_label)
    style.percent(axes.yaxis)
    style.whole_numbers(axes.xaxis)
    axes.grid(False, axis="x")
    axes.axhline(0.5, color="#b5b5b5", linewidth=0.8, zorder=1)
    return figure, axes


def _shade_unknown(axes: Axes, ages: "pd.Series", label: str) -> None:
    for number, age in enumerate(ages):
        axes.axvspan(
            age - 0.5,
            age + 0.5,
            fc="#f4f4f4",
            ec="#d0d0d0",
            hatch="//",
            lw=0,
            zorder=0,
            label=None if number else label,
        )


def _span(axes: Axes, years: Sequence[int]) -> None:
    if years:
        axes.set_xlim(min(years) - 0.7, max(years) + 0.7)
    else:
        axes.set_xticks([])


def _finish(axes: Axes, has_marks: bool, columns: int = 3) -> None:
    if has_marks:
        axes.legend(
            loc="lower left",
            bbox_to_anchor=(-0.02, 1.01),
            ncols=columns,
            borderaxespad=0,
            columnspacing=1.2,
        )
    else:
        axes.text(0.5, 0.62, "No percentile is known.", ha="center", transform=axes.transAxes)
