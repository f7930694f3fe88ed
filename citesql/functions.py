"""Adding the UDFs to a connection."""

import contextlib

import duckdb
from duckdb import DuckDBPyConnection
from duckdb.func import FunctionNullHandling, PythonUDFType


def register(con: DuckDBPyConnection) -> DuckDBPyConnection:
    """Add citesql's UDFs to a DuckDB connection, and return it. A second call does no harm."""
    from citesql.udfs.catalog import UDFS  # NumPy and Arrow load only for SQL that needs them.

    present = {
        name for (name,) in con.execute("select function_name from duckdb_functions()").fetchall()
    }
    for udf in UDFS:
        if udf.name not in present:
            con.create_function(
                udf.name,
                udf.for_duckdb(),
                [duckdb.sqltype(name) for name in udf.parameters],
                duckdb.sqltype(udf.returns),
                type=PythonUDFType.ARROW,
                null_handling=FunctionNullHandling.SPECIAL,
            )
    return con


def run_with_udfs(
    con: DuckDBPyConnection, sql: str, parameters: object = None
) -> duckdb.DuckDBPyRelation:
    """Bind a query, and load the UDFs only if it turns out to name something unknown."""
    with contextlib.suppress(duckdb.CatalogException):
        return con.sql(sql, params=parameters)
    return register(con).sql(sql, params=parameters)
