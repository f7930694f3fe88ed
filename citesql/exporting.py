"""Publishing a database: as a snapshot for dashboards, or as a file for each public view."""

import hashlib
import os
import tempfile
from pathlib import Path

from duckdb import DuckDBPyConnection

from citesql import database, dbfile, messages, row_files, settings, sqlfiles, targets
from citesql.database import SNAPSHOT, Database
from citesql.errors import CitesqlError
from citesql.sqlfiles import identifier, literal

SNAPSHOT_SUFFIXES = (".duckdb", ".ddb", ".db")
FORMATS = ("parquet", "csv")
# Lists the files that exports have put in a folder, which are the only ones that they may replace.
MANIFEST = ".citesql-export"


def export(
    path: str | os.PathLike[str], *, format: str | None = None, db: Database = None
) -> list[Path]:
    """Write a compact snapshot to FILE.duckdb, or the public views to a folder. Returns the files."""
    target = Path(path).expanduser()
    if target.suffix.lower() in SNAPSHOT_SUFFIXES:
        if format:
            raise CitesqlError(
                "--format is for a folder of views. A snapshot is always a DuckDB file."
            )
        _snapshot(target, db)
        return [target]
    if (format or "parquet") not in FORMATS:
        raise CitesqlError(f"The views can be exported as {' or '.join(FORMATS)}, not {format}.")
    return _views(target, format or "parquet", db)


def _snapshot(target: Path, db: Database) -> None:
    source = database.locate(db)
    if not dbfile.is_absent(target):
        if source.exists() and target.samefile(source):
            raise CitesqlError(f"{target} is the database itself. Give the snapshot another name.")
        if not _is_untouched_snapshot(target):
            raise CitesqlError(
                f"{target} is not a snapshot, or was changed since it was made, so it is not "
                "overwritten. Give another name, or delete it."
            )
    with dbfile.explaining_failure(target), database.open_current(db) as reader:
        messages.progress(f"Writing {target}")
        (name,) = reader.execute("select current_database()").fetchall()[0]
        with dbfile.drafting(target) as draft:
            reader.execute(f"attach {literal(str(draft))} as cs_snapshot (read_write)")
            try:
                reader.execute(f"copy from database {identifier(name)} to cs_snapshot")
                reader.execute("use cs_snapshot")
                settings.put(reader, SNAPSHOT, _contents(reader))
                reader.execute("checkpoint cs_snapshot")
            finally:
                reader.execute(f"use {identifier(name)}; detach cs_snapshot")
            dbfile.put_in_place(draft, target)


def _is_untouched_snapshot(path: Path) -> bool:
    try:
        with dbfile.open_file(path, read_only=True) as con:
            return _is_marked(con)
    except dbfile.InUseError:
        # A dashboard may have it open for writing, and that must not stop a new one.
        return _is_untouched_snapshot(dbfile.temporary_copy(path))
    except CitesqlError:
        return False


def _is_marked(con: DuckDBPyConnection) -> bool:
    objects = {(schema, name) for schema, name, _ in sqlfiles.rows(con, "schema.objects")}
    return ("cs_base", "settings") in objects and settings.get(con, SNAPSHOT) == _contents(con)


def _contents(con: DuckDBPyConnection) -> str:
    """Changes when another client, which knows nothing of the mark, adds a table, a view or rows."""
    return hashlib.sha256(repr(sqlfiles.rows(con, "schema.contents")).encode()).hexdigest()


def _views(folder: Path, format_: str, db: Database) -> list[Path]:
    if folder.is_file():
        raise CitesqlError(f"{folder} is a file. Give a folder, or a name that ends in .duckdb.")
    if folder.suffix in (".wal", ".draft", ".tmp", ".fetch"):
        raise CitesqlError(
            f"A database keeps its own files under names like {folder}. Give another."
        )
    manifest = folder / MANIFEST
    ours = set(manifest.read_text("utf-8").split()) if manifest.is_file() else set()
    with database.open_current(db) as con:
        files = {
            view: folder / f"{view}.{format_}"
            for (view,) in sqlfiles.rows(con, "schema.public_views")
        }
        for file in filter(Path.exists, files.values()):
            if file.name not in ours:
                raise CitesqlError(
                    f"{file} is not from an earlier export, so it is not overwritten. Give another folder."
                )
            targets.check_target(file, db)
        folder.mkdir(parents=True, exist_ok=True)
        # All are written before any is moved in, so that a failure leaves the earlier set whole.
        with (
            dbfile.explaining_failure(folder),
            tempfile.TemporaryDirectory(dir=folder, prefix=".citesql-") as drafts,
        ):
            for view, file in files.items():
                messages.progress(f"Writing {file}")
                row_files.save(
                    con.sql(f"from v1.{identifier(view)}"), format_, Path(drafts, file.name)
                )
            manifest.write_text(
                "\n".join(sorted(ours | {file.name for file in files.values()})), "utf-8"
            )
            for file in files.values():
                Path(drafts, file.name).replace(file)
    if stale := sorted(
        name for name in ours - {file.name for file in files.values()} if (folder / name).exists()
    ):
        messages.note(
            f"{folder} also has {len(stale)} files from an earlier export, such as {stale[0]}."
        )
    return list(files.values())
