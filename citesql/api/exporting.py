"""Publishing a database: as a snapshot for dashboards, or as a file for each public view."""

import os
from pathlib import Path

from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.api import snapshots, targets, whole_views
from citesql.api.connecting import open_current
from citesql.db import dbfile, hosts, memory, row_files, sqlfiles
from citesql.db.database import Database
from citesql.db.sqlfiles import identifier
from citesql.errors import CitesqlError

SNAPSHOT_SUFFIXES = (".duckdb", ".ddb", ".db")
FORMATS = ("parquet", "csv", "xlsx")
# Lists the files that exports have put in a folder, which are the only ones that they may replace.
MANIFEST = ".citesql-export"


def export(
    path: str | os.PathLike[str],
    *,
    format: str | None = None,
    public: bool = False,
    memory_limit: str | None = None,
    db: Database = None,
) -> list[Path]:
    """Write a compact snapshot to FILE.duckdb, or the public views to a folder. Returns the files.

    A `public` snapshot holds only the rows of the public views, as a folder always does.
    """
    target = Path(path).expanduser()
    is_snapshot = target.suffix.lower() in SNAPSHOT_SUFFIXES
    if is_snapshot and format:
        raise CitesqlError("--format is for a folder of views. A snapshot is always a DuckDB file.")
    if (format or "parquet") not in FORMATS:
        raise CitesqlError(f"The views can be exported as {' or '.join(FORMATS)}, not {format}.")
    if hosts.of(db):
        memory.refuse_for_host(memory_limit)
    with open_current(db) as con, dbfile.explaining_failure(target):
        memory.limit(con, memory_limit)
        if not is_snapshot:
            return _write_views(con, target, format or "parquet", db)
        snapshots.write(con, target, db, is_public=public)
        return [target]


def _write_views(con: DuckDBPyConnection, folder: Path, format_: str, db: Database) -> list[Path]:
    if folder.is_file():
        raise CitesqlError(f"{folder} is a file. Give a folder, or a name that ends in .duckdb.")
    if folder.suffix in (".wal", ".draft", ".tmp", ".fetch"):
        raise CitesqlError(
            f"A database keeps its own files under names like {folder}. Give another."
        )
    manifest = folder / MANIFEST
    ours = set(manifest.read_text("utf-8").split()) if manifest.is_file() else set()
    views = [view for (view,) in sqlfiles.rows(con, "schema.public_views")]
    files = {view: folder / f"{view}.{format_}" for view in views}
    loaded = targets.loaded_files(con)
    for file in filter(Path.exists, files.values()):
        if file.name not in ours:
            raise CitesqlError(
                f"{file} is not from an earlier export, so it is not overwritten. Give another folder."
            )
        targets.check_target(file, db, loaded)
    if format_ == "xlsx":
        _refuse_long_sheets(con, views)
    names = {file.name for file in files.values()}
    folder.mkdir(parents=True, exist_ok=True)
    # All are written before any is moved in, so that a failure leaves the earlier set whole.
    with targets.drafts_in(folder) as drafts:
        for view, parts in whole_views.in_parts(con, views):
            row_files.save_in_turn([*map(con.sql, parts)], format_, Path(drafts, files[view].name))
        Path(drafts, MANIFEST).write_text("\n".join(sorted(ours | names)), "utf-8")
        for file in (manifest, *files.values()):
            Path(drafts, file.name).replace(file)
    if stale := sorted(name for name in ours - names if (folder / name).exists()):
        messages.note(
            f"{folder} also has {len(stale)} files from an earlier export, such as {stale[0]}."
        )
    return list(files.values())


def _refuse_long_sheets(con: DuckDBPyConnection, views: list[str]) -> None:
    """Check every view first, since writing one workbook can take minutes."""
    from citesql.db.spreadsheets import MOST_ROWS  # Other formats should not wait for openpyxl.

    for view in views:
        if con.sql(f"select 1 from v1.{identifier(view)} limit 1 offset {MOST_ROWS}").fetchall():
            raise CitesqlError(
                f"A sheet holds at most {MOST_ROWS:,} rows, and {view} has more. "
                "Use --format csv or parquet."
            )
