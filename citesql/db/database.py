"""Opening the database file, to read it or to change it in one transaction."""

import hashlib
import os
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass
from functools import cache
from importlib import resources
from pathlib import Path

from duckdb import DuckDBPyConnection

from citesql.db import (
    built_ins,
    dbfile,
    functions,
    hosts,
    memory,
    migrations,
    settings,
    sqlfiles,
    study_results,
)
from citesql.errors import CitesqlError

Database = str | os.PathLike[str] | DuckDBPyConnection | None

# Set in a snapshot until anything changes it. While it is set, a newer one may replace the file.
SNAPSHOT = "snapshot"


def locate(db: Database) -> Path:
    """The file named, else $CITESQL_DB, else citesql.duckdb. For a connection, its file."""
    if host := hosts.of(db):
        return hosts.path_of(host)
    if not isinstance(db, str | os.PathLike | None):
        raise CitesqlError(
            f'db= takes a file\'s name, ":memory:" or a DuckDB connection, not {type(db).__name__}.'
        )
    path = Path(db or os.environ.get("CITESQL_DB") or "citesql.duckdb").expanduser()
    if str(path).startswith(":memory:"):
        raise CitesqlError(
            f"A database in memory ({path}) would be gone after this command. Name a file instead."
        )
    return path


def exists(db: Database) -> bool:
    return hosts.has_citesql(host) if (host := hosts.of(db)) else not dbfile.is_absent(locate(db))


def open_in_host(host: DuckDBPyConnection) -> DuckDBPyConnection | None:
    """A cursor, or None if the host's tables or views are those of an earlier release."""
    _refuse_empty(host)
    with ExitStack() as unless_returned:
        con = unless_returned.enter_context(hosts.cursor(host))
        if migrations.pending(con, hosts.path_of(host)) or is_stale(con):
            return None
        unless_returned.pop_all()
        return con


def open_if_current(path: Path, *, read_only: bool) -> DuckDBPyConnection | None:
    """A connection, or None if the file's tables or views are those of an earlier release."""
    with dbfile.explaining_failure(path), ExitStack() as unless_returned:
        con = unless_returned.enter_context(
            _open_to_read(path) if read_only else _open_to_write(path)
        )
        built_ins.prefer(con)
        if migrations.pending(con, path) or is_stale(con):
            return None
        memory.limit(con)
        if not read_only:
            settings.put(con, SNAPSHOT, None)
        unless_returned.pop_all()
        return con


@dataclass
class Transaction:
    con: DuckDBPyConnection
    path: Path
    migrated: list[str]


@contextmanager
def transaction(
    db: Database, *, create: bool = False, keep: bool = True, memory_limit: str | None = None
) -> Iterator[Transaction]:
    """Migrate and change a database, wholly or not at all. `keep=False` is a dry run."""
    path = locate(db)
    with dbfile.explaining_failure(path):
        if host := hosts.of(db):
            memory.refuse_for_host(memory_limit)
            if not create:
                _refuse_empty(host)
            with hosts.writing(host) as con:
                is_new = not hosts.has_citesql(host)
                yield from _set_up_in_host(con, path, keep) if is_new else _change(con, path, keep)
            return
        if not (create and dbfile.is_absent(path)):
            with _open_to_write(path) as con:
                _prepare(con, memory_limit)
                yield from _change(con, path, keep)
            return
        with dbfile.drafting(path) as draft:
            with dbfile.open_file(draft, read_only=False) as con:
                sqlfiles.run(con, "schema.begin_draft")
                _prepare(con, memory_limit)
                yield _begin(con, path, migrations.shipped())
                if not keep:
                    return
                sqlfiles.run(con, "schema.finish_draft")
            if not dbfile.is_absent(path):
                raise CitesqlError(f"Another program has just created {path}. Try again.")
            dbfile.put_in_place(draft, path)


def _change(con: DuckDBPyConnection, path: Path, keep: bool) -> Iterator[Transaction]:
    with study_results.kept(con, is_dry_run=not keep):
        yield _begin(con, path, migrations.pending(con, path))
    if keep:
        con.commit()


def _set_up_in_host(con: DuckDBPyConnection, path: Path, keep: bool) -> Iterator[Transaction]:
    hosts.refuse_taken_schemas(con)
    begun = _begin(con, path, migrations.shipped())
    sqlfiles.run(con, "schema.create_schemas")
    built_ins.prefer(con)
    settings.put(con, hosts.HOSTED, "true")
    yield begun
    if keep:
        con.commit()


def _refuse_empty(host: DuckDBPyConnection) -> None:
    if not hosts.has_citesql(host):
        raise CitesqlError(
            "Nothing is loaded into this connection's current database yet. Call citesql.load or "
            "citesql.demo with the same db= first."
        )


def is_stale(con: DuckDBPyConnection) -> bool:
    """Whether the derived tables and views were built from other SQL than this release has."""
    return settings.get(con, "definitions") != definitions_checksum()


@cache
def definitions_checksum() -> str:
    root = Path(str(resources.files("citesql.sql")))
    files = (
        file for name in ("macros", "models", "views") for file in root.glob(f"{name}/**/*.sql")
    )
    texts = sorted(file.read_text("utf-8") for file in files)
    return hashlib.sha256(repr(texts).encode()).hexdigest()


def _prepare(con: DuckDBPyConnection, memory_limit: str | None) -> None:
    built_ins.prefer(con)
    memory.limit(con, memory_limit)
    sqlfiles.run(con, "schema.tune_for_writing")
    functions.register(con)


def _begin(con: DuckDBPyConnection, path: Path, missing: list[migrations.Migration]) -> Transaction:
    con.begin()
    for migration in missing:
        migrations.apply(con, migration)
    if missing:
        settings.put(con, "definitions", None)
    settings.put(con, SNAPSHOT, None)
    return Transaction(con, path, [migration.name for migration in missing])


def _open_to_read(path: Path) -> DuckDBPyConnection:
    if dbfile.is_absent(path):
        raise CitesqlError(
            f"There is no database at {path} yet. Build one with `citesql load FILES` or "
            "`citesql demo`, or name another with --db."
        )
    return dbfile.open_file(path, read_only=True)


def _open_to_write(path: Path) -> DuckDBPyConnection:
    """Check the file read-only first, because merely opening it for writing can change it."""
    with dbfile.explaining_failure(path), _open_to_read(path) as con:
        built_ins.prefer(con)
        migrations.pending(con, path)
        for schema, table, _ in sqlfiles.rows(con, "schema.objects"):
            if schema == "cs_base":
                # DuckDB verifies the checksum of each block that it reads.
                con.execute(
                    f"select bit_xor(hash(*columns(*))) from cs_base.{sqlfiles.identifier(table)}"
                ).fetchall()
    return dbfile.open_file(path, read_only=False)
