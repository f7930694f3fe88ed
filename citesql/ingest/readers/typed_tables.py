"""Tables whose columns have names and types: Parquet files and DataFrames."""

from collections.abc import Callable, Iterable, Iterator

import duckdb
import numpy as np
import pyarrow as pa

from citesql.db import sqlfiles
from citesql.ingest.readers.grid import Batch, Grid, Row
from citesql.ingest.readers.inputs import File, Frame
from citesql.ingest.readers.json_records import batch_of

BATCH_ROWS = 250_000


def parquet_grid(file: File) -> Grid:
    import pyarrow.parquet

    def batches() -> Iterator[pa.RecordBatch]:
        with file.open() as stream:
            yield from pyarrow.parquet.ParquetFile(stream).iter_batches(BATCH_ROWS)

    with file.open() as stream:
        return _grid(file.name, pyarrow.parquet.read_schema(stream).names, batches)


def parquet_records(file: File, fields: Iterable[str]) -> Iterator[pa.Table]:
    """Rows as JSON records, so that one reader serves nested data in either format."""
    import pyarrow.parquet

    with file.open() as stream, duckdb.connect() as con:
        parquet = pyarrow.parquet.ParquetFile(stream)
        present = [name for name in fields if name in parquet.schema_arrow.names]
        line = 1
        for batch in parquet.iter_batches(10_000, columns=present):
            con.register("batch", pa.table(batch))
            texts = con.sql(sqlfiles.statement("json.rows_as_records")).to_arrow_table()[0]
            yield batch_of(texts.combine_chunks(), line)
            line += len(batch)


def frame_grid(frame: Frame) -> Grid:
    return _grid(frame.name, frame.table.column_names, lambda: frame.table.to_batches(BATCH_ROWS))


def _grid(name: str, columns: list[str], batches: Callable[[], Iterable[pa.RecordBatch]]) -> Grid:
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
