"""The plain tables: papers, scholars, authorships, references, and counts in long or wide form."""

import re
from collections.abc import Callable, Generator, Iterator, Sequence
from functools import partial

import pyarrow as pa
import pyarrow.compute as pc

from citesql.ids import ID_PREFIX
from citesql.ingest.readers import doubts, id_lists, reference_lists
from citesql.ingest.readers.cells import Cells
from citesql.ingest.readers.columns import PAPER_COLUMNS, SCHOLAR_COLUMNS, Columns, tidy
from citesql.ingest.readers.count_tables import CountTable
from citesql.ingest.readers.data_rows import DataRows
from citesql.ingest.readers.grid import Grid
from citesql.ingest.readers.headers import find_header
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.readers.source import Rows, Source, attribute, note, owned
from citesql.ingest.readers.titled_papers import TitledPapers

# The known columns that each table uses. The first is one that no row can lack.
USES = {
    "papers": ("paper_id", "year", "published", "scholar_id", *PAPER_COLUMNS),
    "wide": ("paper_id", "year", "published", "scholar_id", *PAPER_COLUMNS),
    "scholars": ("scholar_id", *SCHOLAR_COLUMNS),
    "authorships": ("paper_id", "scholar_id"),
    "citations": ("paper_id", "year", "citations", "published", "age", "scholar_id"),
    "references": ("citing_id", "cited_id", "year"),
}
GENERIC_NAME = re.compile(r"(papers|publications|articles|citations|counts)[\d _-]*", re.IGNORECASE)


def read(grid: Grid, options: ReadOptions) -> Source:
    line, columns = find_header(grid, options)
    assert columns.table is not None
    layout = "citations by year" if columns.table == "wide" else columns.table
    source = Source("citations by age" if columns.is_by_age else layout, grid.sheet)
    if columns.by_year:
        source.first_year, source.last_year = min(columns.by_year), max(columns.by_year)
    if columns.table == "papers" and columns.total is not None:
        source.date(options.export_day)
    if columns.has_short_ids:
        source.provider = "Google Scholar"
    if columns.table == "references":
        source.provider = reference_lists.provider(columns)
    can_be_owned = columns.table in ("papers", "wide") or columns.has("published", "citations")
    # A file called papers.csv is named after what it holds, not after a person.
    is_generic = options.scholar_per_file and GENERIC_NAME.fullmatch(options.scholar or "")
    if can_be_owned and not columns.has("scholar_id") and not is_generic:
        source.owner = options.scholar
    source.rows = _rows(grid, line, columns, source, options)
    return source


def _rows(
    grid: Grid, after_line: int, columns: Columns, source: Source, options: ReadOptions
) -> Iterator[Rows]:
    assert columns.table is not None
    table, uses = columns.table, USES[columns.table]
    lists_papers = table in ("papers", "wide") and columns.year is not None
    keeps_others = table == "scholars" or (lists_papers and not columns.has("scholar_id"))
    if not keeps_others and not (table == "references" and source.provider):
        used_total = columns.total if lists_papers else None
        for index in sorted(columns.others(uses).keys() - {used_total}):
            yield note(
                "column not used",
                columns.header[index],
                f"a table of {source.layout} keeps no further columns",
            )
    counts = CountTable(grid, columns, options) if table in ("wide", "citations") else None
    links = reference_lists.Links()
    readers: dict[str, Callable[[Cells, Columns], Iterator[Rows]]] = {
        "papers": _papers,
        "wide": _papers,
        "scholars": _scholars,
        "authorships": _authorships,
        "citations": _papers_of_counts,
        "references": links.read,
    }
    batches = partial(grid.body, after_line, len(columns.header))
    year = columns.year if "year" in uses else None
    body = DataRows(grid, columns.header, batches, columns.known[uses[0]], year)
    titled = TitledPapers(columns, bool(options.table)) if columns.lacks_ids else None
    columns = titled.columns if titled else columns
    for cells in body:
        if titled:
            cells = titled.with_ids(cells)
        if uses[0] == "paper_id":
            cells = yield from _under_omids(cells, columns)
        if counts:
            yield from counts.read(cells)
        source.row_count += len(cells.lines)
        yield from readers[table](cells, columns)
        if source.owner:
            yield from owned(source.owner, cells.ids(columns.known["paper_id"]).unique())
        if keeps_others:
            yield from _further_attributes(cells, columns, uses)
    if counts:
        yield from counts.finish()
    yield from links.finish()
    yield from body.notes
    source.stated_citations = _stated_citations(columns, body.totals)


def _further_attributes(cells: Cells, columns: Columns, uses: Sequence[str]) -> Iterator[Rows]:
    if columns.table == "scholars":
        entity, ids = "scholar", _scholar_ids(cells, columns)
    else:
        entity, ids = "paper", cells.ids(columns.known["paper_id"])
    for index, name in columns.others(uses).items():
        yield attribute(entity, _unreserved(name, entity), cells.lines, ids, cells.text(index))


def _stated_citations(columns: Columns, totals: dict[int, int]) -> int | None:
    """What the closing row of a table of counts says that they come to."""
    if columns.table == "citations":
        return totals.get(columns.known["citations"])
    if columns.table != "wide":
        return None
    if columns.total in totals:
        return totals[columns.total]
    counted = [totals[index] for index in columns.count_columns if index in totals]
    return sum(counted) if counted else None


def _unreserved(name: str, entity: str) -> str:
    reserved = (f"{entity}_key", f"{entity}_id", "is_incomplete", "stated_citations")
    return f"other_{name}" if name in reserved else name


def _under_omids(cells: Cells, columns: Columns) -> Generator[Rows, None, Cells]:
    """OpenCitations' papers go by their OMIDs. Other tables can still name them by DOI or PMID."""
    column = columns.known["paper_id"]
    raw = cells.batch.columns[column]
    if raw.type not in (pa.string(), pa.large_string()) or not id_lists.has_omids(raw):
        return cells
    listed = cells.ids(column)
    ids = pc.coalesce(id_lists.of_scheme(listed, "omid"), listed)
    if columns.table in ("papers", "wide"):
        for scheme in sorted({"doi", "pmid"} - set(map(tidy, columns.header))):
            found = pc.utf8_lower(id_lists.of_scheme(listed, scheme))
            yield attribute("paper", scheme, cells.lines, ids, found)
    return cells.with_column(column, ids)


def _papers(cells: Cells, columns: Columns) -> Iterator[Rows]:
    doubts.refuse_rival_years(cells, columns)
    ids = cells.ids(columns.known["paper_id"])
    if columns.year is not None:
        listing = {"line": cells.lines, "paper_id": ids, "year": cells.years(columns.year)}
        if columns.total is not None:
            listing["stated_citations"] = cells.stated(columns.total)
        yield Rows("papers", listing)
        yield from _standard_attributes("paper", PAPER_COLUMNS, ids, cells, columns)
    if columns.has("scholar_id"):
        authors = cells.label(columns.known["scholar_id"])
        named = cells.where(authors.is_valid().to_numpy(zero_copy_only=False))
        yield from _authorships(named, columns)


def _scholar_ids(cells: Cells, columns: Columns) -> pa.Array:
    """A roster without ids of its own knows each person by ORCID, else OpenAlex id, else name."""
    column = columns.known["scholar_id"]
    stand_ins = [
        columns.known[name] for name in ("orcid", "openalex_id", "name") if columns.has(name)
    ]
    if len(columns.header) == 1:
        stand_ins = [column]
    if column in stand_ins:
        ids = pc.coalesce(*(_without_prefix(cells, index) for index in stand_ins))
        if not ids.null_count:
            return ids
    return cells.ids(column)


def _scholars(cells: Cells, columns: Columns) -> Iterator[Rows]:
    ids = _scholar_ids(cells, columns)
    yield Rows("scholars", {"line": cells.lines, "scholar_id": ids})
    yield from _standard_attributes("scholar", SCHOLAR_COLUMNS, ids, cells, columns)


def _authorships(cells: Cells, columns: Columns) -> Iterator[Rows]:
    papers, scholars = (cells.ids(columns.known[name]) for name in ("paper_id", "scholar_id"))
    yield Rows("authorships", id_lists.authorships(papers, scholars))


def _papers_of_counts(cells: Cells, columns: Columns) -> Iterator[Rows]:
    """Tian and Ipeirotis's layout gives the paper's year and author on each row of counts."""
    known = columns.known
    if columns.has("published"):
        years = cells.years(known["published"])
        yield _distinct("papers", cells, {"paper_id": cells.ids(known["paper_id"]), "year": years})
    if columns.has("scholar_id"):
        keys = {name: cells.ids(known[name]) for name in ("paper_id", "scholar_id")}
        pairs = _distinct("authorships", cells, keys).columns
        yield Rows(
            "authorships", id_lists.authorships(*(pairs[name].combine_chunks() for name in keys))
        )


def _distinct(kind: str, cells: Cells, keys: dict[str, pa.Array]) -> Rows:
    firsts = (
        pa.table({"line": cells.lines, **keys}).group_by(list(keys)).aggregate([("line", "min")])
    )
    return Rows(kind, {"line": firsts["line_min"]} | {name: firsts[name] for name in keys})


def _standard_attributes(
    entity: str, names: Sequence[str], ids: pa.Array, cells: Cells, columns: Columns
) -> Iterator[Rows]:
    for name in names:
        if columns.has(name):
            read_column = ATTRIBUTE_READERS.get(name, Cells.label)
            yield attribute(entity, name, cells.lines, ids, read_column(cells, columns.known[name]))


def _without_prefix(cells: Cells, column: int) -> pa.Array:
    return pc.replace_substring_regex(cells.label(column), ID_PREFIX.pattern, "")


ATTRIBUTE_READERS: dict[str, Callable[[Cells, int], pa.Array]] = {
    "author_count": Cells.counts,
    "career_start": Cells.years,
    "tenured": Cells.flags,
    "biology": Cells.flags,
    "doi": lambda cells, column: pc.utf8_lower(_without_prefix(cells, column)),
    "orcid": lambda cells, column: pc.utf8_upper(_without_prefix(cells, column)),
    "openalex_id": lambda cells, column: pc.utf8_upper(_without_prefix(cells, column)),
}
