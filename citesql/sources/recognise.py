"""Choosing the reader for an input, by its content."""

import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain

import pyarrow as pa

from citesql import limits
from citesql.errors import CitesqlError, first_line
from citesql.sources import (
    delimited,
    google_scholar,
    json_records,
    openalex,
    plain,
    scopus,
    typed_tables,
    unusable,
    web_of_science,
    workbooks,
)
from citesql.sources.columns import count_known
from citesql.sources.grid import Grid
from citesql.sources.inputs import Frame, Input
from citesql.sources.options import ReadOptions
from citesql.sources.source import NotATable, Source, note


def sources_in(item: Input, options: ReadOptions) -> list[Source]:
    if isinstance(item, Frame):
        return _read_grids([typed_tables.frame_grid(item)], options)
    item.stated_encoding = options.encoding
    with item.open() as stream:
        signature = stream.read(4)
    if signature in workbooks.SIGNATURES:
        return _read_grids(workbooks.read_grids(item), options)
    if signature == typed_tables.PARQUET_SIGNATURE:
        grid = typed_tables.parquet_grid(item)
        if openalex.has_keys(set(grid.head[0].cells)):
            return [
                openalex.read(item, typed_tables.parquet_records(item, openalex.FIELDS), options)
            ]
        return _read_grids([grid], options)
    if not json_records.is_json(item):
        return _read_grids(
            [delimited.read_grid(item, partial(count_known, options=options))], options
        )
    keys = json_records.first_keys(item)
    if google_scholar.has_keys(keys):
        return google_scholar.read(item, options)
    unusable.refuse_json(item, keys)
    if openalex.has_keys(keys):
        return [openalex.read(item, json_records.records(item), options)]
    return _read_grids([json_records.read_grid(item)], options)


@contextmanager
def naming_damage(item: Input) -> Iterator[None]:
    """Turn what the libraries raise on a broken or unreadable file into a sentence."""
    try:
        yield
    except (OSError, EOFError, UnicodeError, zlib.error, pa.ArrowException) as error:
        raise CitesqlError(f"{item.name} cannot be read: {first_line(error)}.") from error


def _read_grids(grids: list[Grid], options: ReadOptions) -> list[Source]:
    """A workbook's sheets that hold no table are noted and passed over."""
    sources, unread = [], {}
    for grid in grids:
        try:
            sources.append(_read_grid(grid, options))
        except NotATable as reason:
            unread[grid.sheet] = reason
    if not sources:
        raise next(iter(unread.values()), NotATable("is empty."))
    notes = [note("sheet not used", str(sheet), f"it {reason}") for sheet, reason in unread.items()]
    sources[0].rows = chain(notes, sources[0].rows)
    return sources


def _read_grid(grid: Grid, options: ReadOptions) -> Source:
    if any(len(row.cells) > limits.COLUMNS for row in grid.head):
        raise NotATable(f"is over the limit of {limits.COLUMNS:,} columns.")
    if not (options.table or options.renames or options.header):
        if export := web_of_science.read(grid, options) or scopus.read(grid, options):
            return export
        unusable.refuse_grid(grid)
    return plain.read(grid, options)
