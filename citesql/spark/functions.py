"""What executors run as Arrow UDFs: the functions of udfs/, and DuckDB's own scalar functions."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache, partial

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql.db import functions, sqlfiles
from citesql.spark.dialect import shared_type
from citesql.udfs.catalog import UDFS

CATALOG = {udf.name: udf for udf in UDFS}


@dataclass(frozen=True)
class Function:
    description: str
    run: Callable[..., pa.Array]
    # One of DuckDB's types.
    returns: str


def catalog_function(name: str) -> Function | None:
    udf = CATALOG.get(name.lower())
    return Function(udf.name, partial(_run_udf, udf.name), udf.returns) if udf else None


def duckdb_function(con: DuckDBPyConnection, expression: str, types: Sequence[str]) -> Function:
    """An expression over the columns a0, a1 and so on, which have these types."""

    def over(column: str) -> str:
        listed = (f", cast({column.format(n)} as {type_}) as a{n}" for n, type_ in enumerate(types))
        return f"(select 1{''.join(listed)} from batch)"

    # `where` refuses an aggregate, which sqlglot may have taken for a scalar function.
    (returns,) = con.sql(
        f"with batch as (select 1) select {expression} from {over('null')} where ({expression}) is null"
    ).types
    sql = f"select cast({expression} as {shared_type(str(returns))}) from {over('c{}')}"
    return Function(sql, partial(_run_sql, sql), str(returns))


def connect() -> DuckDBPyConnection:
    """An empty database with the schemas and UDFs that models need. Spark supplies the threads."""
    con = functions.register(duckdb.connect(config={"threads": 1}))
    sqlfiles.run(con, "schema.create_schemas")
    return con


_workers_connection = cache(connect)


def _run_udf(name: str, *columns: pa.Array) -> pa.Array:
    return CATALOG[name].for_duckdb()(*(pa.chunked_array([column]) for column in columns))


def _run_sql(sql: str, *columns: pa.Array) -> pa.Array:
    con = _workers_connection()
    con.register("batch", pa.table({f"c{n}": column for n, column in enumerate(columns)}))
    return con.sql(sql).to_arrow_table()[0].combine_chunks()
