"""Saving rows as CSV, JSON or Parquet."""

from pathlib import Path

from duckdb import DuckDBPyRelation

from citesql.sqlfiles import identifier, literal

COPY_OPTIONS = {
    "csv": "format csv, header",
    "json": "format json, array",
    "parquet": "format parquet",
}
FORMULA_STARTS = "=+@\t\r-"


def save(rows: DuckDBPyRelation, format_: str, path: Path) -> None:
    result = rows.project("*")  # This gives repeated column names a suffix.
    if format_ == "csv":
        result = result.project(", ".join(map(_inert, result.columns, map(str, result.types))))
    result.query("shown", f"copy shown to {literal(str(path))} ({COPY_OPTIONS[format_]})")


def _inert(name: str, type_: str) -> str:
    """The column, with an apostrophe before any text that a spreadsheet would run as a formula."""
    cells = identifier(name)
    if type_ == "VARCHAR" or type_.startswith("ENUM"):
        cells = f"regexp_replace({cells}, '^([{FORMULA_STARTS}])', '''\\1')"
    heading = f"'{name}" if name[0] in FORMULA_STARTS else name
    return f"{cells} as {identifier(heading)}"
