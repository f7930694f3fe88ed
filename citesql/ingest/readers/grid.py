"""A table of cells before anyone knows what its columns mean, whatever file it came from."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from citesql.errors import CitesqlError

BATCH_CELLS = 600_000
# The line on which a record begins, and its fields.
Record = tuple[int, dict[str, str]]


class Row(NamedTuple):
    line: int
    cells: Sequence[str]


class Batch(NamedTuple):
    lines: NDArray[np.int32]
    columns: list[pa.Array]
    # The lines that start with # and were left out, though they have several cells as data does.
    comments: Sequence[int] = ()


@dataclass
class Grid:
    # The file and sheet, for messages.
    name: str
    # The first rows that are not empty. For a typed table, only its column names, as line 0.
    head: list[Row]
    # Given a line and a number of columns, the rows after that line.
    body: Callable[[int, int], Iterator[Batch]]
    sheet: str | None = None
    # Whether 1,234 can only be a thousand and more.
    comma_groups_digits: bool = False
    row_word: str = "line"
    # The same as `body`, for vendors' text that leaves the quotes in a title unescaped.
    forgiving_body: Callable[[int, int], Iterator[Batch]] | None = None
    # For text, the rows after a line whatever their width, and whether tab-delimited cells are quoted.
    text_rows: Callable[[int, bool], Iterator[Row]] | None = None
    # On Spark, `body` gives only one task's share of the rows, and only once.
    is_part: bool = False


def of_records(name: str, records: Sequence[Record]) -> Grid:
    """Every key of any record is a column."""
    keys = list(dict.fromkeys(key for _, fields in records for key in fields))

    def body(_after_line: int, width: int) -> Iterator[Batch]:
        rows = (Row(line, [fields.get(key, "") for key in keys]) for line, fields in records)
        return batches_of(rows, width, name)

    return Grid(name, [Row(0, keys)], body)


def batches_of(rows: Iterable[Row], width: int, name: str) -> Iterator[Batch]:
    """Rows of text as columns. A row of another width is refused, since its cells may have shifted."""
    remaining = iter(rows)
    while chunk := list(islice(remaining, BATCH_CELLS // width + 1)):
        regular, comments = [], []
        for row in chunk:
            if len(row.cells) == width or _is_padded(row, width, name):
                regular.append(row)
            elif (
                row.cells and row.cells[0].lstrip().startswith("#") and filled_width(row.cells) > 1
            ):
                comments.append(row.line)
        lines, cells = zip(*regular, strict=True) if regular else ((), ())
        columns = islice(zip(*cells, strict=False), width) if regular else [()] * width
        yield Batch(
            np.array(lines, np.int32),
            [pa.array(column, pa.string()) for column in columns],
            comments,
        )


def filled_width(cells: Sequence[str]) -> int:
    return next((width for width in range(len(cells), 0, -1) if cells[width - 1].strip()), 0)


def _is_padded(row: Row, width: int, name: str) -> bool:
    """True for a row with empty cells to spare, and False for a blank, ruled or comment line."""
    text = "".join(row.cells).strip()
    is_padded = len(row.cells) > width >= filled_width(row.cells)
    if text.startswith("#"):
        return is_padded and filled_width(row.cells) > 1
    if not text.strip("-=_"):
        return False
    if is_padded:
        return True
    cure = (
        "Put quotes around a value that holds the separator"
        if len(row.cells) > width
        else "Complete or delete the row"
    )
    raise CitesqlError(
        f"{name}, line {row.line}: the header has {width} columns, but this row has "
        f"{len(row.cells)}. {cure}."
    )
