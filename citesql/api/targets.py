"""Writing a file whole or not at all, and never over a database or one of its inputs."""

import os
import shutil
import sys
import tempfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from duckdb import DuckDBPyConnection

from citesql.api.connecting import open_current
from citesql.db import database, dbfile, sqlfiles
from citesql.db.database import Database
from citesql.errors import CitesqlError

# What `tempfile` adds to a prefix.
RANDOM_LETTERS = 8


def check_target(output: Path | None, db: Database, loaded: list[Path] | None = None) -> None:
    """Refuse to write over a database, or a file that was loaded or imported into this one.

    Whoever has the database open can pass its `loaded_files`.
    """
    if output is None:
        return
    if output.is_dir() or not output.resolve().parent.is_dir():
        raise CitesqlError(f"Cannot write {output}: give a file in a folder that exists.")
    if output.resolve() == dbfile.log_of(database.locate(db).resolve()):
        raise CitesqlError(f"{output} is the database's log. Give the output another name.")
    if not output.is_file():
        return
    with output.open("rb") as existing:
        if existing.read(12).endswith(b"DUCK"):
            raise CitesqlError(f"{output} is a database. Give the output another name.")
    if loaded is None and database.exists(db):
        with open_current(db) as con:
            loaded = loaded_files(con)
    if any(path.samefile(output) for path in loaded or ()):
        raise CitesqlError(f"{output} is one of the loaded files. Give the output another name.")


def loaded_files(con: DuckDBPyConnection) -> list[Path]:
    """The loaded files that still exist."""
    paths = [Path(path) for (path,) in sqlfiles.rows(con, "lookup.loaded_paths")]
    return [path for path in paths if path.exists()]


def drafts_in(folder: Path, prefix: str = ".citesql-") -> tempfile.TemporaryDirectory[str]:
    """A temporary folder, in place of any with this prefix that a killed command has left."""
    for left in folder.glob(prefix + "[a-z0-9_]" * RANDOM_LETTERS):
        shutil.rmtree(left, ignore_errors=True)
    return tempfile.TemporaryDirectory(dir=folder, prefix=prefix)


def _drafts_beside(file: Path) -> tempfile.TemporaryDirectory[str]:
    """Each file has its own prefix, so that commands can write to one folder side by side."""
    return drafts_in(file.parent, f".citesql-{zlib.crc32(os.fsencode(file.name)):08x}-")


@contextmanager
def writing(output: Path | None) -> Iterator[Path]:
    """A draft to write, which then becomes the file, or is sent to the device or standard output."""
    is_file = output is not None and (output.is_file() or not output.exists())
    # A draft beside the file, renamed when whole, never leaves half a result under its name.
    with (
        _drafts_beside(output.resolve())
        if output and is_file
        else tempfile.TemporaryDirectory(prefix="citesql-")
    ) as folder:
        draft = Path(folder, "rows")
        yield draft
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
