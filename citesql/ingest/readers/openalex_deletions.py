"""A snapshot's list of the works that OpenAlex has deleted."""

from collections.abc import Iterator, Sequence

import pyarrow as pa
import pyarrow.compute as pc

from citesql.errors import CitesqlError
from citesql.ingest.readers.cells import SHOWN_CHARACTERS
from citesql.ingest.readers.grid import Grid
from citesql.ingest.readers.source import Rows, Source

LAYOUT = "deleted OpenAlex works"
HEADER = ["work_id", "deleted_date"]
WORK_ID = r"^(?:https?://openalex\.org/)?W?(?P<number>[0-9]+)$"


def is_header(cells: Sequence[str]) -> bool:
    return [cell.strip().lower() for cell in cells] == HEADER


def read(grid: Grid) -> Source | None:
    if not (grid.head and is_header(grid.head[0].cells)):
        return None
    source = Source(LAYOUT, grid.sheet)

    def rows() -> Iterator[Rows]:
        for batch in grid.body(grid.head[0].line, len(HEADER)):
            source.row_count += len(batch.lines)
            yield rows_of(grid.name, batch.columns[0])

    source.rows = rows()
    return source


def rows_of(name: str, cells: pa.Array) -> Rows:
    """An id may be a link, bare, or only its number."""
    texts = pc.utf8_trim_whitespace(cells.cast(pa.string())).drop_null()
    texts = texts.filter(pc.not_equal(texts, ""))
    matches = pc.extract_regex(texts, WORK_ID)
    if matches.null_count:
        odd = texts.filter(matches.is_null())[0].as_py()[:SHOWN_CHARACTERS]
        raise CitesqlError(
            f"{name} lists {odd!r} as deleted, which is not a work's id. Copy it again from the snapshot."
        )
    ids = pc.binary_join_element_wise("W", pc.struct_field(matches, "number"), "")
    return Rows("deletions", {"paper_id": ids})
