"""Numbering the rows of Parquet files, without sending them through one task."""

from itertools import accumulate

import pyarrow as pa
from pyspark.sql import DataFrame
from pyspark.sql import functions as F

LINE = "citesql_line"
FILE = "citesql_file"


def numbered(rows: DataFrame) -> DataFrame:
    """Rows just read from Parquet, and the column LINE, which counts on from file to file."""
    rows = rows.select(
        "*", F.col("_metadata.file_path").alias(FILE), F.col("_metadata.row_index").alias(LINE)
    )
    sizes = dict(sorted(map(tuple, rows.groupBy(FILE).count().collect())))
    firsts = pa.array([*accumulate(sizes.values(), initial=1)][:-1], pa.int64())
    first_lines = rows.sparkSession.createDataFrame(
        pa.table([pa.array(list(sizes), pa.string()), firsts], [FILE, "citesql_first"])
    )
    return (
        rows.join(F.broadcast(first_lines), FILE)
        .withColumn(LINE, F.col(LINE) + F.col("citesql_first"))
        .drop(FILE, "citesql_first")
    )
