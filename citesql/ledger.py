"""The ledger of loaded files: what is in, and taking a file's rows out again."""

import json
from dataclasses import dataclass, field
from typing import Any

from duckdb import DuckDBPyConnection

from citesql import sqlfiles
from citesql.errors import counted


@dataclass
class Entry:
    """A loaded file. A workbook has a source for each of its sheets."""

    path: str
    sha256: str
    options: dict[str, Any]
    source_ids: list[int] = field(default_factory=list)


def entries(con: DuckDBPyConnection) -> dict[str, Entry]:
    found: dict[str, Entry] = {}
    for source_id, path, sha256, options in sqlfiles.rows(con, "ledger.entries"):
        found.setdefault(path, Entry(path, sha256, json.loads(options))).source_ids.append(
            source_id
        )
    return found


def losses(con: DuckDBPyConnection, entry: Entry) -> str:
    """In words, what this file holds and no other does."""
    lost = sqlfiles.rows(con, "ledger.losses", ids=entry.source_ids)
    parts = [f"{counted(number, kind)} (such as {example})" for kind, number, example in lost]
    return ", ".join(parts) or "no rows"


def remove(con: DuckDBPyConnection, entry: Entry) -> None:
    for (table,) in sqlfiles.rows(con, "ledger.source_tables"):
        con.execute(
            f"delete from cs_base.{table} where list_contains($ids, source_id)",
            {"ids": entry.source_ids},
        )
