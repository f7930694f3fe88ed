"""Adding the UDFs to a connection."""

import contextlib

import duckdb
from duckdb import DuckDBPyConnection
from duckdb.func import FunctionNullHandling, PythonUDFType

from citesql.db import sqlfiles


def register(con: DuckDBPyConnection) -> DuckDBPyConnection:
    """Add citesql's UDFs to a DuckDB connection, and return it. A second call does no harm."""
    # Arrow would import it inside the first UDF, where Ctrl-C is lost or deadlocks DuckDB's threads.
    import pandas  # noqa: F401

    from citesql.udfs.catalog import UDFS  # NumPy and Arrow load only for SQL that needs them.

    present = dict(sqlfiles.rows(con, "schema.functions"))
    for udf in UDFS:
        # An analyst's macro, say their own h_index, stays in the file but must not stand in for ours.
        is_taken = present.get(udf.name, "system") != "system"
        name = f"citesql_{udf.name}" if is_taken else udf.name
        if name not in present:
            con.create_function(
                name,
                udf.for_duckdb(),
                [duckdb.sqltype(name) for name in udf.parameters],
                duckdb.sqltype(udf.returns),
                type=PythonUDFType.ARROW,
                null_handling=FunctionNullHandling.SPECIAL,
            )
        if is_taken:
            counts = range(len(udf.parameters), len(udf.parameters) + len(udf.optional) + 1)
            lists = (", ".join(f"p{number}" for number in range(count)) for count in counts)
            forms = ", ".join(f"({given}) as {name}({given})" for given in lists)
            con.execute(f"create or replace temp macro {udf.name}{forms}")
    return con


def run_with_udfs(
    con: DuckDBPyConnection, sql: str, parameters: object = None
) -> duckdb.DuckDBPyRelation:
    """Bind a query, and load the UDFs only if it turns out to name something unknown."""
    with contextlib.suppress(duckdb.CatalogException):
        return con.sql(sql, params=parameters)
    return register(con).sql(sql, params=parameters)
