"""OpenAlex works: API pages, single works, arrays, JSON Lines and snapshot parts."""

import datetime
import json
from collections.abc import Iterable, Iterator
from functools import partial

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from citesql.errors import CitesqlError
from citesql.ingest.readers import exports, json_records
from citesql.ingest.readers.cells import Cells
from citesql.ingest.readers.counts import histories, remainder
from citesql.ingest.readers.inputs import File
from citesql.ingest.readers.json_parser import Parser
from citesql.ingest.readers.openalex_authors import PLACEHOLDERS, Authors
from citesql.ingest.readers.openalex_references import References
from citesql.ingest.readers.openalex_years import FIRST_COUNTED_YEAR, Span
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.readers.source import Rows, Source
from citesql.udfs.lists import owners, to_numpy

NAMED = {"display_name": "varchar"}
FIELDS = {
    "id": "varchar",
    "doi": "varchar",
    "title": "varchar",
    "display_name": "varchar",
    "publication_year": "varchar",
    "type": "varchar",
    "cited_by_count": "varchar",
    "counts_by_year": [{"year": "varchar", "cited_by_count": "varchar"}],
    "authorships": [{"author": {"id": "varchar", "orcid": "varchar", **NAMED}}],
    "authors_count": "integer",
    "is_authors_truncated": "boolean",
    "primary_location": {"source": NAMED},
    "host_venue": NAMED,
    "primary_topic": {"field": NAMED},
    "is_retracted": "boolean",
    "is_paratext": "boolean",
    "is_xpac": "boolean",
    "updated_date": "varchar",
}
DETAILS = ("title", "venue", "field", "type", "doi", "author_count", "is_retracted")
WORK_OR_PAGE = json.dumps(FIELDS | {"meta": {"count": "bigint"}, "results": ["boolean"]})


def has_keys(keys: set[str]) -> bool:
    is_work = "id" in keys and bool(keys & {"counts_by_year", "authorships", "referenced_works"})
    return is_work or {"meta", "results"} <= keys


def read(file: File, records: Iterable[pa.Table], options: ReadOptions) -> Source:
    source = Source(
        "OpenAlex snapshot" if file.is_snapshot_part else "OpenAlex",
        first_year=None if options.from_references else FIRST_COUNTED_YEAR,
        provider="OpenAlex",
        is_export=True,
    )
    authors = Authors(source, options.scholar)
    source.rows = _rows(source, file.name, records, authors, options.from_references)
    return source


def read_fetched(
    name: str,
    works: Iterable[object],
    owner: str | None,
    day: datetime.date,
    first_year: int | None,
) -> Source:
    """Works whose `counts_by_year` starts at `first_year` or, without one, at their first citation."""
    source = Source(
        "OpenAlex",
        first_year=first_year,
        last_year=day.year,
        provider="OpenAlex",
        is_export=True,
        export_year=day.year,
        exported_on=day,
        owner=owner,
    )
    records = [json_records.batch_of([json.dumps(work) for work in works])]
    source.rows = _rows(source, name, records, None if owner else Authors(source, None))
    return source


def ranked_types(types: Iterable[str | None]) -> set[str | None]:
    """Those of these types of work that are not set aside."""
    records = [json.dumps({"id": "W1", "type": type_}) for type_ in {*types, None}]
    with Parser("OpenAlex") as parser:
        (works,) = _works(Source("OpenAlex"), parser, [json_records.batch_of(records)])
    return set(works.filter(works["minor_kind"].is_null())["type"].to_pylist())


def _rows(
    source: Source,
    name: str,
    records: Iterable[pa.Table],
    authors: Authors | None,
    from_references: bool = False,
) -> Iterator[Rows]:
    span, references = Span(), References()
    with Parser(name) as parser:
        for works in _works(source, parser, records):
            paper = _cells(name, works, "id", "publication_year", "cited_by_count")
            ids = paper.ids(0)
            published = yield from exports.years(paper, 1)
            # With totals and no yearly counts, a snapshot would pass for a list of totals only.
            totals = pa.nulls(len(ids), pa.int32()) if from_references else paper.counts(2)
            yield from _papers(source, works, ids, published, totals)
            span.add_works(published, works["updated"])
            if from_references:
                cited = parser.select("openalex.references")[0]
                # A work that is set aside still cites, and cannot be looked up for its year.
                years = pc.if_else(works["minor_kind"].combine_chunks().is_valid(), published, None)
                yield from references.add(paper.lines, ids, years, cited)
            else:
                yield from _histories(source, name, works, paper, published, span)
            if authors:
                parser.con.register("works", works.select(["line", "id", "authorships"]))
                listed = parser.select("openalex.authors", placeholders=sorted(PLACEHOLDERS))
                yield from authors.add(works, listed)
    if source.row_count and not (span.has_counts or from_references):
        raise CitesqlError(
            f"{name} has no yearly citation counts. Download the works with counts_by_year among "
            "the selected fields, or use `citesql fetch openalex`."
        )
    if authors:
        yield from authors.finish()
    if source.export_year is None:
        source.export_year = span.export_year()
        if not from_references:
            span.settle(source)


def _works(source: Source, parser: Parser, records: Iterable[pa.Table]) -> Iterator[pa.Table]:
    """Batches with one row per work, whose `line` is its number in the file."""
    select_works = partial(
        parser.select, "openalex.works", shape=WORK_OR_PAGE, placeholders=sorted(PLACEHOLDERS)
    )
    for _ in parser.each(records):
        works = select_works()
        if works["id"].null_count:
            parser.refuse_malformed()
        stated_rows = pc.max(works["stated_rows"]).as_py()
        if pc.any(works["is_page"]).as_py():
            parser.con.register("records", parser.select("openalex.works_of_pages"))
            works = select_works()
        if len(works):
            source.stated_rows = source.stated_rows or stated_rows
            lines = source.row_count + 1 + np.arange(len(works), dtype=np.int32)
            yield works.append_column("line", [lines])


def _papers(
    source: Source, works: pa.Table, ids: pa.Array, published: pa.Array, totals: pa.Array
) -> Iterator[Rows]:
    listing = {
        "year": published,
        "locator": ids,
        "stated_citations": totals,
        "updated": works["updated"],
        "minor_kind": works["minor_kind"],
    }
    details = {detail: works[detail].combine_chunks() for detail in DETAILS}
    return exports.papers(source, works["line"].to_numpy(), ids, listing, details)


def _histories(
    source: Source, name: str, works: pa.Table, paper: Cells, published: pa.Array, span: Span
) -> Iterator[Rows]:
    yearly = works["counts_by_year"].combine_chunks()
    work = owners(to_numpy(yearly.value_lengths()))
    entries = pa.table(yearly.flatten().flatten(), ["year", "cited_by_count"])
    entry = _cells(name, entries.append_column("line", [paper.lines[work]]), *entries.column_names)
    is_dated = yield from exports.dated_entries(entry)
    if not is_dated.all():
        entry, work = entry.where(is_dated), work[is_dated]
    years = entry.years(0, required=True).to_numpy()
    cited = entry.counts(1, required=True).to_numpy()
    order = np.argsort(work << 16 | years, kind="stable")
    counted = order[years[order] >= (source.first_year or 0)]
    work, years, cited = work[counted], years[counted], cited[counted]

    earlier = remainder(paper.counts(2), np.bincount(work, cited, len(works)))
    has_counts = to_numpy(yearly.is_valid(), np.bool_)
    span.add_counts(published, years, has_counts, earlier)
    yield histories(
        paper.ids(0).filter(has_counts),
        paper.lines[has_counts],
        np.bincount(work, minlength=len(works))[has_counts],
        years,
        cited,
        lump=earlier.filter(has_counts),
        is_remainder=True,
    )


def _cells(name: str, table: pa.Table, *columns: str) -> Cells:
    cells = {column: table[column].combine_chunks() for column in columns}
    return exports.cells_of(name, "work", table["line"].to_numpy(), **cells)
