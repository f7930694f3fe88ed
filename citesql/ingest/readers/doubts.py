"""Tables of counts that can be read in two ways, which would rank differently."""

from itertools import pairwise

import pyarrow as pa
import pyarrow.compute as pc

from citesql.errors import CitesqlError
from citesql.ingest.readers import values
from citesql.ingest.readers.cells import Cells
from citesql.ingest.readers.columns import Columns, tidy
from citesql.ingest.readers.source import Question

NAMES_OF_TOTALS = ("times_cited", "cited_by_count", "citation_count")


class Totals:
    """Refuses what may be papers with their totals, which has the same columns as yearly counts."""

    def __init__(self, columns: Columns) -> None:
        self._columns = columns
        self._name = columns.header[columns.known["citations"]]
        describes_papers = bool(columns.others(("paper_id", "year", "citations", "scholar_id")))
        may_be_total = describes_papers or tidy(self._name) in NAMES_OF_TOTALS
        self._is_in_doubt = may_be_total and columns.has("year") and not columns.has("published")
        self._ids: list[pa.Array] = []
        self._years: set[int | None] = set()

    def watch(self, cells: Cells) -> None:
        """Yearly counts name a paper again once a second year begins, which may be many batches on."""
        if not self._is_in_doubt:
            return
        self._ids.append(cells.text(self._columns.known["paper_id"]))
        self._years.update(cells.years(self._columns.known["year"]).unique().to_pylist())
        if len(self._years) > 1:
            ids, self._ids, self._is_in_doubt = pa.chunked_array(self._ids), [], False
            if len(ids.unique()) == len(ids):
                raise Question(
                    f"{cells.grid.name} has one row a paper, so {self._name} may be a total, "
                    "not a yearly count. Say which with --table papers or --table citations."
                )


def refuse_year_of_publication(cells: Cells, columns: Columns) -> None:
    """Refuse a year that stays fixed while a paper's age changes: it is the year of publication."""
    if not columns.has("year", "age") or columns.has("published"):
        return
    rows = pa.table({name: cells.text(columns.known[name]) for name in ("paper_id", "year", "age")})
    years, ages = (len(rows.group_by(["paper_id", name]).aggregate([])) for name in ("year", "age"))
    if years == len(rows["paper_id"].unique()) < ages:
        year = columns.header[columns.known["year"]]
        raise Question(
            f"{cells.grid.name} has the same {year} at every age of a paper. If that is the year "
            f'of publication, say so with --columns "published={year}".'
        )


def refuse_rival_years(cells: Cells, columns: Columns) -> None:
    """A table of papers with two columns that could each be the year of publication."""
    if not columns.has("year", "published") or columns.names_a_date("published"):
        return
    year, published = (columns.known[name] for name in ("year", "published"))
    other = cells.parsed(published, values.possible_year, pa.int16())
    row = pc.index(pc.not_equal(cells.years(year), other), True).as_py()
    if row >= 0:
        raise cells.refusal(
            year,
            row,
            f"it differs from {columns.header[published]}. Name the year of publication with "
            "--columns year=NAME or, if this is a table of yearly counts, say so with --table citations",
        )


class ShortIds:
    """Tells a shared paper from a clash of pubids: co-authors have the same history for a paper."""

    def __init__(self) -> None:
        self._rows: list[pa.Table] = []

    def watch(self, cells: Cells, columns: Columns) -> None:
        ids = {name: cells.ids(columns.known[name]) for name in ("paper_id", "scholar_id")}
        self._rows.append(pa.table(ids | {"year": cells.years(columns.known["year"])}))

    def ask(self, name: str) -> None:
        if not self._rows:
            return
        rows = pa.concat_tables(self._rows)
        firsts = rows.group_by(["paper_id", "scholar_id"]).aggregate([("year", "min")])
        papers = firsts.group_by("paper_id").aggregate([("year_min", "count_distinct")])
        if shared := papers.filter(pc.field("year_min_count_distinct") > 1):
            raise Question(
                f"{name} gives the pubid {pc.min(shared['paper_id'])} different years for two "
                "scholars. If they are two papers, put each profile's id before its pubids. "
                "If they are one, load with --columns paper_id=pubid."
            )


def refuse_skipped_years(cells: Cells, columns: Columns) -> None:
    """A pivot leaves out a year in which nothing was cited. Between two years in which much was,
    the column is more likely lost."""
    for earlier, later in pairwise(sorted(columns.by_year)):
        if later - earlier > 1 and all(
            _is_much_cited(cells, columns.by_year[year]) for year in (earlier, later)
        ):
            raise CitesqlError(
                f"{cells.grid.name} has no column for the years between {earlier} and {later}, which "
                "could be unknown or have no citations. Add them, with zeros if they have none."
            )


def _is_much_cited(cells: Cells, column: int) -> bool:
    counts = cells.counts(column).fill_null(0).to_numpy()
    return bool(len(counts) and (counts > 0).mean() >= 1 / 3)
