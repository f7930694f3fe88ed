"""OpenAlex works: API pages, single works, arrays, JSON Lines and snapshot parts."""

import datetime
import json
from collections.abc import Iterable, Iterator
from functools import cache

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from citesql import sqlfiles
from citesql.errors import CitesqlError
from citesql.sources import exports, json_records
from citesql.sources.cells import Cells
from citesql.sources.counts import histories, remainder
from citesql.sources.grid import Batch, Grid
from citesql.sources.inputs import File
from citesql.sources.openalex_authors import PLACEHOLDERS, Authors
from citesql.sources.options import ReadOptions
from citesql.sources.source import Rows, Source

# `counts_by_year` leaves out all earlier years.
FIRST_COUNTED_YEAR = 2012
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


def has_keys(keys: set[str]) -> bool:
    is_work = "id" in keys and bool(keys & {"counts_by_year", "authorships", "referenced_works"})
    return is_work or {"meta", "results"} <= keys


def read(file: File, records: Iterable[pa.Table], options: ReadOptions) -> Source:
    is_part = file.path.parent.name.startswith("updated_date=")
    source = Source(
        "OpenAlex snapshot" if is_part else "OpenAlex",
        first_year=FIRST_COUNTED_YEAR,
        provider="OpenAlex",
        is_export=True,
    )
    source.rows = _rows(source, file.name, records, Authors(source, options.scholar))
    return source


def read_fetched(name: str, works: Iterable[object], owner: str | None, year: int) -> Source:
    """Works whose `counts_by_year` has been completed back to their first citation."""
    source = Source(
        "OpenAlex",
        last_year=year,
        provider="OpenAlex",
        is_export=True,
        export_year=year,
        owner=owner,
    )
    records = [json_records.batch_of([json.dumps(work) for work in works])]
    source.rows = _rows(source, name, records, None if owner else Authors(source, None))
    return source


def _rows(
    source: Source, name: str, records: Iterable[pa.Table], authors: Authors | None
) -> Iterator[Rows]:
    structures = {
        "work": json.dumps(FIELDS),
        "page": json.dumps({"meta": {"count": "bigint"}, "results": [FIELDS]}),
    }
    span = _Span()
    with _parser().cursor() as con:
        for batch in records:
            json_records.register_checked(con, batch, name)
            sqlfiles.run(con, "openalex.works", first_line=source.row_count + 1, **structures)
            works, counts = (
                con.sql(sqlfiles.statement(f"openalex.{part}")).to_arrow_table()
                for part in ("papers", "counts")
            )
            if len(works):
                yield from _works(source, name, works, counts, span)
            if len(works) and authors:
                yield from authors.add(
                    works,
                    con.sql(
                        sqlfiles.statement("openalex.authors"),
                        params={"placeholders": sorted(PLACEHOLDERS)},
                    ).to_arrow_table(),
                )
    if source.row_count and not span.has_counts:
        raise CitesqlError(
            f"{name} has no yearly citation counts. Download the works with counts_by_year among "
            "the selected fields, or use `citesql fetch openalex`."
        )
    if authors:
        yield from authors.finish()
    if source.export_year is None:
        span.settle(source)


def _works(
    source: Source, name: str, works: pa.Table, counts: pa.Table, span: "_Span"
) -> Iterator[Rows]:
    paper = _cells(name, works, "id", "publication_year", "cited_by_count")
    entry = _cells(name, counts, "year", "cited_by_count")
    ids, published = paper.ids(0), paper.years(1)
    listing = {
        "year": published,
        "locator": ids,
        "updated": works["updated"],
        "minor_kind": works["minor_kind"],
    }
    details = {detail: works[detail].combine_chunks() for detail in DETAILS}
    yield from exports.papers(source, paper.lines, ids, listing, details)
    source.stated_rows = source.stated_rows or pc.max(works["stated_rows"]).as_py()

    years, cited = (
        entry.years(0, required=True).to_numpy(),
        entry.counts(1, required=True).to_numpy(),
    )
    is_counted = years >= (source.first_year or 0)
    years, cited, work = (
        years[is_counted],
        cited[is_counted],
        entry.lines[is_counted] - paper.lines[0],
    )
    earlier = remainder(paper.counts(2), np.bincount(work, cited, len(ids)))
    has_counts = works["has_counts"].to_numpy()
    lengths = np.bincount(work, minlength=len(ids))[has_counts]
    yield histories(
        ids.filter(has_counts),
        paper.lines[has_counts],
        lengths,
        years,
        cited,
        lump=earlier.filter(has_counts),
        is_remainder=True,
    )
    span.add(works, published, years, has_counts, earlier)


def _cells(name: str, table: pa.Table, *columns: str) -> Cells:
    batch = Batch(table["line"].to_numpy(), [table[column].combine_chunks() for column in columns])
    return Cells(Grid(name, [], lambda _line, _width: iter(()), row_word="work"), columns, batch)


@cache
def _parser() -> duckdb.DuckDBPyConnection:
    """One for all files: opening a database takes longer than reading a page."""
    return duckdb.connect()


class _Span:
    """The years that a file's counts cover. It states no date, but is no older than its newest work."""

    def __init__(self) -> None:
        self.has_counts = False
        self._cited: set[int] = set()
        self._published: set[int] = set()
        self._updated: set[int] = set()
        self._with_earlier_citations: set[int] = set()

    def add(
        self,
        works: pa.Table,
        published: pa.Array,
        years: NDArray[np.int16],
        has_counts: NDArray[np.bool_],
        earlier: pa.Array,
    ) -> None:
        self.has_counts |= bool(has_counts.any())
        self._cited.update(np.unique(years).tolist())
        self._published.update(published.drop_null().unique().to_pylist())
        self._updated.update(pc.year(works["updated"]).drop_null().unique().to_pylist())
        self._with_earlier_citations.update(
            published.filter(pc.greater(earlier, 5)).drop_null().to_pylist()
        )

    def settle(self, source: Source) -> None:
        newest = max(self._cited or self._published, default=None)
        if self._updated:
            source.export_year = min(
                max(*self._updated, (newest or 0) - 1), datetime.date.today().year
            )
        source.last_year = source.export_year or newest
        # The documentation promises ten years only. A file may keep to that.
        tenth_year = (source.last_year or 0) - 9
        is_missed = any(
            FIRST_COUNTED_YEAR <= year < tenth_year for year in self._with_earlier_citations
        )
        if is_missed and min(self._cited, default=tenth_year) >= tenth_year:
            source.first_year = tenth_year
