"""Publishing a database: as a snapshot for dashboards, or as a file for each public view."""

import os
from pathlib import Path

from citesql import messages
from citesql.api import snapshots, targets
from citesql.api.connecting import open_current
from citesql.db import dbfile, row_files, sqlfiles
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
    db: Database = None,
) -> list[Path]:
    """Write a compact snapshot to FILE.duckdb, or the public views to a folder. Returns the files.

    A `public` snapshot holds only the rows of the public views, as a folder always does.
    """
    target = Path(path).expanduser()
    if target.suffix.lower() in SNAPSHOT_SUFFIXES:
        if format:
            raise CitesqlError(
                "--format is for a folder of views. A snapshot is always a DuckDB file."
            )
        snapshots.write(target, db, is_public=public)
        return [target]
    if (format or "parquet") not in FORMATS:
        raise CitesqlError(f"The views can be exported as {' or '.join(FORMATS)}, not {format}.")
    return _views(target, format or "parquet", db)


def _views(folder: Path, format_: str, db: Database) -> list[Path]:
    if folder.is_file():
        raise CitesqlError(f"{folder} is a file. Give a folder, or a name that ends in .duckdb.")
    if folder.suffix in (".wal", ".draft", ".tmp", ".fetch"):
        raise CitesqlError(
            f"A database keeps its own files under names like {folder}. Give another."
        )
    manifest = folder / MANIFEST
    ours = set(manifest.read_text("utf-8").split()) if manifest.is_file() else set()
    with open_current(db) as con:
        files = {
            view: folder / f"{view}.{format_}"
            for (view,) in sqlfiles.rows(con, "schema.public_views")
        }
        loaded = targets.loaded_files(con)
        for file in filter(Path.exists, files.values()):
            if file.name not in ours:
                raise CitesqlError(
                    f"{file} is not from an earlier export, so it is not overwritten. Give another folder."
                )
            targets.check_target(file, db, loaded)
        folder.mkdir(parents=True, exist_ok=True)
        # All are written before any is moved in, so that a failure leaves the earlier set whole.
        with (
            dbfile.explaining_failure(folder),
            targets.drafts_in(folder) as drafts,
        ):
            for view, file in files.items():
                messages.progress(f"Writing {file}")
                row_files.save(
                    con.sql(f"from v1.{identifier(view)}"), format_, Path(drafts, file.name)
                )
            Path(drafts, MANIFEST).write_text(
                "\n".join(sorted(ours | {file.name for file in files.values()})), "utf-8"
            )
            for file in (manifest, *files.values()):
                Path(drafts, file.name).replace(file)
    if stale := sorted(
        name for name in ours - {file.name for file in files.values()} if (folder / name).exists()
    ):
        messages.note(
            f"{folder} also has {len(stale)} files from an earlier export, such as {stale[0]}."
        )
    return list(files.values())
