"""Excel and OpenDocument workbooks: a grid for each sheet."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook

from citesql import limits
from citesql.ingest.readers.grid import Batch, Grid, Row, batches_of
from citesql.ingest.readers.inputs import File
from citesql.ingest.readers.source import NotATable
from citesql.ingest.readers.values import as_text
from citesql.places import place


def read_grids(file: File) -> list[Grid]:
    try:
        with file.open() as stream:
            workbook = CalamineWorkbook.from_filelike(stream)
        sheets = [
            workbook.get_sheet_by_name(name, load_merged_cells=False)
            for name in workbook.sheet_names
        ]
    except CalamineError as error:
        raise NotATable(
            f"is not a workbook that can be read ({error}). "
            "Unpack a zip archive, and clear cells far from the table."
        ) from error
    grids = []
    for sheet in sheets:
        if head := list(islice(_rows(sheet), 2 * limits.ROWS_ABOVE_HEADER)):
            label = sheet.name if len(sheets) > 1 else None
            name = place(file.path, label)
            grids.append(Grid(name, head, partial(_body, sheet, name), label))
    return grids


def _rows(sheet: CalamineSheet) -> Iterator[Row]:
    if sheet.start is None:
        return
    for line, values in enumerate(sheet.iter_rows(), 1):
        cells = [as_text(value) for value in values[: limits.COLUMNS]]
        if any(cells):
            yield Row(line, cells)


def _body(sheet: CalamineSheet, name: str, after_line: int, width: int) -> Iterator[Batch]:
    # Cells cannot shift in a sheet, so those beside the table are just somebody's remarks.
    rows = (Row(line, cells[:width]) for line, cells in _rows(sheet) if line > after_line)
    return batches_of(rows, width, name)
