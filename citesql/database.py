"""Opening the database file, to read it or to change it in one transaction."""

import hashlib
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from citesql import functions, migrations, settings, sqlfiles
from citesql.errors import CitesqlError, first_line

Database = str | os.PathLike[str] | None

# The oldest format: BI drivers embed DuckDB 1.x, which refuses 2.0's default.
STORAGE_VERSION = "v1.0.0"
SCHEMAS = ("v1", "cs_base", "cs_derived", "cs_results")


def locate(db: Database) -> Path:
    """The file named, else $CITESQL_DB, else citesql.duckdb."""
    return Path(db or os.environ.get("CITESQL_DB") or "citesql.duckdb").expanduser()


def connect(path: Database = None, *, read_only: bool = True) -> DuckDBPyConnection:
    """A DuckDB connection to a citesql database, with the UDFs registered.

    It is read-only unless asked, so that other readers can have the file open too.
    """
    if path == ":memory:":
        return functions.register(duckdb.connect())
    return functions.register(open_current(path, read_only=read_only))


def open_current(db: Database, *, read_only: bool = True) -> DuckDBPyConnection:
    """Open a database whose tables and views are those of this release."""
    path = locate(db)
    con = _open(path, read_only=read_only)
    try:
        missing = migrations.pending(con, path)
        if missing == migrations.shipped():
            raise _no_database(path)
        if missing or is_stale(con):
            raise CitesqlError(
                f"{path} was built by another release of citesql. "
                f"Run `citesql migrate --db {path}` to bring it up to date."
            )
    except BaseException:
        con.close()
        raise
    return con


@dataclass
class Transaction:
    con: DuckDBPyConnection
    path: Path
    migrated: list[str]


@contextmanager
def transaction(db: Database, *, create: bool = False, keep: bool = True) -> Iterator[Transaction]:
    """Migrate and change a database, wholly or not at all. `keep=False` is a dry run."""
    path = locate(db)
    is_new = create and not path.exists()
    if is_new:
        _create(path)
    is_committed = False
    try:
        with _open(path, read_only=False) as con:
            sqlfiles.run(con, "schema.tune_for_writing")
            functions.register(con)
            con.begin()
            missing = migrations.pending(con, path)
            if not create and missing == migrations.shipped():
                raise _no_database(path)
            for migration in missing:
                migrations.apply(con, migration)
            if missing:
                settings.put(con, "definitions", None)
            yield Transaction(con, path, [migration.name for migration in missing])
            if keep:
                con.commit()
                is_committed = True
    finally:
        if is_new and not is_committed:
            path.unlink(missing_ok=True)


def is_stale(con: DuckDBPyConnection) -> bool:
    """Whether the derived tables and views were built from other SQL than this release has."""
    return settings.get(con, "definitions") != definitions_checksum()


@cache
def definitions_checksum() -> str:
    definitions = [sqlfiles.read_folder(name) for name in ("derived", "results", "views/v1")]
    return hashlib.sha256(repr(definitions).encode()).hexdigest()


def _create(path: Path) -> None:
    if not path.parent.is_dir():
        raise CitesqlError(f"There is no folder {path.parent} to put the database in.")
    if path.name.partition(".")[0].lower() in SCHEMAS:
        raise CitesqlError(
            f"DuckDB would confuse a database called {path.name} with the schema of that name. "
            "Choose another name with --db."
        )
    try:
        duckdb.connect(path, config={"storage_compatibility_version": STORAGE_VERSION}).close()
    except duckdb.Error as error:
        raise CitesqlError(f"Cannot create {path}: {first_line(error)}") from error


def _open(path: Path, *, read_only: bool) -> DuckDBPyConnection:
    if not path.exists():
        raise _no_database(path)
    try:
        return duckdb.connect(path, read_only=read_only)
    except duckdb.ConnectionException as error:
        if read_only:
            # This process has it open for writing, and DuckDB allows one mode at a time.
            return duckdb.connect(path)
        raise CitesqlError(
            f"This program has {path} open read-only. Close that connection and try again."
        ) from error
    except duckdb.Error as error:
        holder = re.search(r"lock is held in (.+?\(PID \d+\))", str(error))
        if holder:
            raise CitesqlError(
                f"{path} is in use by {holder[1]}. Close it there or let it finish, and try again."
            ) from error
        raise CitesqlError(f"Cannot open {path}: {first_line(error)}") from error


def _no_database(path: Path) -> CitesqlError:
    return CitesqlError(
        f"There is no database at {path} yet. Build one with `citesql load FILES` or "
        "`citesql demo`, or name another with --db."
    )
