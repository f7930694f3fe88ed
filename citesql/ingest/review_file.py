"""Reading a review file, as a spreadsheet has saved it."""

import datetime
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from citesql.db.row_files import FORMULA_STARTS
from citesql.errors import CitesqlError
from citesql.ingest.readers import delimited, values, workbooks
from citesql.ingest.readers.grid import Grid, Row, filled_width
from citesql.ingest.readers.inputs import Frame, Input
from citesql.ingest.readers.source import NotATable

# Any two of these make a review, so that one with a column deleted is never taken for data.
TELLING_COLUMNS = {"doubt", "keep", "as_written"}
NEEDED_COLUMNS = ("scholar_id", "paper_id", "keep")
# What is left of a byte order mark when a spreadsheet opens UTF-8 as Windows-1252.
MISREAD_MARK = "ï»¿"
AS_WRITTEN = re.compile(r"keep (yes|no), year (\d{4}|unknown), on (\d{4}-[-\d :.]+)")
# CSV files are written with an apostrophe before text that a spreadsheet would run.
GUARD = re.compile(f"^'(?=[{FORMULA_STARTS}])")


class Written(NamedTuple):
    """What a row said when `citesql review` wrote it. Only what differs from that is an edit."""

    keep: bool
    year: int | None
    at: datetime.datetime


class ReviewRow(NamedTuple):
    place: str
    scholar_id: str | None
    paper_id: str
    title: str | None
    venue: str | None
    keep: bool
    year: int | None
    reason: str | None
    written: Written | None

    @property
    def may_be_edited(self) -> bool:
        return self.written is None or (self.keep, self.year) != self.written[:2]


@dataclass
class Review:
    name: str
    path: str
    rows: list[ReviewRow]

    @property
    def written_at(self) -> datetime.datetime:
        times = (row.written.at for row in self.rows if row.written)
        return max(times, default=datetime.datetime.min)


def read(item: Input) -> Review | None:
    """None if it is some other kind of file."""
    try:
        grids = _grids(item)
    except NotATable:
        return None  # The readers will say what is wrong with it.
    tables = [
        (grid, header)
        for grid in grids
        if (header := next((row for row in grid.head if _is_header(row.cells)), None))
    ]
    rows = [row for grid, header in tables for row in _rows(grid, header)]
    return Review(item.name, item.key, rows) if tables else None


def _grids(item: Input) -> list[Grid]:
    if isinstance(item, Frame):
        from citesql.ingest.readers import typed_tables

        return [typed_tables.frame_grid(item)] if _is_header(item.table.column_names) else []
    if item.is_workbook:
        return workbooks.read_grids(item)
    if item.is_parquet:
        return []
    lines = item.opening(8192).splitlines()
    if any(_is_header(re.findall(r"\w+", line)) for line in lines):
        return [delimited.read_grid(item, _telling_columns)]
    return []


def _telling_columns(cells: Sequence[str]) -> int:
    return len(TELLING_COLUMNS.intersection(cell.strip().lower() for cell in cells))


def _is_header(cells: Sequence[str]) -> bool:
    return _telling_columns(cells) >= 2


def _rows(grid: Grid, header: Row) -> Iterator[ReviewRow]:
    filled = header.cells[: filled_width(header.cells)]
    names = [cell.removeprefix(MISREAD_MARK).strip().lower() for cell in filled]
    if missing := [name for name in NEEDED_COLUMNS if name not in names]:
        raise CitesqlError(f"{grid.name} is a review without its column {missing[0]}. Put it back.")
    for batch in grid.body(header.line, len(names)):
        columns = [column.to_pylist() for column in batch.columns]
        for line, *cells in zip(batch.lines, *columns, strict=True):
            texts = [GUARD.sub("", values.as_text(cell)) for cell in cells]
            if any(texts):
                place = f"{grid.name}, {grid.row_word} {line}"
                yield _row(place, dict(zip(names, texts, strict=True)))


def _row(place: str, cells: dict[str, str]) -> ReviewRow:
    if not cells["paper_id"]:
        raise CitesqlError(f"{place} has no paper_id. Put it back, or delete the row.")
    keep = values.FLAGS.get(cells["keep"].lower())
    if keep is None:
        raise CitesqlError(f"{place}, column keep: write yes or no, not {cells['keep']!r}.")
    written = _written(place, cells.get("as_written"))
    try:
        year = values.year(cells.get("year", ""))
    except ValueError:
        raise CitesqlError(
            f"{place}, column year: write a year such as 2010, not {cells['year']!r}."
        ) from None
    scholar, title, venue, reason = (
        cells.get(name) or None for name in ("scholar_id", "title", "venue", "reason")
    )
    if written and "year" not in cells:
        year = written.year
    return ReviewRow(place, scholar, cells["paper_id"], title, venue, keep, year, reason, written)


def _written(place: str, text: str | None) -> Written | None:
    if not text:
        return None
    try:
        if match := AS_WRITTEN.fullmatch(text):
            year = None if match[2] == "unknown" else int(match[2])
            return Written(match[1] == "yes", year, datetime.datetime.fromisoformat(match[3]))
    except ValueError:
        pass
    raise CitesqlError(f"{place}, column as_written, was changed. Undo that, or empty the cell.")
