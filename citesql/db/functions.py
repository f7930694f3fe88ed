"""Adding the UDFs to a connection."""

import contextlib
from collections.abc import Callable
from typing import TYPE_CHECKING

import duckdb
from duckdb import DuckDBPyConnection
from duckdb.func import FunctionNullHandling, PythonUDFType

from citesql.db import built_ins, sqlfiles

if TYPE_CHECKING:
    from citesql.udfs.catalog import Udf

# A second name for each UDF, since the user may have registered a function under the first.
OURS = "citesql_{}"


def register(con: DuckDBPyConnection) -> DuckDBPyConnection:
    """Add citesql's UDFs to a DuckDB connection, and return it. A second call does no harm.

    Each is added for all cursors under a prefixed name, and under its own if that is free. On this
    connection a macro then takes the name, so that arguments can be named and an analyst's own
    `h_index` does not stand in for ours.
    """
    # Arrow would import it inside the first UDF, where Ctrl-C is lost or deadlocks DuckDB's threads.
    import pandas  # noqa: F401

    from citesql.udfs.catalog import UDFS  # NumPy and Arrow load only for SQL that needs them.

    present = {name for (name,) in sqlfiles.rows(con, "schema.functions")}
    # A UDF outlasts our cursor in a user's connection, so there it must not take a plain name.
    patterns = [OURS] if built_ins.hosts_search_path(con) else [OURS, "{}"]
    for udf in UDFS:
        for name in {pattern.format(udf.name) for pattern in patterns} - present:
            con.create_function(
                name,
                udf.for_duckdb(),
                [duckdb.sqltype(name) for name in udf.parameters],
                duckdb.sqltype(udf.returns),
                type=PythonUDFType.ARROW,
                null_handling=FunctionNullHandling.SPECIAL,
            )
    con.execute(";\n".join(map(_macro, UDFS)))
    return con


def run_with_udfs(
    con: DuckDBPyConnection,
    sql: str,
    parameters: object = None,
    add: Callable[[DuckDBPyConnection], DuckDBPyConnection] = register,
) -> duckdb.DuckDBPyRelation:
    """Bind a query, and `add` the functions only if it turns out to name something unknown."""
    with contextlib.suppress(duckdb.CatalogException):
        return con.sql(sql, params=parameters)
    return add(con).sql(sql, params=parameters)


def _macro(udf: "Udf") -> str:
    from citesql.udfs.catalog import DEFAULTS

    declared = (
        name if place < len(udf.parameters) else f"{name} := {DEFAULTS[name]}"
        for place, name in enumerate(udf.argument_types)
    )
    # DuckDB widens a number by itself, but does not narrow the BIGINT or HUGEINT that SQL gives.
    passed = (
        f"cast({name} as {type_})" if type_.startswith("INTEGER") else name
        for name, type_ in udf.argument_types.items()
    )
    return (
        f"create or replace temp macro {udf.name}({', '.join(declared)}) "
        f"as {OURS.format(udf.name)}({', '.join(passed)})"
    )
