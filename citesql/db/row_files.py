"""Saving rows as CSV, JSON, Parquet or a workbook."""

import shutil
from collections.abc import Sequence
from functools import reduce
from pathlib import Path

from duckdb import DuckDBPyRelation

from citesql.db.sqlfiles import identifier, literal

FORMULA_STARTS = "=+@\t\r-"
# As in the Parquet files that DuckDB writes.
ROWS_IN_A_GROUP = 122_880


def save(rows: DuckDBPyRelation, format_: str, path: Path) -> None:
    if len(set(map(str.lower, rows.columns))) < len(rows.columns):
        rows = rows.project("*")  # This gives repeated column names a suffix.
    if format_ == "csv":
        _without_formulas(rows).write_csv(str(path), header=True)
    elif format_ == "parquet":
        rows.write_parquet(str(path))
    elif format_ == "xlsx":
        from citesql.db import spreadsheets  # Other formats should not wait for openpyxl.

        spreadsheets.save(rows, path)
    else:
        rows.query("shown", f"copy shown to {literal(str(path))} (format json, array)")


def save_in_turn(parts: Sequence[DuckDBPyRelation], format_: str, path: Path) -> None:
    """The rows of several queries as one file. For CSV and Parquet, only one runs at a time."""
    if len(parts) > 1 and format_ == "csv":
        _join_csv(parts, path)
    elif len(parts) > 1 and format_ == "parquet":
        _join_parquet(parts, path)
    else:
        save(reduce(DuckDBPyRelation.union, parts), format_, path)


def _join_csv(parts: Sequence[DuckDBPyRelation], path: Path) -> None:
    save(parts[0], "csv", path)
    further = path.with_suffix(".part")
    for part in parts[1:]:
        _without_formulas(part).write_csv(str(further), header=False)
        with further.open("rb") as lines, path.open("ab") as whole:
            shutil.copyfileobj(lines, whole)
        further.unlink()


def _join_parquet(parts: Sequence[DuckDBPyRelation], path: Path) -> None:
    """DuckDB cannot add to a Parquet file."""
    import pyarrow.parquet as pq

    with pq.ParquetWriter(path, parts[0].limit(0).to_arrow_table().schema) as writer:
        for part in parts:
            for batch in part.to_arrow_reader(ROWS_IN_A_GROUP):
                writer.write(batch)


def _without_formulas(rows: DuckDBPyRelation) -> DuckDBPyRelation:
    return rows.project(", ".join(map(_as_text, rows.columns, map(str, rows.types))))


def _as_text(name: str, type_: str) -> str:
    """The column, with an apostrophe before any text that a spreadsheet would run as a formula."""
    cells = identifier(name)
    if type_ == "VARCHAR" or type_.startswith("ENUM"):
        cells = f"regexp_replace({cells}, '^([{FORMULA_STARTS}])', '''\\1')"
    heading = f"'{name}" if name[0] in FORMULA_STARTS else name
    return f"{cells} as {identifier(heading)}"
