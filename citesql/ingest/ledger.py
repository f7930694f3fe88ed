"""The ledger of loaded files: what is in, and taking a file's rows out again."""

import json
from dataclasses import dataclass, field
from typing import Any

from duckdb import DuckDBPyConnection

from citesql.db import sqlfiles
from citesql.errors import counted

# Raise it when the readers come to read some file differently, so that loaded files are read again.
READING = 1


@dataclass(eq=False)
class Version:
    """A file as it was once loaded. A workbook has a source for each of its sheets."""

    path: str
    sha256: str
    options: dict[str, Any]
    is_export: bool
    source_ids: list[int] = field(default_factory=list)
    reading: int = READING
    # The user said --add: it counts beside any similar file.
    adds: bool = False
    # The checksums of the earlier exports that it replaced, and that are still in some folder.
    replaces: list[str] = field(default_factory=list)

    def stored(self) -> dict[str, Any]:
        """For cs_base.sources.options."""
        answers = {"adds": self.adds, "replaces": self.replaces}
        return self.options | {name: answer for name, answer in answers.items() if answer}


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
    for path, sha256, stored, is_export, ids, reading in sqlfiles.rows(con, "ledger.entries"):
        options = json.loads(stored)
        answers = options.pop("adds", False), options.pop("replaces", [])
        version = Version(path, sha256, options, is_export, ids, reading, *answers)
        found.setdefault(path, Entry(path)).versions.append(version)
    return found


def add(con: DuckDBPyConnection, sources: list[dict[str, Any]]) -> None:
    """Enter rows of cs_base.sources in one statement, since there may be thousands."""
    import pyarrow as pa

    con.register("incoming", pa.Table.from_pylist([row | {"reading": READING} for row in sources]))
    sqlfiles.run(con, "ledger.add")
    con.unregister("incoming")


def update(con: DuckDBPyConnection, versions: list[Version]) -> None:
    """Store their paths and answers."""
    if changed := [
        {"id": id_, "path": version.path, "options": json.dumps(version.stored(), sort_keys=True)}
        for version in versions
        for id_ in version.source_ids
    ]:
        sqlfiles.run(con, "ledger.update", changed=changed)


def describe(con: DuckDBPyConnection) -> None:
    """Make the views with which sources are compared."""
    sqlfiles.run(con, "ledger.facts")


def losses(con: DuckDBPyConnection, source_ids: list[int]) -> str:
    """In words, what these sources hold and no other does."""
    describe(con)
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
