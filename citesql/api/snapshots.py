"""Copies of a database for dashboards, which a later copy may replace while they are unchanged."""

import hashlib
import json
from pathlib import Path

from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.api.connecting import open_current
from citesql.db import built_ins, database, dbfile, settings, sqlfiles
from citesql.db.database import SNAPSHOT, Database
from citesql.db.sqlfiles import identifier, literal
from citesql.errors import CitesqlError

# The setting that holds the digests of the analyst's objects, as they were copied.
OWN_WORK = "snapshot_own_work"


def write(target: Path, db: Database) -> None:
    source = database.locate(db)
    if target.exists() and source.exists() and target.samefile(source):
        raise CitesqlError(f"{target} is the database itself. Give the snapshot another name.")
    with dbfile.explaining_failure(target), open_current(db) as reader:
        own_work = _own_work(reader)
        if not dbfile.is_absent(target) and not _is_untouched_snapshot(target, own_work):
            raise CitesqlError(
                f"{target} is not a snapshot, or was changed since it was made, so it is not "
                "overwritten. Give another name, or delete it."
            )
        messages.progress(f"Writing {target}")
        (name,) = reader.execute("select current_database()").fetchall()[0]
        with dbfile.drafting(target) as draft:
            reader.execute(f"attach {literal(str(draft))} as cs_snapshot (read_write)")
            try:
                reader.execute(f"copy from database {identifier(name)} to cs_snapshot")
                reader.execute("use cs_snapshot")
                built_ins.prefer(reader)
                settings.put(reader, SNAPSHOT, _contents(reader))
                settings.put(reader, OWN_WORK, json.dumps(sorted(_own_work(reader))))
                reader.execute("checkpoint cs_snapshot")
            finally:
                reader.execute(f"use {identifier(name)}; detach cs_snapshot")
            dbfile.put_in_place(draft, target)


def _is_untouched_snapshot(path: Path, in_source: set[str]) -> bool:
    """Whether all of an analyst's work in it is as it was copied, or as the source has it."""
    try:
        with dbfile.open_file(path, read_only=True) as con:
            built_ins.prefer(con)
            return _is_marked(con) and _own_work(con) <= in_source.union(
                json.loads(settings.get(con, OWN_WORK) or "[]")
            )
    except dbfile.InUseError:
        # A dashboard may have it open for writing, and that must not stop a new one.
        return _is_untouched_snapshot(dbfile.temporary_copy(path), in_source)
    except CitesqlError:
        return False


def _is_marked(con: DuckDBPyConnection) -> bool:
    objects = {(schema, name) for schema, name, _ in sqlfiles.rows(con, "schema.objects")}
    return ("cs_base", "settings") in objects and settings.get(con, SNAPSHOT) == _contents(con)


def _contents(con: DuckDBPyConnection) -> str:
    """A digest that changes when any client adds a table, a view or rows."""
    return _digest(sqlfiles.rows(con, "schema.contents"))


def _own_work(con: DuckDBPyConnection) -> set[str]:
    """A digest for each object of an analyst's: of its definition and, for a table, of every cell."""
    digests = set()
    for schema, name, is_table, definition in sqlfiles.rows(con, "schema.own_definitions"):
        hashed = f"select sum(hash(*columns(*))) from {identifier(schema)}.{identifier(name)}"
        cells = con.execute(hashed).fetchall() if is_table else None
        digests.add(_digest((schema, name, definition, cells)))
    return digests


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()
