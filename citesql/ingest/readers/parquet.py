"""Parquet files, which hold a plain table or OpenAlex works."""

from collections.abc import Iterable, Iterator

import duckdb
import pyarrow as pa
import pyarrow.parquet

from citesql.db import sqlfiles
from citesql.ingest.readers import json_records, typed_tables
from citesql.ingest.readers.grid import Grid
from citesql.ingest.readers.inputs import File

BATCH_RECORDS = 10_000


def read_grid(file: File) -> Grid:
    def batches() -> Iterator[pa.RecordBatch]:
        with file.open() as stream:
            yield from pyarrow.parquet.ParquetFile(stream).iter_batches(typed_tables.BATCH_ROWS)

    with file.open() as stream:
        return typed_tables.grid_of(file.name, pyarrow.parquet.read_schema(stream).names, batches)


def records(file: File, fields: Iterable[str]) -> Iterator[pa.Table]:
    """Rows as JSON records, so that one reader serves nested data in either format."""
    with file.open() as stream, duckdb.connect() as con:
        parquet = pyarrow.parquet.ParquetFile(stream)
        present = [name for name in fields if name in parquet.schema_arrow.names]
        line = 1
        for batch in parquet.iter_batches(BATCH_RECORDS, columns=present):
            con.register("batch", pa.table(batch))
            texts = con.sql(sqlfiles.statement("json.rows_as_records")).to_arrow_table()[0]
            yield json_records.batch_of(texts.combine_chunks(), line)
            line += len(batch)
