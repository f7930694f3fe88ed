"""The look that every figure shares."""

import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import matplotlib
from matplotlib.axis import Axis
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

Look = dict[str, Any]  # Keyword arguments that style a mark.

WIDTH = 7.2  # Inches: the text width of a printed page.
INK, GREY, PALE = "#222222", "#666666", "#e4e4e4"
# After Okabe and Ito, without their yellow. A series differs in marker and dashes too.
COLOURS = ("#005a96", "#d55e00", "#009e73", "#222222", "#cc79a7", "#e69f00", "#56b4e9")
MARKERS = "os^DvPX<*>h"
DASHES = ("-", (0, (4, 2)), (0, (1, 1.5)), (0, (5, 1.5, 1, 1.5)), (0, (8, 2)))
BLUE, ORANGE = COLOURS[:2]
MISSING_LETTERS = "Glyph .* missing from|Matplotlib currently does not"
SETTINGS: dict[Any, Any] = {
    "axes.axisbelow": True,
    "axes.edgecolor": GREY,
    "axes.grid": True,
    "axes.labelcolor": INK,
    "axes.spines.right": False,
    "axes.spines.top": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 9.5,
    "axes.formatter.useoffset": False,
    "font.family": ["DejaVu Sans", "sans-serif"],
    "font.size": 9,
    "grid.color": PALE,
    "grid.linewidth": 0.6,
    "legend.fontsize": 8.5,
    "legend.frameon": False,
    "legend.handlelength": 2.6,
    "lines.linewidth": 1.5,
    "lines.markersize": 4,
    "pdf.fonttype": 42,
    "savefig.dpi": 130,
    "svg.fonttype": "none",
    "svg.hashsalt": "citesql",
    "text.color": INK,
    "text.parse_math": False,  # A title may hold dollar signs.
    "xtick.color": GREY,
    "xtick.labelcolor": INK,
    "ytick.color": GREY,
    "ytick.labelcolor": INK,
}


@contextmanager
def styled() -> Iterator[None]:
    """Our settings in place of the user's, for a while. It also serves as a decorator."""
    defaults = {
        name: value for name, value in matplotlib.rcParamsDefault.items() if name != "backend"
    }
    with matplotlib.rc_context(defaults | SETTINGS):
        yield


class Picture(Figure):
    """A figure that a notebook shows even if pyplot was never imported."""

    def _repr_png_(self) -> bytes:
        buffer = io.BytesIO()
        self.savefig(buffer, format="png", dpi=110)
        return buffer.getvalue()


def series(number: int) -> Look:
    """The colour, marker and dashes of a figure's nth line, from 0."""
    return {
        "color": COLOURS[number % len(COLOURS)],
        "marker": MARKERS[number % len(MARKERS)],
        "linestyle": DASHES[number % len(DASHES)],
    }


def whole_numbers(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator("auto", integer=True, min_n_ticks=1, steps=[1, 2, 5, 10]))


def percent(axis: Axis) -> None:
    """A scale from 0 to 1, shown whole so that small differences look small."""
    axis.axes.set(**{f"{getattr(axis, 'axis_name', 'y')}lim": (-0.03, 1.03)})
    axis.set_ticks([0, 0.25, 0.5, 0.75, 1])
    axis.set_major_formatter(PercentFormatter(1, decimals=0))


def one_line(text: object, longest: int = 60) -> str:
    """Text from the data, without the control characters that SVG forbids, cut to fit."""
    line = " ".join(re.sub(r"[\x00-\x1f\x7f\ufffe\uffff]", " ", str(text)).split())
    return line if len(line) <= longest else f"{line[: longest - 1]}…"
