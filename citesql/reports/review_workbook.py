"""The review as an Excel workbook."""

from pathlib import Path
from typing import Any

import pyarrow as pa
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from citesql.db.spreadsheets import MOST_ROWS, new_sheet, with_progress
from citesql.errors import CitesqlError

WIDTHS = {"scholar_id": 16, "title": 60, "year": 8, "doubt": 45, "keep": 8}
OTHER_WIDTH = 30
EDITED = ("year", "keep", "reason")
WRAPPED = ("title", "doubt")
YELLOW = PatternFill("solid", fgColor="FFF8DC")
WRAPPING = Alignment(wrap_text=True)


def save(rows: pa.Table, path: Path) -> None:
    if len(rows) > MOST_ROWS:
        raise CitesqlError(
            f"A workbook cannot hold {len(rows):,} papers. Choose some records with --scholar."
        )
    widths = {name: WIDTHS.get(name, OTHER_WIDTH) for name in rows.column_names}
    keep = get_column_letter(rows.column_names.index("keep") + 1)
    choices = DataValidation(type="list", formula1='"yes,no"')
    choices.add(f"{keep}2:{keep}{len(rows) + 1}")
    papers = (row for batch in rows.to_batches(10_000) for row in batch.to_pylist())
    with new_sheet(path, "Review", widths, len(rows)) as sheet:
        sheet.data_validations.append(choices)
        for row in with_progress(papers, len(rows)):
            sheet.append([_cell(sheet, name, value) for name, value in row.items()])


def _cell(sheet: Any, column: str, value: str | int | None) -> Any:
    if isinstance(value, str):
        cell = WriteOnlyCell(sheet, ILLEGAL_CHARACTERS_RE.sub(" ", value))
        cell.data_type = "s"  # Or a title that begins with = would be a formula.
    else:
        cell = WriteOnlyCell(sheet, value)
    if column != "year":
        cell.number_format = "@"
    if column in EDITED:
        cell.fill = YELLOW
    if column in WRAPPED:
        cell.alignment = WRAPPING
    return cell
