"""The rows of a list of records, where the vendor's text is not quite CSV."""

from collections.abc import Iterator, Sequence

from citesql.ingest.readers import values
from citesql.ingest.readers.columns import key_of
from citesql.ingest.readers.grid import Batch, Grid, Row, batches_of, filled_width
from citesql.ingest.readers.record_layouts import SCOPUS, WEB_OF_SCIENCE, Layout

EID_PREFIX = "2-s2.0-"


def batches(grid: Grid, header: Row, layout: Layout) -> Iterator[Batch]:
    width = filled_width(header.cells)
    if grid.text_rows is None:
        return grid.body(header.line, width)
    # Web of Science never quotes its tab-delimited text, so a title may open with a quote.
    rows = grid.text_rows(header.line, layout is not WEB_OF_SCIENCE)
    if layout is SCOPUS:
        rows = _without_spare_funding(rows, list(map(key_of, header.cells)))
    return batches_of(rows, width, grid.name)


def _without_spare_funding(rows: Iterator[Row], keys: Sequence[str]) -> Iterator[Row]:
    """Scopus gives a row as many funding texts as it has, whatever the header says. The EID at
    the end shows how far the later columns have moved."""
    funding = next((index for index, key in enumerate(keys) if key.startswith("funding")), None)
    if funding is None or keys[filled_width(keys) - 1] != "eid" or "year" not in keys:
        yield from rows
        return
    after, year = keys.index("eid") - funding, keys.index("year")
    for row in rows:
        cells = row.cells
        last = filled_width(cells) - 1
        ends_in_eid = last >= max(after, year) and cells[last].startswith(EID_PREFIX)
        if ends_in_eid and values.possible_year(cells[year]):
            cells = [*cells[:funding], *cells[last - after : last + 1]]
        yield Row(row.line, cells)
