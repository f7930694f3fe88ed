"""Saving rows as CSV, JSON, Parquet or a workbook."""

from pathlib import Path

from duckdb import DuckDBPyRelation

from citesql.db.sqlfiles import identifier, literal

FORMULA_STARTS = "=+@\t\r-"


def save(rows: DuckDBPyRelation, format_: str, path: Path) -> None:
    if len(set(map(str.lower, rows.columns))) < len(rows.columns):
        rows = rows.project("*")  # This gives repeated column names a suffix.
    if format_ == "csv":
        inert = rows.project(", ".join(map(_inert, rows.columns, map(str, rows.types))))
        inert.write_csv(str(path), header=True)
    elif format_ == "parquet":
        rows.write_parquet(str(path))
    elif format_ == "xlsx":
        from citesql.db import spreadsheets  # Other formats should not wait for openpyxl.

        spreadsheets.save(rows, path)
    else:
        rows.query("shown", f"copy shown to {literal(str(path))} (format json, array)")


def _inert(name: str, type_: str) -> str:
    """The column, with an apostrophe before any text that a spreadsheet would run as a formula."""
    cells = identifier(name)
    if type_ == "VARCHAR" or type_.startswith("ENUM"):
        cells = f"regexp_replace({cells}, '^([{FORMULA_STARTS}])', '''\\1')"
    heading = f"'{name}" if name[0] in FORMULA_STARTS else name
    return f"{cells} as {identifier(heading)}"
