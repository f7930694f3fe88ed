"""Google Scholar profiles, as JSON saved from the `scholarly` package."""

import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from citesql.errors import CitesqlError
from citesql.ingest.readers import export_dates, exports, json_records, values
from citesql.ingest.readers.cells import Cells
from citesql.ingest.readers.counts import histories
from citesql.ingest.readers.inputs import File
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.readers.source import Rows, Source

Record = dict[str, Any]

FILL = "Fill the author with scholarly.fill(author), and save them again"


def has_keys(keys: set[str]) -> bool:
    is_publication = "author_pub_id" in keys or {"bib", "num_citations"} <= keys
    is_filled = bool(keys & {"filled", "citedby", "cites_per_year", "bib"})
    is_author = {"scholar_id", "publications"} <= keys and is_filled
    return is_publication or is_author or "container_type" in keys


def read(file: File, options: ReadOptions) -> list[Source]:
    """A source for each author in the file."""
    records = list(json_records.objects(file))
    if len(records) == 1 and not records[0].keys() & {"publications", "bib", "scholar_id"}:
        records = list(records[0].values())
    if not all(isinstance(record, dict) for record in records):
        raise CitesqlError(
            f"{file.name} is not an author or a list of publications as scholarly saves them."
        )
    authors = [{"publications": records}] if all("bib" in record for record in records) else records
    exports.refuse_one_owner_for_many(file.name, len(authors), options)
    return [_profile(file, author, options, len(authors) > 1) for author in authors]


def _profile(file: File, author: Record, options: ReadOptions, is_one_of_many: bool) -> Source:
    owner = None if is_one_of_many else options.scholar
    listed = author.get("publications") or []
    if isinstance(listed, dict):
        listed = list(listed.values())
    publications: list[Record] = listed if isinstance(listed, list) else []
    reader = _Publications(file, publications)
    yearly = reader.each("cites_per_year", _yearly_counts)
    has_years = any(counts is not None for counts in yearly)
    if not (has_years or any(reader.texts("num_citations"))):
        raise CitesqlError(
            f"{file.name} is a Google Scholar profile with no citation counts for any publication. {FILL}."
        )
    profile_ids = {str(item.get("author_pub_id") or "").partition(":")[0] for item in publications}
    profile_id = author.get("scholar_id") or (profile_ids.pop() if len(profile_ids) == 1 else None)
    years = [values.possible_year(text or "") for text in reader.texts("pub_year")]
    cited_years = [year for counts in yearly for year in counts or ()]
    cited_years += map(int, re.findall(r"'(20\d\d)':", str(author.get("cites_per_year"))))
    # Not from `scholarly`, but the usual scripts add the time at which they ran.
    saved = re.match(r"20\d\d", str(author.get("updated")))
    last_year = int(saved[0]) if saved else max(cited_years or filter(None, years), default=None)
    source = Source(
        "Google Scholar",
        sheet=str(profile_id) if is_one_of_many else None,
        last_year=last_year if has_years else None,
        provider="Google Scholar",
        is_export=True,
        export_year=int(saved[0]) if saved else None,
        owner=owner or values.as_text(profile_id or author.get("name")) or None,
        named_owner=values.as_text(profile_id) or None,
        stated_citations=values.stated(values.as_text(author.get("citedby"))),
        stated_h_index=values.stated(values.as_text(author.get("hindex"))),
    )

    if saved:
        source.date(export_dates.in_file(str(author["updated"]), file.name, options))

    def rows() -> Iterator[Rows]:
        about = {name: values.as_text(author.get(name)) for name in ("name", "interests")}
        yield from exports.about_owner(source, **about)
        yield from reader.odd_years()
        yield from _papers(source, reader, years, yearly)

    source.rows = rows()
    return source


class _Publications:
    def __init__(self, file: File, publications: list[Record]) -> None:
        self._file = file
        self._publications = publications

    def each(self, name: str, read_field: Callable[[Record], Any]) -> list[Any]:
        """One field of every publication, whose `bib` counts as part of it."""
        found = []
        for number, publication in enumerate(self._publications, 1):
            try:
                found.append(read_field(publication | (publication.get("bib") or {})))
            except (ValueError, TypeError, AttributeError) as cause:
                raise CitesqlError(
                    f"{self._file.name}, publication {number}, {name}: {cause}."
                ) from None
        return found

    def texts(self, name: str) -> list[str | None]:
        return self.each(name, lambda fields: values.as_text(fields.get(name)) or None)

    def odd_years(self) -> Iterator[Rows]:
        lines = np.arange(1, len(self._publications) + 1, dtype=np.int32)
        cited = self.each(
            "cites_per_year", lambda fields: list(dict(fields.get("cites_per_year") or {}))
        )
        yield from exports.years(self._cells(lines, self.texts("pub_year")), 0)
        years = [values.as_text(year) for years in cited for year in years]
        yield from exports.dated_entries(
            self._cells(np.repeat(lines, list(map(len, cited))), years)
        )

    def _cells(self, lines: NDArray[np.int32], years: Sequence[str | None]) -> Cells:
        return exports.cells_of(
            self._file.name, "publication", lines, year=pa.array(years, pa.string())
        )


def _papers(
    source: Source,
    reader: _Publications,
    years: list[int | None],
    yearly: list[dict[int, int] | None],
) -> Iterator[Rows]:
    titles, venues = reader.texts("title"), reader.each("venue", _venue)
    made_ids = exports.MadeIds()
    descriptions = zip(reader.texts("author_pub_id"), years, titles, venues, strict=True)
    ids = pa.array(
        [own or made_ids.next(year, title, venue) for own, year, title, venue in descriptions],
        pa.string(),
    )
    lines = np.arange(1, len(ids) + 1, dtype=np.int32)
    locators = pa.array(
        exports.locators(reader.texts("volume"), reader.texts("pages")), pa.string()
    )
    details = {
        "title": titles,
        "venue": venues,
        "author_count": list(map(_author_count, reader.texts("author"))),
    }
    totals = [values.stated(text or "") for text in reader.texts("num_citations")]
    bylines = [exports.byline(re.split(" and |;", text or "")) for text in reader.texts("author")]
    listing = {
        "year": pa.array(years, pa.int16()),
        "locator": locators,
        "stated_citations": pa.array(totals, pa.int32()),
        "byline": pa.array(bylines, pa.string()),
    }
    yield from exports.papers(source, lines, ids, listing, details)

    is_filled = np.array([counts is not None for counts in yearly])
    filled = [counts for counts in yearly if counts is not None]
    if not filled:
        return
    entries = np.array(
        [entry for counts in filled for entry in sorted(counts.items())], np.int32
    ).reshape(-1, 2)
    lengths = np.array([len(counts) for counts in filled])
    yield histories(
        ids.filter(is_filled),
        lines[is_filled],
        lengths,
        entries[:, 0].astype(np.int16),
        entries[:, 1].copy(),
    )


def _yearly_counts(fields: Record) -> dict[int, int] | None:
    """None if they were not fetched. An empty object is an uncited paper only if its total is 0."""
    counts = fields.get("cites_per_year")
    if counts is None or (not counts and values.count(values.as_text(fields.get("num_citations")))):
        return None
    years = {
        values.possible_year(values.as_text(year)): count for year, count in dict(counts).items()
    }
    return {year: _count(count) for year, count in years.items() if year}


def _count(value: Any) -> int:
    try:
        number = values.count(values.as_text(value))
    except ValueError as cause:
        raise ValueError(f"{value!r} {cause}") from None
    if number is None:
        raise ValueError("a value is missing")
    return number


def _venue(fields: Record) -> str | None:
    """An unfilled entry has only a citation, such as 'Real-Time Systems 60 (3), 367-368, 2024'."""
    named = next(filter(None, map(fields.get, ("journal", "conference", "book", "venue"))), None)
    cited_as = re.split(r"(?<=\w) \d+(?: \(|,)|, \d", values.as_text(fields.get("citation")))[0]
    venue = values.as_text(named) or cited_as
    return venue if venue and "…" not in venue and venue != "NA" else None


def _author_count(authors: str | None) -> int | None:
    if not authors or authors.endswith(("others", "...", "…")):
        return None
    return authors.count(" and ") + 1
