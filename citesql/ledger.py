"""The ledger of loaded files: what is in, and taking a file's rows out again."""

import json
from dataclasses import dataclass, field
from typing import Any

from duckdb import DuckDBPyConnection

from citesql import sqlfiles
from citesql.errors import counted


@dataclass
class Version:
    """A file as it was once loaded. A workbook has a source for each of its sheets."""

    sha256: str
    options: dict[str, Any]
    is_export: bool
    source_ids: list[int] = field(default_factory=list)


@dataclass
class Entry:
    """What was loaded from one path, oldest first. Only exports have several versions."""

    path: str
    versions: list[Version] = field(default_factory=list)

    @property
    def source_ids(self) -> list[int]:
        return [source_id for version in self.versions for source_id in version.source_ids]


def entries(con: DuckDBPyConnection) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for path, sha256, options, is_export, source_ids in sqlfiles.rows(con, "ledger.entries"):
        version = Version(sha256, json.loads(options), is_export, source_ids)
        found.setdefault(path, Entry(path)).versions.append(version)
    return found


def add(con: DuckDBPyConnection, sources: list[dict[str, Any]]) -> None:
    """Enter rows of cs_base.sources in one statement, since there may be thousands."""
    import pyarrow as pa

    con.register("incoming", pa.Table.from_pylist(sources))
    sqlfiles.run(con, "ledger.add")
    con.unregister("incoming")


def losses(con: DuckDBPyConnection, source_ids: list[int]) -> str:
    """In words, what these sources hold and no other does."""
    sqlfiles.run(con, "ledger.facts")
    parts = [
        f"{counted(number, kind)} (such as {example})"
        for (kind,) in sorted(sqlfiles.rows(con, "ledger.kinds", ids=source_ids))
        for number, example in sqlfiles.rows(con, "ledger.losses", ids=source_ids, kind=kind)
    ]
    return ", ".join(parts) or "no rows"


def remove(con: DuckDBPyConnection, source_ids: list[int]) -> None:
    for (table,) in sqlfiles.rows(con, "ledger.source_tables"):
        con.execute(
            f"delete from cs_base.{table} where source_id in (select unnest($ids::integer[]))",
            {"ids": source_ids},
        )
