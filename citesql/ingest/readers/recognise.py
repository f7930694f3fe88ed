"""Choosing the reader for an input, by its content. The rarer ones are imported when needed."""

import re
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from itertools import chain

import pyarrow as pa

from citesql import limits
from citesql.errors import CitesqlError, first_line
from citesql.ingest.readers import (
    delimited,
    export_dates,
    openalex_deletions,
    plain,
    record_lists,
    record_texts,
    scopus,
    unusable,
    web_of_science,
    workbooks,
)
from citesql.ingest.readers.columns import count_known
from citesql.ingest.readers.grid import Grid
from citesql.ingest.readers.inputs import File, Frame, Input
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.readers.source import NotATable, Source, note

JSON_OPENING = re.compile(r'\s*(\{\s*["}]|\[\s*[{\]])')


def sources_in(item: Input, options: ReadOptions) -> list[Source]:
    return [export_dates.apply(source, item.name, options) for source in _read(item, options)]


def _read(item: Input, options: ReadOptions) -> list[Source]:
    if isinstance(item, Frame):
        from citesql.ingest.readers import typed_tables

        return _read_grids([typed_tables.frame_grid(item)], options)
    item.stated_encoding = options.encoding
    if item.is_workbook:
        return _read_grids(workbooks.read_grids(item), options)
    if item.is_parquet:
        return _read_parquet(item, options)
    if JSON_OPENING.match(item.opening(4096)):
        return _read_json(item, options)
    if records := record_texts.read(item, options):
        return records
    unusable.refuse_text(item)
    return _read_grids([delimited.read_grid(item, partial(count_known, options=options))], options)


@contextmanager
def naming_damage(item: Input) -> Iterator[None]:
    """Turn what readers and libraries raise on a broken or unreadable file into a sentence."""
    try:
        yield
    except NotATable as reason:
        raise CitesqlError(f"{item.name} {reason}") from None
    except (OSError, EOFError, UnicodeError, zlib.error, pa.ArrowException) as error:
        raise CitesqlError(f"{item.name} cannot be read: {first_line(error)}.") from error


def _read_parquet(file: File, options: ReadOptions) -> list[Source]:
    from citesql.ingest.readers import openalex, parquet

    grid = parquet.read_grid(file)
    if openalex.has_keys(set(grid.head[0].cells)):
        return [openalex.read(file, parquet.records(file, openalex.FIELDS), options)]
    return _read_grids([grid], options)


def _read_json(file: File, options: ReadOptions) -> list[Source]:
    from citesql.ingest.readers import google_scholar, json_records, openalex, semantic_scholar

    keys = json_records.first_keys(file)
    if google_scholar.has_keys(keys):
        return google_scholar.read(file, options)
    if not (options.table or options.renames) and semantic_scholar.has_keys(file, keys):
        return semantic_scholar.read(file, options)
    unusable.refuse_json(file, keys)
    if openalex.has_keys(keys):
        return [openalex.read(file, json_records.records(file), options)]
    return _read_grids([json_records.read_grid(file)], options)


def _read_grids(grids: list[Grid], options: ReadOptions) -> list[Source]:
    """A workbook's sheets that hold no table are noted and passed over."""
    sources: list[Source] = []
    unread = {}
    for grid in grids:
        try:
            sources += _read_grid(grid, options)
        except NotATable as reason:
            unread[grid.sheet] = reason
    if not sources:
        raise next(iter(unread.values()), NotATable("is empty."))
    notes = [note("sheet not used", str(sheet), f"it {reason}") for sheet, reason in unread.items()]
    sources[0].rows = chain(notes, sources[0].rows)
    return sources


def _read_grid(grid: Grid, options: ReadOptions) -> list[Source]:
    if any(len(row.cells) > limits.COLUMNS for row in grid.head):
        raise NotATable(f"is over the limit of {limits.COLUMNS:,} columns.")
    if not (options.table or options.renames or options.header):
        if export := web_of_science.read(grid, options) or scopus.read(grid, options):
            return [export]
        if records := record_lists.read(grid, options):
            return records
        if deletions := openalex_deletions.read(grid):
            return [deletions]
        unusable.refuse_grid(grid)
    return [plain.read(grid, options)]
