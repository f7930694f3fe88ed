"""Scopus Citation overviews. The header is split over two rows, unless somebody has merged them."""

import re
from collections.abc import Iterator, Sequence
from itertools import zip_longest

import pyarrow as pa

from citesql.ingest.readers import exports, values
from citesql.ingest.readers.cells import Cells
from citesql.ingest.readers.columns import tidy
from citesql.ingest.readers.counts import from_year_columns
from citesql.ingest.readers.grid import Grid, Row
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.readers.record_layouts import SCOPUS
from citesql.ingest.readers.source import Rows, Source

NAMES = (
    "publication_year",
    "document_title",
    "authors",
    "issn",
    "journal_title",
    "volume",
    "issue",
)
EARLIER = re.compile(r"<.*|previous.*", re.IGNORECASE)
LATER = re.compile(r">.*|following.*", re.IGNORECASE)
TOTAL = re.compile(r"total", re.IGNORECASE)


def read(grid: Grid, options: ReadOptions) -> Source | None:
    for position, (row, below) in enumerate(zip_longest(grid.head, grid.head[1:])):
        by_year = exports.year_columns(row.cells)
        if exports.is_unbroken(by_year) and (header := _header(row, below)):
            source = _overview(grid, grid.head[:position], header, by_year, options)
            total = _total_column(header.cells)
            if below and header.line == below.line and total is not None:
                source.stated_citations = values.stated(
                    "".join(below.cells[total : total + 1]).strip()
                )
            return source
    return None


def _header(years: Row, below: Row | None) -> Row | None:
    """One row of names, given the row with the years."""
    if set(NAMES[:2]) <= set(map(tidy, years.cells)):
        return years
    if below is None:
        return None
    blanks = next(index for index, cell in enumerate(years.cells) if cell.strip())
    names = below.cells[:blanks]
    if not set(NAMES[:2]) <= set(map(tidy, names)):
        # The names may be translated, but their order is fixed. Newer exports have no authors.
        names = [name for name in NAMES if name != "authors" or blanks == len(NAMES)]
        if len(names) != blanks or not EARLIER.fullmatch(years.cells[blanks]):
            return None
    return Row(below.line, [*names, *years.cells[blanks:]])


def _overview(
    grid: Grid, preamble: list[Row], header: Row, by_year: dict[int, int], options: ReadOptions
) -> Source:
    above = "\n".join(", ".join(filter(str.strip, row.cells)).strip() for row in preamble)
    named = next(map(str.strip, re.findall(r"(?m)^Author: ?([^;\n]+)$", above)), None)
    documents = re.search(r"Of the (\d+) documents", above)
    h_index = re.search(r"h[- ]index ?= ?(\d{1,4})\b", above, re.IGNORECASE)
    source = Source(
        "Scopus",
        grid.sheet,
        first_year=min(by_year),
        last_year=max(by_year),
        provider="Scopus",
        is_export=True,
        owner=options.scholar or named,
        named_owner=named,
        stated_rows=int(documents[1]) if documents else None,
        stated_h_index=int(h_index[1]) if h_index else None,
    )
    # Citations after the last year column are not counted, but show that its year is complete.
    later = _position(header.cells, LATER)
    counted = by_year if later is None else by_year | {max(by_year) + 1: later}

    def rows() -> Iterator[Rows]:
        yield from exports.about_owner(source, name=named)
        made_ids = exports.MadeIds()
        body = exports.data_rows(grid, header, 0, list(map(tidy, header.cells)).index(NAMES[0]))
        for cells in body:
            yield from _papers(source, cells, counted, made_ids)
        yield from body.notes

    source.rows = rows()
    return source


def _papers(
    source: Source, cells: Cells, by_year: dict[int, int], made_ids: exports.MadeIds
) -> Iterator[Rows]:
    names = list(map(tidy, cells.header))

    def texts(name: str) -> list[str | None]:
        found = (
            cells.text(names.index(name)).to_pylist()
            if name in names
            else [None] * len(cells.lines)
        )
        return [text and exports.unmarked(text) for text in found]

    years = yield from exports.years(cells, names.index("publication_year"))
    titles, venues, volumes, issues = map(
        texts, ("document_title", "journal_title", "volume", "issue")
    )
    descriptions = zip(years.to_pylist(), titles, venues, volumes, issues, strict=True)
    ids = pa.array([made_ids.next(*description) for description in descriptions], pa.string())
    details = {
        "title": titles,
        "venue": venues,
        "author_count": list(map(_author_count, texts("authors"))),
    }
    listing = {
        "year": years,
        "locator": pa.array(exports.locators(volumes, issues), pa.string()),
        "byline": pa.array(map(_byline, texts("authors")), pa.string()),
    }
    if (total := _total_column(cells.header)) is not None:
        listing["stated_citations"] = cells.stated(total)
    yield from exports.papers(source, cells.lines, ids, listing, details)
    yield from_year_columns(cells, ids, by_year, lump=_position(cells.header, EARLIER))


def _position(header: Sequence[str], pattern: re.Pattern[str]) -> int | None:
    return next((index for index, cell in enumerate(header) if pattern.fullmatch(cell)), None)


def _total_column(header: Sequence[str]) -> int | None:
    """Whatever the language, it follows the column of later years."""
    later = _position(header, LATER)
    if later is not None and "".join(header[later + 1 : later + 2]).strip():
        return later + 1
    return _position(header, TOTAL)


def _byline(authors: str | None) -> str | None:
    """Split at semicolons, else at commas, but not at a comma between a surname and its initials."""
    if not authors or authors.startswith("["):
        return None
    parting = ";" if ";" in authors else SCOPUS.author_separator
    return exports.byline(re.split(parting, authors))


def _author_count(authors: str | None) -> int | None:
    """Names are like 'Die J.V., Jones R.W.'; some exports put a comma before the initials too."""
    if not authors or re.search(r"et al|\.\.\.|…|^\[", authors):
        return None
    names = authors.split(";" if ";" in authors else ",")
    return sum(bool(re.search(r"\w\w", name.replace("Jr.", ""))) for name in names) or None
