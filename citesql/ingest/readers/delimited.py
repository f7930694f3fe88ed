"""CSV and its relatives: any of the usual separators, with anything above the header."""

import contextlib
import csv
import re
from collections import Counter
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import cache, partial
from itertools import islice

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from citesql import limits
from citesql.errors import CitesqlError
from citesql.ingest.readers.grid import Batch, Grid, Row, batches_of
from citesql.ingest.readers.inputs import File
from citesql.ingest.readers.read_ahead import read_ahead

SEPARATORS = ",\t;|"
BLOCK_BYTES = 4 << 20


def read_grid(file: File, known_columns: Callable[[Sequence[str]], int]) -> Grid:
    """Split at the separator that shows the most known column names, else the most even rows."""
    csv.field_size_limit(max(csv.field_size_limit(), limits.LINE_CHARACTERS))
    lines = list(islice(file.lines(limits.LINE_CHARACTERS), 2 * limits.ROWS_ABOVE_HEADER))

    @cache
    def head(separator: str) -> list[Row]:
        reader = csv.reader(lines, delimiter=separator, skipinitialspace=True)
        rows = []
        with contextlib.suppress(csv.Error):  # Reading the body will name the line.
            for cells in reader:
                rows.append(Row(reader.line_num, cells[: limits.COLUMNS + 1]))
        return [row for row in rows if any(map(str.strip, row.cells))]

    def fit(separator: str) -> tuple[int, int]:
        rows = [row.cells for row in head(separator)]
        widths = Counter(len(cells) for cells in rows if len(cells) > 1)
        return max(map(known_columns, rows), default=0), max(widths.values(), default=0)

    separator = max(SEPARATORS, key=fit)
    body = partial(_body, file, separator)
    return Grid(
        file.name,
        head(separator),
        body,
        comma_groups_digits=separator == ",",
        forgiving_body=partial(_forgiving_body, file, separator),
        text_rows=partial(_text_rows, file, separator),
    )


def _text_rows(file: File, separator: str, after_line: int, is_quoted: bool) -> Iterator[Row]:
    if is_quoted or separator != "\t":
        yield from _rows(file, separator, after_line)
        return
    for number, line in _numbered_lines(file, after_line):
        yield Row(number, list(map(_unquoted, line.rstrip("\r\n").split(separator))))


def _numbered_lines(file: File, after_line: int) -> Iterator[tuple[int, str]]:
    return islice(enumerate(file.lines(limits.LINE_CHARACTERS), 1), after_line, None)


def _unquoted(cell: str) -> str:
    """A spreadsheet that saved the file again put quotes around some cells."""
    is_wrapped = (
        cell.startswith('"') and cell.endswith('"') and '"' not in cell[1:-1].replace('""', "")
    )
    return cell[1:-1].replace('""', '"') if is_wrapped else cell


def _body(file: File, separator: str, after_line: int, width: int) -> Iterator[Batch]:
    stopped_after = yield from _plain_blocks(file, separator, after_line, width)
    if stopped_after is not None:
        yield from batches_of(_rows(file, separator, stopped_after), width, file.name)


def _plain_blocks(
    file: File, separator: str, line: int, width: int
) -> Generator[Batch, None, int | None]:
    """Read with Arrow while each line is one whole row. Returns the line where that ends, if it does.

    Arrow is ten times as fast as `csv`, but cannot name a line and forgives a quote left open.
    """
    names = [str(number) for number in range(width)]
    try:
        with file.open_arrow() as stream:
            blocks = pa.csv.open_csv(
                stream,
                pa.csv.ReadOptions(
                    use_threads=False,
                    block_size=BLOCK_BYTES,
                    skip_rows=line,
                    column_names=names,
                    encoding=file.encoding,
                ),
                pa.csv.ParseOptions(delimiter=separator, ignore_empty_lines=False),
                pa.csv.ConvertOptions(
                    column_types=dict.fromkeys(names, pa.string()), check_utf8=False
                ),
            )
            for block in read_ahead(blocks):
                if not all(map(_is_sound, block.columns)):
                    return line
                yield Batch(
                    np.arange(line + 1, line + 1 + len(block), dtype=np.int32), block.columns
                )
                line += len(block)
    except pa.ArrowInvalid:
        return line
    return None


def _is_sound(column: pa.Array) -> bool:
    """Whether `csv` would read the same cells. Raises ArrowInvalid if they are not UTF-8."""
    text = column.buffers()[2].to_pybytes()
    if not text.isascii():
        column.validate(full=True)
    if b"\n" in text or b"\r" in text:
        return False
    return not (b'"' in text and pc.any(pc.starts_with(column, ' "')).as_py())


def _rows(file: File, separator: str, after_line: int) -> Iterator[Row]:
    lines = islice(file.lines(limits.LINE_CHARACTERS), after_line, None)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    start = after_line + 1
    try:
        for cells in reader:
            yield Row(start, cells)
            start = after_line + reader.line_num + 1
    except csv.Error as error:
        raise CitesqlError(
            f"{file.name}, line {start}: a quoted value is not closed properly ({error}). "
            "Double each quote inside a quoted value."
        ) from error


def _forgiving_body(file: File, separator: str, after_line: int, width: int) -> Iterator[Batch]:
    """A row a line, in which a quote ends a value only just before the next value."""
    mark = re.escape(separator)
    value = re.compile(rf'{mark}(?:"(.*?)"(?=$|{mark}(?! ?[^\W\d]))|([^{mark}]*))')

    def rows() -> Iterator[Row]:
        for number, line in _numbered_lines(file, after_line):
            try:
                (cells,) = csv.reader([line], delimiter=separator, strict=True)
            except csv.Error:
                cells = []
            if len(cells) != width:
                found = value.findall(separator + line.rstrip())
                cells = [quoted or bare for quoted, bare in found]
            yield Row(number, cells)

    return batches_of(rows(), width, file.name)
