"""Writing rows as a table, CSV, JSON or Parquet, to standard output or a file."""

import shutil
import sys
import tempfile
from pathlib import Path

from duckdb import DuckDBPyRelation

from citesql import database, ledger
from citesql.cli import tables, terminal
from citesql.cli.options import Format
from citesql.database import Database
from citesql.errors import CitesqlError
from citesql.sqlfiles import identifier, literal

SUFFIXES = {
    ".csv": Format.csv,
    ".json": Format.json,
    ".parquet": Format.parquet,
    ".txt": Format.table,
}
COPY_OPTIONS = {
    Format.csv: "format csv, header",
    Format.json: "format json, array",
    Format.parquet: "format parquet",
}


def write(rows: DuckDBPyRelation, format_: Format | None, output: Path | None) -> None:
    terminal.end_progress()
    if output is None and format_ in (None, Format.table):
        tables.show(rows)
        return
    format_ = format_ or SUFFIXES.get(output.suffix.lower() if output else "")
    if format_ is None:
        raise CitesqlError(
            f"The suffix of {output} names no format. Add --format csv, json, parquet or table."
        )
    if output is None and format_ == Format.parquet and sys.stdout.isatty():
        raise CitesqlError("Parquet is not text. Add --output FILE.")
    is_file = output is not None and (output.is_file() or not output.exists())
    # A draft beside the file, renamed when whole, never leaves half a result under its name.
    with tempfile.TemporaryDirectory(
        dir=output.resolve().parent if output and is_file else None, prefix=".citesql-"
    ) as folder:
        draft = Path(folder, "rows")
        _save(rows, format_, draft)
        if output and is_file:
            draft.replace(output.resolve())
            return
        with draft.open("rb") as saved:
            if output:
                with output.open("wb") as device:
                    shutil.copyfileobj(saved, device)
            else:
                shutil.copyfileobj(saved, sys.stdout.buffer)
                sys.stdout.flush()


def check_target(output: Path | None, db: Database) -> None:
    """Refuse to write over a database or a file that was loaded into this one."""
    if output is None:
        return
    if output.is_dir() or not output.resolve().parent.is_dir():
        raise CitesqlError(f"Cannot write {output}: give a file in a folder that exists.")
    if not output.is_file():
        return
    with output.open("rb") as existing:
        if existing.read(12).endswith(b"DUCK"):
            raise CitesqlError(f"{output} is a database. Give --output another name.")
    if database.locate(db).exists():
        with database.open_current(db) as con:
            loaded = [Path(path) for path in ledger.entries(con)]
        if any(path.exists() and path.samefile(output) for path in loaded):
            raise CitesqlError(f"{output} is one of the loaded files. Give --output another name.")


def _save(rows: DuckDBPyRelation, format_: Format, path: Path) -> None:
    if format_ == Format.table:
        with path.open("w", encoding="utf-8") as file:
            file.writelines(f"{line}\n" for line in tables.whole(rows))
        return
    result = rows.project("*")  # This gives repeated column names a suffix.
    if format_ == Format.csv:
        result = _safe_for_spreadsheets(result)
    result.query("shown", f"copy shown to {literal(str(path))} ({COPY_OPTIONS[format_]})")


def _safe_for_spreadsheets(rows: DuckDBPyRelation) -> DuckDBPyRelation:
    """Put an apostrophe before text that a spreadsheet would run as a formula."""
    return rows.project(
        ", ".join(
            rf"regexp_replace({name}, '^([=+@\t\r-])', '''\1') as {name}"
            if type_ == "VARCHAR"
            else name
            for name, type_ in zip(map(identifier, rows.columns), map(str, rows.types), strict=True)
        )
    )
