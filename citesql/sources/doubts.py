"""Tables of counts that can be read in two ways, which would rank differently."""

from itertools import pairwise

from citesql.errors import CitesqlError
from citesql.sources.cells import Cells
from citesql.sources.columns import Columns, tidy

NAMES_OF_TOTALS = ("times_cited", "cited_by_count", "citation_count")


def refuse_totals(cells: Cells, columns: Columns) -> None:
    """Papers with their years of publication and totals have the same three columns as yearly counts."""
    count = columns.known["citations"]
    describes_papers = bool(columns.others(("paper_id", "year", "citations", "scholar_id")))
    if (describes_papers or tidy(columns.header[count]) in NAMES_OF_TOTALS) and not columns.has(
        "published"
    ):
        papers = len(cells.text(columns.known["paper_id"]).unique())
        if papers == len(cells.lines) and len(cells.years(columns.known["year"]).unique()) > 1:
            raise CitesqlError(
                f"{cells.grid.name} has one row a paper, so {columns.header[count]} may be a total, "
                "not a yearly count. Say which with --table papers or --table citations."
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
