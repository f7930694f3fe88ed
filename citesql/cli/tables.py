"""Rows as aligned text. Only on a terminal is anything left out, and a note then says so."""

import shutil
import sys
import textwrap
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice, repeat
from typing import Any, TextIO

from duckdb import DuckDBPyRelation
from rich.cells import cell_len, chop_cells, set_cell_size

from citesql.cli import terminal
from citesql.ranking_options import FEW_PEERS

TERMINAL_ROWS = 40
NARROWEST_TEXT = 14
GAP = "  "
MARKS = {
    "*": f"Ranked among fewer than {FEW_PEERS} peers, so the percentile is rough.",
    "!": "The record was cut at a vendor's row limit, so papers are missing from it.",
}


@dataclass
class Column:
    name: str
    cells: list[str]
    is_number: bool
    width: int
    short_name: str

    def pad(self, text: str) -> str:
        room = self.width - cell_len(text)
        if room < 0:
            return set_cell_size(text, self.width - 1) + "…"
        return " " * room + text if self.is_number else text + " " * room

    def padded(self, texts: list[str]) -> Iterator[str]:
        if not "".join(texts).isascii() or max(map(len, texts)) > self.width:
            return map(self.pad, texts)
        # The same, several times as fast, where every letter takes one cell and none is cut.
        return map(str.rjust if self.is_number else str.ljust, texts, repeat(self.width))

    def wrap(self, text: str) -> list[str]:
        if cell_len(text) <= self.width:
            return [text]
        lines = textwrap.wrap(text, self.width, break_on_hyphens=False)
        return [piece for line in lines for piece in chop_cells(line, self.width)] or [""]

    def heading(self) -> list[str]:
        if cell_len(self.name) <= self.width:
            return [self.name]
        return textwrap.wrap(self.short_name.replace("_", " "), self.width)


def show(rows: DuckDBPyRelation) -> None:
    if not sys.stdout.isatty():
        write_whole(rows, sys.stdout)
        return
    stream = rows.iter_rows()
    first = list(islice(stream, TERMINAL_ROWS))
    more = sum(1 for _ in stream)
    columns = _columns(rows.columns, first)
    marks = _marks(rows.columns, first)
    room = shutil.get_terminal_size().columns - sum(mark.width + len(GAP) for mark in marks)
    shown = _fit(columns, room)
    _wrap_if_short(shown + marks)
    print("\n".join(_lines(shown + marks)), flush=True)
    _explain(marks)

    cuts = [f"showing {len(first)} of {len(first) + more:,} rows"] if more else []
    if hidden := columns[len(shown) :]:
        cuts.append(f"no room for {', '.join(column.name for column in hidden)}")
    if any(cell_len(cell) > column.width for column in shown for cell in column.cells):
        cuts.append("text cut at …")
    if cuts:
        terminal.say(
            f"Shortened: {'; '.join(cuts)}. For everything, add --format csv or pipe to `less -S`."
        )
    elif not first:
        terminal.say("No rows.")


def write_whole(rows: DuckDBPyRelation, file: TextIO) -> None:
    values = rows.fetchall()
    marks = _marks(rows.columns, values)
    file.writelines(f"{line}\n" for line in _lines(_columns(rows.columns, values) + marks))
    file.flush()
    _explain(marks)


def _marks(names: Sequence[str], rows: list[tuple[Any, ...]]) -> list[Column]:
    """A last column that flags the rows to read with care, if there are any."""
    cells = [""] * len(rows)
    rough, cut = set(), set()
    for index, name in enumerate(names):
        values = enumerate(row[index] for row in rows)
        if name.split("_")[-1] == "peers":
            rough |= {row for row, peers in values if type(peers) is int and peers < FEW_PEERS}
        elif name == "is_incomplete":
            cut |= {row for row, flag in values if flag is True}
    for row in rough | cut:
        cells[row] = "*" * (row in rough) + "!" * (row in cut)
    return [Column("", cells, False, max(map(len, cells)), "")] if any(cells) else []


def _explain(marks: list[Column]) -> None:
    for mark, meaning in MARKS.items():
        if any(mark in cell for column in marks for cell in column.cells):
            terminal.say(f"{mark} {meaning}")


def _columns(names: Sequence[str], rows: list[tuple[Any, ...]]) -> list[Column]:
    columns = []
    for index, name in enumerate(map(terminal.harmless, names)):
        values = [row[index] for row in rows]
        cells = list(map(_text, values))
        is_number = not {int, float, Decimal}.isdisjoint(map(type, values))
        # Right after a percentile, the ends of its interval need not repeat its name.
        stem, _, end = name.rpartition("_")
        is_bound = end in ("low", "high") and stem in names[max(index - 2, 0) : index]
        width = max(map(cell_len, {name, *cells}))
        columns.append(Column(name, cells, is_number, width, end if is_bound else name))
    return columns


def _text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.4f}" if 1e-4 <= abs(value) < 1e12 or value == 0 else f"{value:.1e}"
    if value is None:
        return ""
    return str(value).lower() if isinstance(value, int) else terminal.harmless(str(value))


def _fit(columns: list[Column], room: int) -> list[Column]:
    """Wrap the headings, then cut the widest text, then drop columns. Numbers are never cut."""

    def excess(shown: list[Column]) -> int:
        return sum(column.width + len(GAP) for column in shown) - len(GAP) - room

    if excess(columns) > 0:
        for column in columns:
            column.width = max(1, *map(cell_len, (*column.short_name.split("_"), *column.cells)))
    shown = list(columns)
    texts = [
        column for column in columns if not column.is_number and not column.name.endswith("_id")
    ]
    while len(shown) > 1 and excess(shown) > sum(
        max(column.width - NARROWEST_TEXT, 0) for column in texts
    ):
        dropped = shown.pop()
        texts = [column for column in texts if column is not dropped]
    while (
        excess(shown) > 0
        and texts
        and (widest := max(texts, key=lambda column: column.width)).width > NARROWEST_TEXT
    ):
        widest.width = max(widest.width - max(excess(shown) // len(texts), 1), NARROWEST_TEXT)
    return shown


def _wrap_if_short(columns: list[Column]) -> None:
    """Carry long text over to further lines instead of cutting it, if the table still fits a screen."""
    wrapped = [[column.wrap(cell) for cell in column.cells] for column in columns]
    heights = [max(map(len, row)) for row in zip(*wrapped, strict=True)]
    if sum(heights) <= TERMINAL_ROWS:
        for column, cells in zip(columns, wrapped, strict=True):
            column.cells = [
                line
                for lines, height in zip(cells, heights, strict=True)
                for line in lines + [""] * (height - len(lines))
            ]


def _lines(columns: list[Column]) -> Iterator[str]:
    headings = [column.heading() for column in columns]
    height = max(map(len, headings))
    texts = [
        column.padded(
            [
                *[""] * (height - len(heading)),
                *heading,
                "-" * column.width if column.name else "",
                *column.cells,
            ]
        )
        for column, heading in zip(columns, headings, strict=True)
    ]
    return map(str.rstrip, map(GAP.join, zip(*texts, strict=True)))
