"""The one way from a reader into the base tables."""

import json
import zlib
from collections import defaultdict
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql import ledger, messages, sqlfiles
from citesql.ahead import read_ahead
from citesql.sources.source import Rows, Source

TABLES = {
    "papers": "cs_base.paper_rows",
    "scholars": "cs_base.scholar_rows",
    "attributes": "cs_base.attributes",
    "authorships": "cs_base.authorship_rows",
    "reference_ids": "cs_base.reference_ids",
    "references": "cs_base.reference_lists",
    "notes": "cs_base.notes",
    "histories": "cs_base.histories",
}
# Four of DuckDB's row groups, which it compresses side by side.
BUFFER_ROWS = 490_000


class Staging:
    """Collects the rows of a load's sources, and writes them in large batches."""

    def __init__(self, con: DuckDBPyConnection) -> None:
        self._con = con
        self._buffers: dict[str, list[pa.Table]] = defaultdict(list)
        self._buffered = 0
        self._entries: list[dict[str, Any]] = []
        self._ids = {source_id for (source_id,) in sqlfiles.rows(con, "ledger.ids")}

    def add(self, source: Source, path: str, sha256: str, options: dict[str, Any]) -> None:
        source_id = self._new_id(repr((path, source.sheet, sha256, options)))
        # A small file is not worth a thread.
        while self._buffered < BUFFER_ROWS and (rows := next(source.rows, None)):
            self._buffer(source_id, rows)
        if self._buffered >= BUFFER_ROWS:
            for rows in read_ahead(source.rows):
                self._buffer(source_id, rows)
                if self._buffered >= BUFFER_ROWS:
                    self.flush()
                    messages.detail(f"{source.row_count:,} rows of {path}")
        file = {"path": path, "sha256": sha256, "options": json.dumps(options, sort_keys=True)}
        self._entries.append({"source_id": source_id, **file, **source.ledger_fields()})

    def _new_id(self, identity: str) -> int:
        """Ids break ties between sources, so they must not depend on the order of loading."""
        source_id = zlib.crc32(identity.encode(errors="backslashreplace")) % 2**30 + 1
        while source_id in self._ids:
            source_id += 1
        self._ids.add(source_id)
        return source_id

    def _buffer(self, source_id: int, rows: Rows) -> None:
        table = pa.table(rows.columns)
        self._buffers[rows.kind].append(
            table.append_column("source_id", [np.full(len(table), source_id, np.int32)])
        )
        self._buffered += len(table)

    def flush(self) -> None:
        for kind, tables in self._buffers.items():
            incoming = pa.concat_tables(tables, promote_options="permissive")
            sqlfiles.insert(self._con, TABLES[kind], incoming)
        if self._entries:
            ledger.add(self._con, self._entries)
        self._entries.clear()
        self._buffers.clear()
        self._buffered = 0
