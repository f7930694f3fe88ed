"""Numbered, forward-only changes to the base tables, checksummed in a ledger."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from duckdb import CatalogException, DuckDBPyConnection

from citesql.db import sqlfiles
from citesql.errors import CitesqlError


@dataclass(frozen=True)
class Migration:
    name: str
    sql: str

    @property
    def version(self) -> int:
        return int(self.name.partition("_")[0])

    @property
    def sha256(self) -> str:
        return hashlib.sha256(self.sql.encode()).hexdigest()


def shipped() -> list[Migration]:
    return [Migration(name, sql) for name, sql in sqlfiles.read_folder("migrations").items()]


def pending(con: DuckDBPyConnection, path: Path) -> list[Migration]:
    """The migrations that a file lacks. Refuses a file that this release must not touch."""
    try:
        applied = sqlfiles.rows(con, "schema.applied_migrations")
    except CatalogException:
        raise CitesqlError(
            f"{path} is not a citesql database. Name another file with --db."
        ) from None
    known = {migration.version: migration for migration in shipped()}
    for version, name, sha256 in applied:
        if version not in known:
            raise CitesqlError(
                f"{path} was written by a newer citesql (migration {name}). Upgrade citesql."
            )
        if known.pop(version).sha256 != sha256:
            raise CitesqlError(
                f"Migration {name} is not the one that was applied to {path}: its checksum "
                "differs. Reinstall citesql, and put any change in a new migration."
            )
    return list(known.values())


def apply(con: DuckDBPyConnection, migration: Migration) -> None:
    """Call inside a transaction, so that the change and its ledger row commit together."""
    con.execute(migration.sql)
    sqlfiles.run(
        con,
        "schema.record_migration",
        version=migration.version,
        name=migration.name,
        sha256=migration.sha256,
    )
