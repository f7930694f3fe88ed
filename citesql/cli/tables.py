"""Rows as aligned text. Only on a terminal is anything left out, and a note then says so."""

import pickle
import shutil
import sys
import tempfile
import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import islice, repeat
from typing import Any, TextIO

from duckdb import DuckDBPyRelation
from rich.cells import cell_len

from citesql.cli import terminal
from citesql.db.lookup import words_of
from citesql.ranking_options import ESTIMATED, FEW_PEERS

TERMINAL_ROWS = 40
# Held rows are outside DuckDB's memory limit, so a longer result is counted by a second query.
MOST_HELD = 1_000_000
ROWS_AT_ONCE = 10_000
NARROWEST_TEXT = 14
GAP = "  "
MARKS = {
    "*": f"Ranked among fewer than {FEW_PEERS} peers, so the percentile is rough.",
    "!": "The record was cut at a vendor's row limit, so papers are missing from it.",
    "~": f"The standing is {ESTIMATED}.",
}
# What says whose rows they are, and is said once above the table if they all agree.
SUBJECT = ("scholar_id", "name", "benchmark", "age_counts_from")


@dataclass
class TableColumn:
    name: str
    cells: list[str]
    is_number: bool
    width: int
    short_name: str

    @property
    def rule(self) -> str:
        return "-" * self.width if self.name else ""


def show(rows: DuckDBPyRelation) -> None:
    if not sys.stdout.isatty():
        write_whole(rows, sys.stdout)
        return
    held = rows.limit(MOST_HELD).materialize()
    first = held.limit(TERMINAL_ROWS).fetchall()
    more = len(held if len(held) < MOST_HELD else rows) - len(first)
    columns = _once_each(_columns(rows.columns, first), is_whole=not more)
    flags = _marks(rows.columns, first)
    marks = [flags] if flags.width else []
    room = shutil.get_terminal_size().columns - sum(mark.width + len(GAP) for mark in marks)
    shown = _fit(columns, room)
    # Long text wraps if the rows then still fit a screen, and is cut otherwise.
    lines = _drawn(shown + marks, is_cut=False)
    is_cut = len(lines) - len(_drawn(shown + marks, is_cut=False, rows=0)) > TERMINAL_ROWS
    print("\n".join(_drawn(shown + marks, is_cut=True) if is_cut else lines), flush=True)
    _explain(flags.cells)
    _name_clocks(columns[len(shown) :])

    cuts = [f"showing {len(first)} of {len(first) + more:,} rows"] if more else []
    if hidden := columns[len(shown) :]:
        cuts.append(f"no room for {', '.join(column.name for column in hidden)}")
    if is_cut and any(cell_len(cell) > column.width for column in shown for cell in column.cells):
        cuts.append("text cut at …")
    if cuts:
        terminal.say(
            f"Shortened: {'; '.join(cuts)}. For everything, add --format csv or pipe to `less -S`."
        )
    elif not first:
        terminal.say("No rows.")


def write_whole(rows: DuckDBPyRelation, file: TextIO) -> None:
    """Padded here, because rich takes about a millisecond for each row.

    The widths are known only after the last row, so until then the cells wait in a file.
    """
    names, stream = rows.columns, rows.iter_rows()
    columns = [*_columns(names, []), _marks(names, [])]
    flags, batches = set(), 0
    with tempfile.SpooledTemporaryFile(max_size=2**24) as waiting:
        while values := list(islice(stream, ROWS_AT_ONCE)):
            batch = [*_columns(names, values), _marks(names, values)]
            for column, part in zip(columns, batch, strict=True):
                column.width = max(column.width, part.width)
                column.is_number |= part.is_number
            flags.update(batch[-1].cells)
            pickle.dump([part.cells for part in batch], waiting)
            batches += 1
        waiting.seek(0)
        _write_lines(columns, [[column.name, column.rule] for column in columns], file)
        for _ in range(batches):
            _write_lines(columns, pickle.load(waiting), file)
    file.flush()
    _explain(flags)


def _write_lines(columns: list[TableColumn], cells: list[list[str]], file: TextIO) -> None:
    padded = map(_padded, columns, cells)
    file.writelines(f"{GAP.join(line).rstrip()}\n" for line in zip(*padded, strict=True))


def _once_each(columns: list[TableColumn], is_whole: bool) -> list[TableColumn]:
    """The columns without those that repeat the id or hold one subject, which is printed first."""
    by_name = {column.name: column for column in columns}
    ids, names = by_name.get("scholar_id"), by_name.get("name")
    if ids and names and ids.cells:
        names.cells = [
            "" if words_of(name) == words_of(id_) else name
            for id_, name in zip(ids.cells, names.cells, strict=True)
        ]
        names.width = max(map(cell_len, {names.name, *names.cells}))
        if not any(names.cells):
            columns = [column for column in columns if column is not names]
    shared = [
        column
        for column in columns
        if column.name in SUBJECT and len(column.cells) > 1 and len(set(column.cells)) == 1
    ]
    if not shared or len(shared) == len(columns):
        return columns
    said = "; ".join(f"{column.name}: {column.cells[0]}" for column in shared)
    said = said if is_whole else f"In the rows shown, {said}"
    print(textwrap.fill(said, shutil.get_terminal_size().columns))
    return [column for column in columns if column not in shared]


def _name_clocks(hidden: list[TableColumn]) -> None:
    for column in hidden:
        if column.name == "age_counts_from" and (clocks := sorted(set(column.cells) - {""})):
            terminal.say(f"Career age counts from: {', '.join(clocks)}.")


def _marks(names: Sequence[str], rows: list[tuple[Any, ...]]) -> TableColumn:
    """A last column that flags the rows to read with care. Without any, its width is 0."""
    cells = [""] * len(rows)
    rough, cut, estimated = set(), set(), set()
    for index, name in enumerate(names):
        values = enumerate(row[index] for row in rows)
        if name.split("_")[-1] == "peers":
            rough |= {row for row, peers in values if type(peers) is int and peers < FEW_PEERS}
        elif name == "is_incomplete":
            cut |= {row for row, flag in values if flag is True}
        elif name == "is_estimated":
            estimated |= {row for row, flag in values if flag is True}
    for row in rough | cut | estimated:
        cells[row] = "*" * (row in rough) + "!" * (row in cut) + "~" * (row in estimated)
    return TableColumn("", cells, False, max(map(len, cells), default=0), "")


def _explain(flags: Iterable[str]) -> None:
    used = "".join(flags)
    for mark, meaning in MARKS.items():
        if mark in used:
            terminal.say(f"{mark} {meaning}")


def _columns(names: Sequence[str], rows: list[tuple[Any, ...]]) -> list[TableColumn]:
    columns = []
    for index, name in enumerate(map(terminal.harmless, names)):
        values = [row[index] for row in rows]
        cells = list(map(_text, values))
        is_number = not {int, float, Decimal}.isdisjoint(map(type, values))
        # Right after a percentile, the ends of its interval need not repeat its name.
        stem, _, end = name.rpartition("_")
        is_bound = end in ("low", "high") and stem in names[max(index - 2, 0) : index]
        width = max(map(len if "".join([name, *cells]).isascii() else cell_len, {name, *cells}))
        columns.append(TableColumn(name, cells, is_number, width, end if is_bound else name))
    return columns


def _text(value: Any) -> str:
    if isinstance(value, float):
        return f"{value:.4f}" if 1e-4 <= abs(value) < 1e12 or value == 0 else f"{value:.1e}"
    if value is None:
        return ""
    return str(value).lower() if isinstance(value, int) else terminal.harmless(str(value))


def _fit(columns: list[TableColumn], room: int) -> list[TableColumn]:
    """Wrap the headings, then cut the widest text, then drop columns. Numbers are never cut."""

    def excess(shown: list[TableColumn]) -> int:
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


def _padded(column: TableColumn, texts: list[str]) -> Iterator[str]:
    pad = str.rjust if column.is_number else str.ljust
    if "".join(texts).isascii():
        return map(pad, texts, repeat(column.width))
    return (pad(text, column.width + len(text) - cell_len(text)) for text in texts)


def _drawn(columns: list[TableColumn], is_cut: bool, rows: int | None = None) -> list[str]:
    # Imported here, so that piped output does not wait for them.
    from rich.console import Console
    from rich.table import Table
    from rich.text import Text

    table = Table(box=None, pad_edge=False)
    for column in columns:
        fits = cell_len(column.name) <= column.width
        heading = Text(column.name if fits else column.short_name.replace("_", " "))
        side: Any = "right" if column.is_number else "left"
        table.add_column(heading, width=column.width, justify=side, overflow="fold")
    table.add_row(*(Text(column.rule) for column in columns))
    for row in islice(zip(*(column.cells for column in columns), strict=True), rows):
        table.add_row(
            *(Text(cell, no_wrap=is_cut, overflow="ellipsis" if is_cut else None) for cell in row)
        )
    console = Console(width=sum(column.width + len(GAP) for column in columns))
    return ["".join(part.text for part in line).rstrip() for line in console.render_lines(table)]
