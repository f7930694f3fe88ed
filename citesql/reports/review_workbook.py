"""The review as an Excel workbook."""

from pathlib import Path
from typing import Any

import pyarrow as pa
from openpyxl import Workbook
from openpyxl.cell import WriteOnlyCell
from openpyxl.cell.cell import ILLEGAL_CHARACTERS_RE
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter
from openpyxl.worksheet.datavalidation import DataValidation

from citesql.errors import CitesqlError

MOST_ROWS = 1_048_575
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
    workbook = Workbook(write_only=True)
    sheet = workbook.create_sheet("Review")
    letters = {name: get_column_letter(place) for place, name in enumerate(rows.column_names, 1)}
    for name, letter in letters.items():
        sheet.column_dimensions[letter].width = WIDTHS.get(name, OTHER_WIDTH)
    sheet.freeze_panes = "A2"
    sheet.auto_filter.ref = f"A1:{get_column_letter(len(letters))}{len(rows) + 1}"
    choices = DataValidation(type="list", formula1='"yes,no"')
    choices.add(f"{letters['keep']}2:{letters['keep']}{len(rows) + 1}")
    sheet.data_validations.append(choices)

    headings = [WriteOnlyCell(sheet, name) for name in letters]
    for heading in headings:
        heading.font = Font(bold=True)
    sheet.append(headings)
    for batch in rows.to_batches(10_000):
        for row in batch.to_pylist():
            sheet.append([_cell(sheet, name, value) for name, value in row.items()])
    workbook.save(path)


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
