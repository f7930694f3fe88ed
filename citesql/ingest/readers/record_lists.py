"""Reading a list of records in any of the layouts: each paper with its total, and no history."""

import datetime
import re
from collections import Counter, defaultdict
from functools import partial
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from citesql.errors import CitesqlError
from citesql.ingest.readers import export_dates, exports, record_papers, record_rows, values
from citesql.ingest.readers.cells import Cells
from citesql.ingest.readers.columns import key_of
from citesql.ingest.readers.data_rows import DataRows
from citesql.ingest.readers.grid import Batch, Grid, Row
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.readers.record_layouts import LAYOUTS, R_SCHOLAR, Layout
from citesql.ingest.readers.record_papers import Records
from citesql.ingest.readers.source import Source

NEEDED = {"title": "titles", "year": "years of publication", "total": "citation counts"}
EXPORTED_ON = re.compile(r"Exported on (\w+\.? \d\d?, ?\d{4}|\d{4}-\d\d-\d\d)")
# Rows that were exported further apart than this were pasted together from several files.
ONE_EXPORT = datetime.timedelta(days=31)


def read(grid: Grid, options: ReadOptions) -> list[Source] | None:
    for header in grid.head:
        keys = set(map(key_of, header.cells))
        for layout in LAYOUTS:
            if layout.fits(keys):
                is_plain = _is_plain_table(header, layout, options)
                return None if is_plain else read_as(layout, grid, header, options)
    return None


def _is_plain_table(header: Row, layout: Layout, options: ReadOptions) -> bool:
    """The user has added ids or yearly counts. And one R profile of nobody's keeps its pubids as ids."""
    if "paperid" in map(key_of, header.cells) or len(exports.year_columns(header.cells)) > 1:
        return True
    return layout is R_SCHOLAR and not (
        options.scholar or "profile" in layout.positions(header.cells)
    )


def read_as(layout: Layout, grid: Grid, header: Row, options: ReadOptions) -> list[Source]:
    """A source for each profile in the list, and for each export that it was put together from."""
    positions = layout.positions(header.cells)
    for name, lacking in NEEDED.items():
        if name not in positions:
            raise _refusal(layout, grid, lacking)
    batches = partial(record_rows.batches, grid, header, layout)
    body = DataRows(grid, header.cells, batches, positions["title"][0], positions["year"][0])
    records = _records(body, positions)
    if not len(records.lines):
        return [Source(layout.name, grid.sheet, provider=layout.provider, is_export=True)]
    if not (layout.is_blank_zero or any(records.texts("total"))):
        raise _refusal(layout, grid, NEEDED["total"])

    profiles, dates = _profiles(records), _dates(records, header, options)
    is_shared = len(set(profiles)) > 1
    exports.refuse_one_owner_for_many(grid.name, len(set(profiles)), options)
    providers = list(map(layout.provider_of, filter(None, records.texts("origin"))))
    provider = Counter(providers or [layout.provider]).most_common(1)[0][0]
    sources: list[Source] = []
    for (profile, month), rows in _parts(profiles, dates).items():
        source = Source(
            layout.name,
            " ".join(filter(None, (grid.sheet, profile if is_shared else None, month))) or None,
            provider=provider,
            is_export=True,
            owner=profile if is_shared else options.scholar or profile,
            named_owner=profile,
            is_full_batch=len(rows) in layout.batch_sizes,
        )
        source.date(max(filter(None, (dates[row] for row in rows)), default=None))
        notes = [] if sources else body.notes
        source.rows = chain(record_papers.read(source, layout, records.take(rows)), notes)
        sources.append(source)
    return sources


def _refusal(layout: Layout, grid: Grid, lacking: str) -> CitesqlError:
    return CitesqlError(
        f"{grid.name} is an export from {layout.vendor} with no {lacking}. {layout.cure}."
    )


def _records(body: DataRows, positions: dict[str, list[int]]) -> Records:
    """Only the fields that are used are kept: abstracts and references are most of a file."""
    lines = [np.empty(0, np.int32)]
    fields = {name: [pa.array([], pa.string())] for name in positions}
    for cells in body:
        lines.append(cells.lines)
        for name, columns in positions.items():
            fields[name].append(pc.coalesce(*map(cells.label, columns)))
    batch = Batch(np.concatenate(lines), list(map(pa.concat_arrays, fields.values())))
    header = [body.header[columns[0]] for columns in positions.values()]
    return Records(Cells(body.grid, header, batch), list(positions))


def _profiles(records: Records) -> list[str | None]:
    """Whose each row is. A column that only numbers the rows says nothing."""
    profiles = records.texts("profile")
    is_numbering = len(set(profiles)) == len(profiles) and all(
        values.is_figure(profile or "") for profile in profiles
    )
    if is_numbering or not any(profiles):
        return [None] * len(profiles)
    return list(records.cells.ids(records.column("profile")).to_pylist())


def _dates(records: Records, header: Row, options: ReadOptions) -> list[datetime.date | None]:
    grid, texts = records.cells.grid, records.texts("exported")
    above = " ".join(",".join(row.cells) for row in grid.head if row.line < header.line)
    if stated := EXPORTED_ON.search(above):
        texts = [stated[1]] * len(texts)
    dates = {text: export_dates.in_file(text, grid.name, options) for text in set(texts) if text}
    return [dates.get(text or "") for text in texts]


def _parts(
    profiles: list[str | None], dates: list[datetime.date | None]
) -> dict[tuple[str | None, str | None], list[int]]:
    known = set(filter(None, dates))
    is_pasted = bool(known) and max(known) - min(known) > ONE_EXPORT
    parts = defaultdict(list)
    for row, (profile, date) in enumerate(zip(profiles, dates, strict=True)):
        parts[profile, f"{date:%Y-%m}" if is_pasted and date else None].append(row)
    return parts
