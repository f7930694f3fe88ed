"""Tables whose columns have names and types: Parquet files and DataFrames."""

from collections.abc import Callable, Iterable, Iterator

import numpy as np
import pyarrow as pa

from citesql.ingest.readers.grid import Batch, Grid, Row
from citesql.ingest.readers.inputs import Frame

BATCH_ROWS = 250_000


def frame_grid(frame: Frame) -> Grid:
    return grid_of(frame.name, frame.table.column_names, lambda: frame.table.to_batches(BATCH_ROWS))


def grid_of(name: str, columns: list[str], batches: Callable[[], Iterable[pa.RecordBatch]]) -> Grid:
    def body(_after_line: int, width: int) -> Iterator[Batch]:
        line = 1
        for batch in batches():
            cells = [_without_views(column) for column in batch.columns[:width]]
            yield Batch(np.arange(line, line + len(batch), dtype=np.int32), cells)
            line += len(batch)

    # pandas saves a filtered frame's row numbers under this name.
    header = ["" if column.startswith("__index_level_") else column for column in columns]
    return Grid(name, [Row(0, header)], body)


def _without_views(column: pa.Array) -> pa.Array:
    """Polars gives the labels of its categories as string views, which Arrow cannot decode."""
    if pa.types.is_dictionary(column.type) and pa.types.is_string_view(column.type.value_type):
        return column.dictionary.cast(pa.string()).take(column.indices)
    return column
