"""From the fields of a list of records to papers, whatever the layout called them."""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from citesql.ids import bare_id
from citesql.ingest.readers import exports, values
from citesql.ingest.readers.cells import Cells
from citesql.ingest.readers.grid import Batch
from citesql.ingest.readers.openalex_authors import LISTED_AUTHORS, PLACEHOLDERS, Authors
from citesql.ingest.readers.record_layouts import OPENALEX, SCOPUS, WEB_OF_SCIENCE, Layout
from citesql.ingest.readers.source import Rows, Source

NO_AUTHORS = re.compile(r"\[.*\]")
PUBID_CHARACTERS = 12


@dataclass
class Records:
    cells: Cells
    # The field that each column holds.
    names: list[str]

    @property
    def lines(self) -> NDArray[np.int32]:
        return self.cells.lines

    def column(self, name: str) -> int:
        return self.names.index(name)

    def texts(self, name: str) -> list[str | None]:
        if name not in self.names:
            return [None] * len(self.lines)
        return list(self.cells.batch.columns[self.column(name)].to_pylist())

    def take(self, rows: list[int]) -> "Records":
        batch = Batch(self.lines[rows], [column.take(rows) for column in self.cells.batch.columns])
        return Records(Cells(self.cells.grid, self.cells.header, batch), self.names)


def read(source: Source, layout: Layout, records: Records) -> Iterator[Rows]:
    years = yield from exports.years(records.cells, records.column("year"))
    totals = records.cells.counts(records.column("total"))
    bylines = [_byline(authors, layout) for authors in records.texts("authors")]
    pages = [page and re.split(r"\s*[-–]", page)[0] for page in records.texts("page")]
    details = {
        "title": [title and exports.unmarked(title) for title in records.texts("title")],
        "venue": list(map(_whole_venue, records.texts("venue"))),
        "doi": [values.bare_doi(doi or "") for doi in records.texts("doi")],
        **{name: records.texts(name) for name in ("type", "field", "pubid")},
    }
    ids = _ids(source, layout, records, details, years.to_pylist(), pages)
    locators = exports.locators(records.texts("volume"), pages)
    listing = {
        "year": years,
        "locator": ids if layout is OPENALEX else pa.array(locators, pa.string()),
        "stated_citations": totals.fill_null(0) if layout.is_blank_zero else totals,
        "byline": pa.array(bylines, pa.string()),
    }
    facts = {"author_count": list(map(_author_count, bylines))} | _retractions(layout, records)
    if layout is OPENALEX:
        authors, source.owner = Authors(source, source.owner), None
    yield from exports.papers(source, records.lines, ids, listing, details | facts)
    if layout is OPENALEX:
        is_cut = [not byline or byline.endswith("...") for byline in bylines]
        works = pa.table({"id": ids, "lacks_authors": is_cut})
        yield from authors.add(works, _openalex_authors(records, ids))
        yield from authors.finish()


def _ids(
    source: Source,
    layout: Layout,
    records: Records,
    details: dict[str, list[str | None]],
    years: list[int | None],
    pages: list[str | None],
) -> pa.Array:
    own = records.texts("id")
    if layout is OPENALEX:
        own = [text and bare_id(text) for text in own]
    elif "pubid" in records.names:
        own = [_publication_id(source.named_owner, pubid) for pubid in details["pubid"]]
    candidates = zip(*(own if name == "id" else details[name] for name in layout.ids), strict=True)
    descriptions = zip(
        years, details["title"], details["venue"], records.texts("volume"), pages, strict=True
    )
    made_ids = exports.MadeIds()
    ids = [
        next(filter(None, known), None) or made_ids.next(*description)
        for known, description in zip(candidates, descriptions, strict=True)
    ]
    return pa.array(ids, pa.string())


def _publication_id(profile: str | None, pubid: str | None) -> str | None:
    """A pubid is unique only after its profile's id, which the user may have put there already."""
    if pubid and len(pubid) > PUBID_CHARACTERS:
        return pubid
    return profile and pubid and f"{profile}:{pubid}"


def _byline(authors: str | None, layout: Layout) -> str | None:
    if not authors or NO_AUTHORS.fullmatch(authors):
        return None
    has_semicolons = ";" in authors and layout is not OPENALEX
    names = re.split(";" if has_semicolons else layout.author_separator, authors)
    if layout is SCOPUS and len(names) == 2 and not authors.endswith("."):
        names = [authors]  # One person, as in 'Doe, Jan'.
    is_cut = layout is OPENALEX and len(names) == LISTED_AUTHORS
    return exports.byline([*names, "..."] if is_cut else names)


def _author_count(byline: str | None) -> int | None:
    return None if not byline or re.search(r"\.\.\.|…", byline) else byline.count(";") + 1


def _whole_venue(venue: str | None) -> str | None:
    """Google Scholar shortens long names, and what is left could be any of several journals."""
    return html.unescape(venue) if venue and "…" not in venue else None


def _retractions(layout: Layout, records: Records) -> dict[str, pa.Array]:
    if "is_retracted" in records.names:
        return {"is_retracted": records.cells.flags(records.column("is_retracted"))}
    if layout is WEB_OF_SCIENCE:
        return {"is_retracted": exports.are_retracted(records.cells.text(records.column("title")))}
    return {}


def _openalex_authors(records: Records, ids: pa.Array) -> pa.Table:
    """Names and ORCIDs are lists of their own, which match the ids only if they are as long."""
    rows = []
    lists = map(records.texts, ("author_ids", "authors", "orcids"))
    for line, paper, *texts in zip(records.lines, ids.to_pylist(), *lists, strict=True):
        people, *about = ((text or "").split("|") for text in texts)
        names, orcids = (each if len(each) == len(people) else [""] * len(people) for each in about)
        for person, name, orcid in zip(map(values.person_id, people), names, orcids, strict=True):
            if person and person not in PLACEHOLDERS:
                rows.append((line, paper, person, name or None, values.person_id(orcid)))
    texts_named = dict.fromkeys(("paper_id", "scholar_id", "name", "orcid"), pa.string())
    schema = pa.schema({"line": pa.int32()} | texts_named)
    return pa.Table.from_pylist([dict(zip(schema.names, row, strict=True)) for row in rows], schema)
