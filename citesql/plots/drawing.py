"""The panels, scales and marks that the figures are made of."""

import math
from collections.abc import Iterable, Sequence
from typing import Any, Literal

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, LogLocator, NullLocator, SymmetricalLogLocator

from citesql.plots import style
from citesql.plots.scholar import floats
from citesql.plots.style import BLUE, GREY, INK, Look

PAPER_AGE = "Paper's age (years)"
CITATIONS = "Cumulative citations"
YEARLY = "Citations in the year"
INDICATORS = {
    "paper": "Papers (P_c)",
    "scholar": "Scholars (S_P5)",
    "future": "Future work (S_P5)",
    "citations": "Citations (S_c)",
    "h_index": "h-index (S_h)",
}
REFERENCE: Look = {"color": INK, "linestyle": (0, (4, 2)), "linewidth": 1}
LEGEND_LETTERS = 105


def panels(
    count: int = 1,
    columns: int = 3,
    height: float = 3,
    *,
    sharex: bool = False,
    sharey: bool = False,
) -> tuple[Figure, list[Axes]]:
    """Panels in rows of `columns`, each row `height` inches high."""
    columns = min(columns, count)
    rows = math.ceil(count / columns)
    figure = style.Picture(figsize=(style.WIDTH, height * rows + 0.3))
    made: list[Axes] = []
    for place in range(count):
        first = made[0] if made else None
        shared = {"sharex": first if sharex else None, "sharey": first if sharey else None}
        made.append(figure.add_subplot(rows, columns, place + 1, **shared))
        if sharey and place % columns:
            made[-1].tick_params(labelleft=False)
    return figure, made


def label_edges(grid: Sequence[Axes], x: str, y: str) -> None:
    """Label only the panels on the left, and those with none below them."""
    for place, axes in enumerate(grid):
        columns = axes.get_gridspec().ncols  # type: ignore[union-attr]
        axes.set(
            xlabel=x if place + columns >= len(grid) else "", ylabel="" if place % columns else y
        )


def legend(figure: Figure) -> None:
    """One legend under all the panels, with each label once."""
    entries = {
        label: handle
        for axes in figure.axes
        for handle, label in zip(*axes.get_legend_handles_labels(), strict=True)
    }
    if entries:
        columns = max(1, min(len(entries), LEGEND_LETTERS // (max(map(len, entries)) + 9)))
        key = figure.legend(entries.values(), entries, loc="outside lower center", ncols=columns)
        for mark in key.get_lines():
            if mark.get_marker() == "o":  # One dot of a faint cloud could not be seen.
                mark.set_alpha(1)
        figure.set_figheight(figure.get_figheight() + 0.19 * math.ceil(len(entries) / columns))


def logarithmic(axes: Axes, which: str, *, with_zero: bool = False, sparse: bool = False) -> None:
    """Call it after drawing. With zero, the scale is linear below 1, so no count is lost."""
    for name in which:
        axis = getattr(axes, f"{name}axis")
        sharing = getattr(axes, f"get_shared_{name}_axes")().get_siblings(axes)
        ends = np.ravel([getattr(other, f"{name}axis").get_data_interval() for other in sharing])
        low, high = min(ends[::2]), max(ends[1::2])
        is_narrow = high < 150 * (max(low, 1) if with_zero else axis.get_minpos())
        steps = (1, 2, 5) if is_narrow and not sparse else (1,)
        if with_zero:
            getattr(axes, f"set_{name}scale")("symlog", linthresh=1, linscale=0.4)
            ticks = SymmetricalLogLocator(base=10, linthresh=1, subs=steps)
            ticks.set_params(numticks=5 if high > 1e5 else 15)
            axis.set_major_locator(ticks)
            axes.set(**{f"{name}lim": (low / 1.3 if low >= 1 else -0.1, max(high, 1) * 1.3)})
        else:
            getattr(axes, f"set_{name}scale")("log")
            axis.set_major_locator(LogLocator(subs=steps))
        plain_numbers(axis)


def plain_numbers(axis: Axis, *, percent: bool = False) -> None:
    """In place of a logarithmic axis's powers of ten, which are typeset as formulas."""
    axis.set_major_formatter(
        FuncFormatter(lambda value, _: f"{_short(100 * value)}%" if percent else _short(value))
    )
    axis.set_minor_locator(NullLocator())


def _short(value: float) -> str:
    for size, suffix in ((1e6, "M"), (1e3, "k")):
        if 1e4 <= value < 1e9 and value >= size:
            return f"{value / size:g}{suffix}"
    return f"{value:.0e}" if value >= 1e9 else f"{value:,.10f}".rstrip("0").removesuffix(".")


def line(axes: Axes, rows: pd.DataFrame, x: str, y: str, number: int = 0, **look: Any) -> None:
    """The figure's nth series. On a line of many points, only some get a marker."""
    is_crowded = len(rows) > 35 and look.get("linestyle") != "none"
    usual: Look = style.series(number) | {"markevery": len(rows) // 12 if is_crowded else 1}
    axes.plot(floats(rows[x]), floats(rows[y]), **usual | look)


def lines(
    axes: Axes, rows: pd.DataFrame, x: str, y: str, by: str, order: Iterable[Any], **look: Any
) -> None:
    """A series for each value of `by`. Its place in `order` sets its look in every panel."""
    for number, key in enumerate(order):
        if len(own := rows[rows[by] == key]):
            line(axes, own, x, y, number, label=f" {key}", **look)


def histories(axes: Axes, rows: pd.DataFrame, x: str, y: str) -> None:
    """A thin line for each paper, fainter the more there are."""
    paths = [
        np.column_stack((floats(own[x]), floats(own[y]))) for _, own in rows.groupby("paper_id")
    ]
    alpha = float(np.clip(5 / math.sqrt(len(paths)), 0.08, 0.9))
    axes.add_collection(
        LineCollection(paths, color=BLUE, alpha=alpha, linewidth=0.8, rasterized=len(paths) > 1000)
    )
    axes.autoscale_view()


def dots(axes: Axes, x: Any, y: Any, **look: Any) -> None:
    """A cloud of points. In SVG and PDF a large one is an image, to keep the file small."""
    alpha = float(np.clip(12 / math.sqrt(len(x) + 1), 0.08, 0.7))
    usual: Look = {"color": BLUE, "ms": 2.5, "mew": 0, "alpha": alpha, "rasterized": len(x) > 500}
    axes.plot(x, y, "o", **usual | look)


def band(
    axes: Axes, rows: pd.DataFrame, x: str, low: str, high: str, label: str, alpha: float = 0.18
) -> None:
    places, lows, highs = (floats(rows[column]) for column in (x, low, high))
    axes.fill_between(places, lows, highs, color=BLUE, alpha=alpha, linewidth=0, label=label)


def boxes(axes: Axes, rows: pd.DataFrame, places: Any, width: float) -> None:
    """Box plots from rows that hold their five numbers."""
    low, high = floats(rows["lower_quartile"]), floats(rows["upper_quartile"])
    ends = floats(rows["lowest"]), floats(rows["highest"])
    axes.use_sticky_edges = False
    axes.vlines(places, *ends, color=GREY, linewidth=0.9, zorder=1, label="Lowest to highest")
    axes.bar(places, high - low, width, low, color="#c4d9e8", ec=BLUE, lw=0.7, label="Middle half")
    sides = places - width / 2, places + width / 2
    axes.hlines(floats(rows["median"]), *sides, color=INK, linewidth=1.6, label="Median")


def diagonal(axes: Axes, low: float, high: float, label: str) -> None:
    axes.plot([low, high], [low, high], label=label, **REFERENCE)


def number_grid(axes: Axes, cells: pd.DataFrame, form: str, darkest: float) -> None:
    """A table shaded by value, which shows the values too. Its first row is at the bottom."""
    values = cells.to_numpy(dtype=float, na_value=np.nan)
    axes.pcolormesh(values, cmap="Blues", vmin=0, vmax=darkest, edgecolors="white", linewidth=1)
    size = min(8.5, 150 * axes.get_position().width / values.shape[1])
    for (row, column), value in np.ndenumerate(values):
        if not np.isnan(value):
            colour = "white" if value > 0.6 * darkest else INK
            text = format(value, form)
            axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", c=colour, size=size)
    categories(axes, "x", cells.columns, 0.5)
    categories(axes, "y", cells.index, 0.5)
    axes.grid(False)


def categories(
    axes: Axes, which: Literal["x", "y"], labels: Iterable[Any], shift: float = 0
) -> None:
    names = [str(label) for label in labels]
    getattr(axes, f"{which}axis").set_ticks(np.arange(len(names)) + shift, names)
    axes.grid(False, axis=which)


def main_and_strip(main: Axes) -> None:
    """Of two stacked panels, make this upper one the larger."""
    main.get_gridspec().set_height_ratios([3, 1])  # type: ignore[union-attr]
    main.tick_params(labelbottom=False)


def strip(axes: Axes, rows: pd.DataFrame, x: str, count: str, width: float = 0.7) -> None:
    axes.bar(rows[x], floats(rows[count]), width, color="#6f9cbd")
    axes.set_ylim(0, max(axes.get_ylim()[1], 1))
    style.whole_numbers(axes.xaxis)
    style.whole_numbers(axes.yaxis)


def dot_rows(axes: Axes, rows: pd.DataFrame, names: Sequence[str], columns: dict[str, str]) -> None:
    """A named line for each row, from the top, with a mark for each of the columns."""
    for number, (column, label) in enumerate(columns.items()):
        look: Look = style.series(number) | {
            "linestyle": "none",
            "ms": 5,
            "mfc": "none" if number else None,
        }
        axes.plot(floats(rows[column]), range(len(rows)), label=label, clip_on=False, **look)
    axes.set_yticks(range(len(rows)), names)
    axes.set(ylim=(len(rows) - 0.5, -0.5), xlim=(0, axes.get_xlim()[1] * 1.03))


def coverage(axes: Axes, rows: pd.DataFrame) -> None:
    """How often the intervals held, to stand beside dot_rows of the same rows."""
    dot_rows(axes, rows, [""] * len(rows), {"coverage": ""})
    axes.axvline(0.8, label="80%, as promised", **REFERENCE)
    axes.set_xlabel("Outcomes inside the 80% interval")
    style.percent(axes.xaxis)
