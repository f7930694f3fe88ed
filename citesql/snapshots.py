"""Copies of a database for dashboards, which a later copy may replace while they are unchanged."""

import hashlib
from pathlib import Path

from duckdb import DuckDBPyConnection

from citesql import database, dbfile, messages, settings, sqlfiles
from citesql.database import SNAPSHOT, Database
from citesql.errors import CitesqlError
from citesql.sqlfiles import identifier, literal


def write(target: Path, db: Database) -> None:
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
