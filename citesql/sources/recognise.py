"""Choosing the reader for an input, by its content."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import chain

import pyarrow as pa

from citesql.errors import CitesqlError, first_line
from citesql.sources import delimited, json_records, plain, typed_tables, workbooks
from citesql.sources.columns import interpret
from citesql.sources.grid import Grid
from citesql.sources.inputs import Frame, Input
from citesql.sources.options import ReadOptions
from citesql.sources.source import NotATable, Source, note


def sources_in(item: Input, options: ReadOptions) -> list[Source]:
    """The tables in an input. A workbook's other sheets are noted and passed over."""
    sources, unread = [], {}
    for grid in _grids(item, options):
        try:
            sources.append(plain.read(grid, options))
        except NotATable as reason:
            unread[grid.sheet] = reason
    if not sources:
        raise next(iter(unread.values()), NotATable("is empty."))
    notes = [note("sheet not used", str(sheet), f"it {reason}") for sheet, reason in unread.items()]
    sources[0].rows = chain(notes, sources[0].rows)
    return sources


@contextmanager
def naming_damage(item: Input) -> Iterator[None]:
    """Turn what the libraries raise on a broken or unreadable file into a sentence."""
    try:
        yield
    except (OSError, EOFError, UnicodeError, zlib.error, pa.ArrowException) as error:
        raise CitesqlError(f"{item.name} cannot be read: {first_line(error)}.") from error


def _grids(item: Input, options: ReadOptions) -> list[Grid]:
    if isinstance(item, Frame):
        return [typed_tables.frame_grid(item)]
    item.stated_encoding = options.encoding
    with item.open() as stream:
        signature = stream.read(4)
    if signature == typed_tables.PARQUET_SIGNATURE:
        return [typed_tables.parquet_grid(item)]
    if signature in workbooks.SIGNATURES:
        return workbooks.read_grids(item)
    if json_records.is_json(item):
        return [json_records.read_grid(item)]
    return [delimited.read_grid(item, lambda cells: len(interpret(cells, options).known))]
