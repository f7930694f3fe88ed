"""Writing rows as a table, CSV, JSON, Parquet or a workbook, to standard output or a file."""

import sys
from pathlib import Path

from duckdb import DuckDBPyRelation

from citesql.api.targets import check_target as check_target
from citesql.api.targets import writing
from citesql.cli import tables, terminal
from citesql.cli.options import Format
from citesql.db import row_files
from citesql.errors import CitesqlError

SUFFIXES = {
    ".csv": Format.csv,
    ".json": Format.json,
    ".parquet": Format.parquet,
    ".xlsx": Format.xlsx,
    ".txt": Format.table,
}


def write(rows: DuckDBPyRelation, format_: Format | None, output: Path | None) -> None:
    terminal.end_progress()
    if output is None and format_ in (None, Format.table):
        tables.show(rows)
        return
    format_ = format_ or SUFFIXES.get(output.suffix.lower() if output else "")
    if format_ is None:
        raise CitesqlError(
            f"The suffix of {output} names no format. Add --format csv, json, parquet, xlsx or table."
        )
    if output is None and format_ in (Format.parquet, Format.xlsx) and sys.stdout.isatty():
        raise CitesqlError(f"The format {format_} is not text. Add --output FILE.")
    with writing(output) as draft:
        _save(rows, format_, draft)


def _save(rows: DuckDBPyRelation, format_: Format, path: Path) -> None:
    if format_ == Format.table:
        with path.open("w", encoding="utf-8") as file:
            tables.write_whole(rows, file)
    else:
        row_files.save(rows, format_, path)
