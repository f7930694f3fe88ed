"""Running the SELECTs of sql/prediction, which pass their rows on in temporary tables."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyConnection

from citesql.db import sqlfiles

if TYPE_CHECKING:
    import pyarrow as pa


def fetch(con: DuckDBPyConnection, step: str, /, **parameters: Any) -> "pa.Table":
    return con.sql(_sql(step), params=_used(step, parameters)).to_arrow_table()


def keep(con: DuckDBPyConnection, step: str, table: str = "", /, **parameters: Any) -> None:
    """Keep a step's rows in a temporary table, by default of the step's own name."""
    statement = f"create or replace temp table {table or step} as\n{_sql(step)}"
    con.execute(statement, _used(step, parameters))


def insert(con: DuckDBPyConnection, step: str, table: str, /, **parameters: Any) -> None:
    con.execute(f"insert into {table} by name\n{_sql(step)}", _used(step, parameters))


@cache
def _sql(step: str) -> str:
    return sqlfiles.render(sqlfiles.read_folder("prediction")[step])


def _used(step: str, parameters: dict[str, Any]) -> dict[str, Any]:
    """Steps share their parameters, and DuckDB refuses one that a statement lacks."""
    return {name: parameters[name] for name in re.findall(r"\$(\w+)", _sql(step))}
