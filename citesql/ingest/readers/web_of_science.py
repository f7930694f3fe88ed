"""Web of Science Citation Reports, as text or Excel."""

import re
from collections import Counter
from collections.abc import Iterator

import pyarrow as pa
import pyarrow.compute as pc

from citesql.ingest.readers import exports, values
from citesql.ingest.readers.cells import Cells
from citesql.ingest.readers.counts import from_year_columns
from citesql.ingest.readers.grid import Grid, Row
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.readers.source import Rows, Source
from citesql.ingest.readers.web_of_science_columns import CURE, Column, find

BATCH_SIZES = (500, 1000)
AUTHOR = r"(?:aut(?:h?or|eur|ore)s?|作者|著者|저자|автор)"
AUTHOR_FIELD = (
    rf"(?:(?:identifi\w+ (?:de |de l.|d.))?{AUTHOR}(?: ?(?:identifiers?|id|识别号|識別碼))?|au|ai)"
)
OWNER = re.compile(
    rf"{AUTHOR_FIELD} ?[:=：] ?\(([^()]+)\)|article group for: (.+)|"
    rf"(?:[^():]+: )?([^():]+) \({AUTHOR_FIELD}\)",
    re.IGNORECASE,
)
TIMESPAN = re.compile(r"Time ?span ?[=:]")


def read(grid: Grid, options: ReadOptions) -> Source | None:
    is_under_timespan = False
    for position, row in enumerate(grid.head):
        if column := find(grid, row, is_under_timespan):
            return _report(grid, grid.head[:position], row, column, options)
        is_under_timespan |= any(map(TIMESPAN.match, row.cells[:1]))
    return None


def _report(
    grid: Grid, preamble: list[Row], header: Row, column: Column, options: ReadOptions
) -> Source:
    by_year = exports.year_columns(header.cells)
    named = _owner(preamble)
    papers, citations, _, h_index = _summary(preamble)
    source = Source(
        "Web of Science",
        grid.sheet,
        first_year=min(by_year),
        last_year=max(by_year),
        provider="Web of Science",
        is_export=True,
        owner=options.scholar or named,
        named_owner=named,
        stated_rows=papers,
        stated_citations=citations,
        stated_h_index=h_index,
    )

    def rows() -> Iterator[Rows]:
        if named:
            orcid = values.person_id(named)
            yield from exports.about_owner(
                source, orcid=orcid, name=None if re.search(r"\d", named) else named
            )
        made_ids = exports.MadeIds()
        export_years: Counter[int] = Counter()
        body = exports.data_rows(grid, header, column.title, column.year)
        for cells in body:
            years = yield from exports.years(cells, column.year)
            if years.null_count == len(years) > 1 and not cells.label(column.year).null_count:
                raise cells.refusal(column.year, 0, f"this column holds no years. {CURE}")
            yield from _papers(source, cells, column, years, by_year, made_ids)
            export_years.update(_export_years(cells, column, years))
        yield from body.notes
        source.is_full_batch = source.row_count in BATCH_SIZES
        for year, votes in export_years.most_common(1):
            if votes > 0.7 * export_years.total() and year in (max(by_year) - 1, max(by_year)):
                source.export_year = year

    source.rows = rows()
    return source


def _papers(
    source: Source,
    cells: Cells,
    column: Column,
    years: pa.Array,
    by_year: dict[int, int],
    made_ids: exports.MadeIds,
) -> Iterator[Rows]:
    titles, venues, authors = (
        cells.text(index) for index in (column.title, column.venue, column.authors)
    )
    dois = [values.bare_doi(text or "") for text in cells.text(column.doi).to_pylist()]
    volumes = cells.text(column.volume).to_pylist()
    pages = pc.coalesce(cells.text(column.page), cells.text(column.article_number)).to_pylist()
    descriptions = zip(
        years.to_pylist(), titles.to_pylist(), venues.to_pylist(), volumes, pages, strict=True
    )
    ids = pa.array(
        [doi or made_ids.next(*rest) for doi, rest in zip(dois, descriptions, strict=True)],
        pa.string(),
    )
    details = {
        "title": titles,
        "venue": venues,
        "doi": dois,
        "author_count": pc.if_else(
            pc.match_substring(authors, "et al"), None, pc.add(pc.count_substring(authors, ";"), 1)
        ),
        "is_retracted": exports.are_retracted(titles),
    }
    listing = {
        "year": years,
        "locator": pa.array(exports.locators(volumes, pages), pa.string()),
        "stated_citations": cells.counts(column.total),
        "byline": pa.array(
            [exports.byline((names or "").split(";")) for names in authors.to_pylist()], pa.string()
        ),
    }
    yield from exports.papers(source, cells.lines, ids, listing, details)
    yield from_year_columns(cells, ids, by_year, total=column.total)


def _export_years(cells: Cells, column: Column, years: pa.Array) -> Iterator[int]:
    """A report has no date, but its averages divide by the years from publication to the export."""
    columns = (years, cells.text(column.total), cells.text(column.average))
    for year, total, average in zip(*(each.to_pylist() for each in columns), strict=True):
        if (
            year
            and (total or "").isdecimal()
            and re.fullmatch(r"[1-9]\d*([.,]\d+)?", average or "")
        ):
            yield year - 1 + round(int(total) / float(average.replace(",", ".")))


def _owner(preamble: list[Row]) -> str | None:
    """The person whom the report's search was for, if it was for one person and nothing else."""
    for row in preamble:
        search = " ".join(", ".join(filter(str.strip, row.cells)).split())
        if match := OWNER.fullmatch(search):
            owner = next(filter(None, match.groups())).strip('" ')
            return None if re.search(r" (OR|AND|NOT) ", owner, re.IGNORECASE) else owner
    return None


def _summary(preamble: list[Row]) -> list[int | None]:
    """Excel reports give the papers, their citations, the average and the h-index, in that order."""
    figures = [
        row.cells[1]
        for row in preamble
        if len(row.cells) > 1 and re.fullmatch(r"\d[\d.,]*", row.cells[1])
    ]
    if len(figures) < 4:
        return [None] * 4
    return [values.stated(figure) for figure in (*figures[:3], figures[-1])]
