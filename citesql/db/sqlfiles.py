"""Reading and running the SQL that ships with the package."""

import re
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyConnection

if TYPE_CHECKING:
    import pyarrow as pa


def read_folder(folder: str, package: str = "citesql.sql") -> dict[str, str]:
    """The text of each SQL file in a folder, by name and in order of name."""
    files = sorted(resources.files(package).joinpath(folder).iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".sql"): file.read_text(encoding="utf-8")
        for file in files
        if file.name.endswith(".sql")
    }


@cache
def statement(name: str) -> str:
    """For 'ledger.add', the block headed `-- name: add` in sql/client/ledger.sql."""
    topic, block = name.split(".")
    text = resources.files("citesql.sql").joinpath(f"client/{topic}.sql").read_text("utf-8")
    parts = re.split(r"^-- name: (\w+)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))[block]


def rows(con: DuckDBPyConnection, name: str, /, **parameters: Any) -> list[tuple[Any, ...]]:
    return con.execute(statement(name), parameters).fetchall()


def value(con: DuckDBPyConnection, name: str, /, **parameters: Any) -> Any:
    return rows(con, name, **parameters)[0][0]


def run(con: DuckDBPyConnection, name: str, /, **parameters: Any) -> None:
    con.execute(statement(name), parameters)


def header_comment(sql: str) -> list[str]:
    """The comment lines that open a file, without their dashes."""
    header = re.match(r"\s*(?:[ \t]*--.*\n)*", sql)
    assert header is not None
    return [line.strip()[2:].removeprefix(" ") for line in header[0].strip().splitlines()]


def identifier(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def literal(text: str) -> str:
    """For the statements that take no bound parameter."""
    return "'" + text.replace("'", "''") + "'"


def insert(con: DuckDBPyConnection, table: str, rows: "pa.Table") -> None:
    """By name, with NULL for what is absent. Registered rows would stay in memory until the commit."""
    cells = (
        identifier(name) if name in rows.column_names else "null"
        for name in con.table(table).columns
    )
    if len(rows):
        con.from_arrow(rows).project(", ".join(cells)).insert_into(table)
