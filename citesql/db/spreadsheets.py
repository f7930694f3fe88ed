"""Saving rows as an Excel workbook, in which text stays text and numbers stay numbers."""

import math
import re
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from datetime import date, datetime
from decimal import Decimal
from pathlib import Path
from typing import Any, TypeVar

from duckdb import DuckDBPyRelation
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from citesql import messages
from citesql.errors import CitesqlError

Row = TypeVar("Row")

# Excel's own limits. It keeps 15 digits, and no date before March 1900 is safe.
MOST_ROWS, LONGEST_TEXT, LARGEST_WHOLE, FIRST_YEAR = 1_048_575, 32_767, 10**15, 1901
WIDEST, MEASURED_ROWS = 60, 200
ROWS_A_MESSAGE = 5000
NATIVE = re.compile(r"BOOLEAN|U?\w*INT(EGER)?|FLOAT|DOUBLE|DECIMAL\(\d+,\d+\)|DATE|TIMESTAMP")
# The format writes a control character as _x001B_, so text of that shape needs escaping too.
NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")


def save(rows: DuckDBPyRelation, path: Path) -> None:
    columns = (
        f"#{place}" if NATIVE.fullmatch(str(type_)) else f"cast(#{place} as varchar)"
        for place, type_ in enumerate(rows.types, 1)
    )
    held = rows.project(", ".join(columns)).limit(MOST_ROWS + 1).materialize()
    _refuse_losses(held)
    names, first = rows.columns, held.limit(MEASURED_ROWS).fetchall()
    widths = {name: _width(name, [row[place] for row in first]) for place, name in enumerate(names)}
    with new_sheet(path, "Rows", widths, len(held)) as sheet:
        for row in with_progress(held.iter_rows(), len(held)):
            sheet.append(
                [
                    None if value is None else _cell(sheet, name, value)
                    for name, value in zip(names, row, strict=True)
                ]
            )


@contextmanager
def new_sheet(path: Path, title: str, widths: Mapping[str, int], rows: int) -> Iterator[Any]:
    """A workbook's only sheet, headed by the names in `widths`. Append the rows; leaving saves it."""
    book = Workbook(write_only=True)
    sheet = book.create_sheet(title)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(widths))}{rows + 1}"
    for place, width in enumerate(widths.values(), 1):
        sheet.column_dimensions[get_column_letter(place)].width = width
    headings = [_cell(sheet, name, name) for name in widths]
    for heading in headings:
        heading.font = Font(bold=True)
    sheet.append(headings)
    yield sheet
    book.save(path)


def with_progress(rows: Iterable[Row], total: int) -> Iterator[Row]:
    """The same rows, with a count now and then, since a full sheet takes minutes to write."""
    for number, row in enumerate(rows, 1):
        if number % ROWS_A_MESSAGE == 0:
            messages.detail(f"Writing row {number:,} of {total:,}")
        yield row


def _refuse_losses(rows: DuckDBPyRelation) -> None:
    if len(rows) > MOST_ROWS:
        raise CitesqlError(
            f"A sheet holds at most {MOST_ROWS:,} rows. Select fewer, or use --format csv or parquet."
        )
    if any(
        isinstance(value, str) and len(_escaped(value)) > LONGEST_TEXT
        for row in rows.iter_rows()
        for value in row
    ):
        raise CitesqlError(
            f"A cell holds at most {LONGEST_TEXT:,} characters. Use --format csv or parquet."
        )


def _width(name: str, values: list[Any]) -> int:
    texts = (f"{value:,.4f}" if isinstance(value, float) else str(value) for value in values)
    return min(max(map(len, [name, *texts])) + 4, WIDEST)


def _cell(sheet: Any, column: str, value: Any) -> Any:
    if (number_format := _number_format(column, value)) is None:
        cell = WriteOnlyCell(sheet, _escaped(str(value)))
        cell.data_type = "s"  # Otherwise text that begins with = would be a formula.
    else:
        cell = WriteOnlyCell(sheet, value)
    cell.number_format = number_format or "@"
    return cell


def _number_format(column: str, value: Any) -> str | None:
    """None for text, and for whatever Excel would change if it were not text."""
    if isinstance(value, bool):
        return "General"
    if isinstance(value, int):
        is_count = column.endswith(("papers", "citations", "peers", "scholars", "rows"))
        return None if abs(value) >= LARGEST_WHOLE else "#,##0" if is_count else "0"
    if isinstance(value, float | Decimal) and math.isfinite(value):
        return "0.0E+00" if 0 < math.fabs(value) < 1e-4 else "#,##0.0000"
    if isinstance(value, date) and value.year >= FIRST_YEAR:
        return "yyyy-mm-dd hh:mm:ss" if isinstance(value, datetime) else "yyyy-mm-dd"
    return None


def _escaped(text: str) -> str:
    return NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", text)
