"""Copies of a database for dashboards, which a later copy may replace while they are unchanged."""

import hashlib
import json
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.api import whole_views
from citesql.build import extension, models, publishing
from citesql.db import built_ins, database, dbfile, settings, sqlfiles
from citesql.db.database import SNAPSHOT, Database
from citesql.db.sqlfiles import identifier, literal
from citesql.errors import CitesqlError

# The setting that holds the digests of the analyst's objects, as they were copied.
OWN_WORK = "snapshot_own_work"
# A public snapshot has no table of settings, so a macro of this name holds the digest of its contents.
SEAL = "citesql_snapshot"


def write(con: DuckDBPyConnection, target: Path, db: Database, *, is_public: bool) -> None:
    source = database.locate(db)
    if target.exists() and source.exists() and target.samefile(source):
        raise CitesqlError(f"{target} is the database itself. Give the snapshot another name.")
    if not dbfile.is_absent(target) and not _is_untouched_snapshot(target, _own_work(con)):
        raise CitesqlError(
            f"{target} is not a snapshot, or was changed since it was made, so it is not "
            "overwritten. Give another name, or delete it."
        )
    messages.progress(f"Writing {target}")
    (name,) = con.execute("select current_database()").fetchall()[0]
    with dbfile.drafting(target) as draft:
        with _attached(con, name, draft):
            if is_public:
                _copy_public(con)
            else:
                con.execute(f"copy from database {identifier(name)} to cs_snapshot")
            _add_macros(con)
        # DuckDB spells a macro differently once it is saved, so digests are taken afresh.
        with _attached(con, name, draft):
            _seal(con, is_public)
        dbfile.put_in_place(draft, target)


@contextmanager
def _attached(con: DuckDBPyConnection, source: str, draft: Path) -> Iterator[None]:
    con.execute(f"attach {literal(str(draft))} as cs_snapshot (read_write)")
    try:
        yield
        con.execute("checkpoint cs_snapshot")
    finally:
        con.execute(f"use {identifier(source)}.main; detach cs_snapshot")


def _copy_public(con: DuckDBPyConnection) -> None:
    """Each public view becomes a table, since what the views read is left behind."""
    con.execute("create schema cs_snapshot.v1")
    views = models.public_views()
    for name, (first, *further) in whole_views.in_parts(con, (view.name for view in views)):
        con.execute(f"create table cs_snapshot.v1.{name} as {first}")
        for part in further:
            con.execute(f"insert into cs_snapshot.v1.{name} {part}")
    con.execute("use cs_snapshot.main")
    for view in views:
        publishing.publish(con, view, is_name_free=True, kind="table")


def _add_macros(con: DuckDBPyConnection) -> None:
    """The scalar ones, where no analyst has taken the name."""
    con.execute("use cs_snapshot.main")
    for part in ("scalars", "wilson"):
        con.execute(extension.macros(part, "create macro if not exists"))


def _seal(con: DuckDBPyConnection, is_public: bool) -> None:
    con.execute("use cs_snapshot.main")
    built_ins.prefer(con)
    own_work = sorted(_own_work(con))
    if is_public:
        con.execute(f"create macro cs_snapshot.main.{SEAL}() as {literal(_digest(own_work))}")
    else:
        settings.put(con, SNAPSHOT, _contents(con))
        settings.put(con, OWN_WORK, json.dumps(own_work))


def _is_untouched_snapshot(path: Path, in_source: set[str]) -> bool:
    """Whether all of an analyst's work in it is as it was copied, or as the source has it."""
    try:
        with dbfile.open_file(path, read_only=True) as con:
            built_ins.prefer(con)
            if seal := sqlfiles.rows(con, "schema.macro_text", name=SEAL):
                return seal == [(literal(_digest(sorted(_own_work(con)))),)]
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
        if name == SEAL:
            continue
        hashed = f"select sum(hash(*columns(*))) from {identifier(schema)}.{identifier(name)}"
        cells = con.execute(hashed).fetchall() if is_table else None
        digests.add(_digest((schema, name, definition, cells)))
    return digests


def _digest(value: object) -> str:
    return hashlib.sha256(repr(value).encode()).hexdigest()
