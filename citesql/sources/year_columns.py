"""Citation histories from a table with a column a year."""

import numpy as np
import pyarrow as pa

from citesql.sources.cells import Cells
from citesql.sources.source import Rows
from citesql.udfs.lists import to_lists


def histories(
    cells: Cells, ids: pa.Array, by_year: dict[int, int], lump: int | None, keep_zeros: bool
) -> Rows:
    """An empty cell is a year without citations. Zeros are kept where another row could dispute them."""
    empty = -1
    counts = np.column_stack(
        [cells.counts(column).fill_null(empty).to_numpy() for column in by_year.values()]
    )
    is_kept = counts > (empty if keep_zeros else 0)
    years = np.broadcast_to(np.array(list(by_year), np.int16), counts.shape)
    lengths = is_kept.sum(axis=1)
    columns = {
        "line": cells.lines,
        "paper_id": ids,
        "years": to_lists(years[is_kept], lengths),
        "counts": to_lists(counts[is_kept], lengths),
    }
    if lump is not None:
        columns["lump"] = cells.counts(lump).fill_null(0)
    return Rows("histories", columns)
