"""The figure of a department: each person's range of standings over the ways of counting."""

from collections.abc import Sequence
from typing import NamedTuple

from matplotlib.figure import Figure

from citesql.plots import style
from citesql.plots.style import BLUE, GREY, styled

ROW, ABOVE, BELOW = 0.165, 0.55, 0.5  # Inches.


class Span(NamedTuple):
    name: str
    low: float
    defined: float
    high: float


@styled()
def figure(people: Sequence[Span]) -> Figure:
    names, lows, defined, highs = zip(*people, strict=True)
    height = ABOVE + ROW * len(people) + BELOW
    picture = style.Picture(figsize=(style.WIDTH, height))
    picture.subplots_adjust(0.28, BELOW / height, 0.97, 1 - ABOVE / height)
    axes = picture.add_subplot(xlabel="Percentile among peers in the same career year")
    rows = range(len(people))
    axes.hlines(rows, lows, highs, color="#9cc3dd", linewidth=5, label="All ways of counting")
    axes.plot(defined, rows, "o", color=BLUE, label="S_P5")
    axes.axvline(0.5, color=GREY, linewidth=0.8, zorder=1)
    axes.set_yticks(rows, [style.one_line(name, 28) for name in names], size=8)
    axes.set_ylim(len(people) - 0.4, -0.6)
    axes.tick_params(labeltop=len(people) > 20, left=False)
    style.percent(axes.xaxis)
    picture.legend(loc="upper right", ncols=2)
    return picture
