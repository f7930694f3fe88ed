"""Reading and running the SQL that ships with the package."""

import re
from functools import cache
from importlib import resources
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyConnection

if TYPE_CHECKING:
    import jinja2
    import pyarrow as pa


def read_folder(folder: str, package: str = "citesql.sql") -> dict[str, str]:
    """The text of each SQL file in a folder, by name and in order of name."""
    files = sorted(resources.files(package).joinpath(folder).iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".sql"): file.read_text(encoding="utf-8")
        for file in files
        if file.name.endswith(".sql")
    }


def statement(name: str, /, **variables: Any) -> str:
    """For 'ledger.add', the block headed `-- name: add` in sql/client/ledger.sql, rendered."""
    topic, block = name.split(".")
    return render(_blocks(topic)[block], **variables)


@cache
def _blocks(topic: str) -> dict[str, str]:
    text = resources.files("citesql.sql").joinpath(f"client/{topic}.sql").read_text("utf-8")
    parts = re.split(r"^-- name: (\w+)\n", text, flags=re.MULTILINE)
    return dict(zip(parts[1::2], parts[2::2], strict=True))


def render(sql: str, /, **variables: Any) -> str:
    """Our SQL is Jinja, with sql/macros at hand. Users' text is only ever a variable."""
    return _template(sql).render(variables) if "{{" in sql or "{%" in sql else sql


@cache
def _template(sql: str) -> "jinja2.Template":
    return _environment().from_string(sql)


@cache
def _environment() -> "jinja2.Environment":
    import jinja2  # A look-up renders nothing, and should not wait for this.

    environment = jinja2.Environment(
        trim_blocks=True, keep_trailing_newline=True, undefined=jinja2.StrictUndefined
    )
    environment.filters |= {"identifier": identifier, "literal": literal}
    for macros in read_folder("macros").values():
        exported = vars(environment.from_string(macros).module)
        environment.globals |= {name: item for name, item in exported.items() if name[0] != "_"}
    return environment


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
