"""The one way from a reader into the base tables."""

import json
import zlib
from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.db import sqlfiles
from citesql.ingest import ledger
from citesql.ingest.readers.source import Rows, Source

TABLES = {
    "papers": "cs_base.paper_rows",
    "scholars": "cs_base.scholar_rows",
    "attributes": "cs_base.attributes",
    "authorships": "cs_base.authorship_rows",
    "reference_ids": "cs_base.reference_ids",
    "references": "cs_base.reference_lists",
    "notes": "cs_base.notes",
    "histories": "cs_base.histories",
    "deletions": "cs_base.deleted_works",
}
# Four of DuckDB's row groups, which it compresses side by side.
BUFFER_ROWS = 490_000


class Staging:
    """Collects the rows of a load's sources, and writes them in large batches as reading goes on."""

    def __init__(self, con: DuckDBPyConnection) -> None:
        self._con = con
        self._buffers: dict[str, list[pa.Table]] = defaultdict(list)
        self._buffered = 0
        self._writer = ThreadPoolExecutor(max_workers=1)
        self._writing: Future[None] | None = None
        self._entries: list[dict[str, Any]] = []
        self._ids = {source_id for (source_id,) in sqlfiles.rows(con, "ledger.ids")}

    def add(self, source: Source, path: str, sha256: str, options: dict[str, Any]) -> None:
        source_id = self._new_id(repr((path, source.sheet, sha256, options)))
        for rows in source.rows:
            self._buffer(source_id, rows)
            if self._buffered >= BUFFER_ROWS:
                self._write_behind()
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
        self.wait()
        self._write(self._take_buffers())
        if self._entries:
            ledger.add(self._con, self._entries)
        self._entries.clear()

    def wait(self) -> None:
        """Until the connection is free again."""
        if writing := self._writing:
            self._writing = None
            writing.result()

    def close(self) -> None:
        self._writer.shutdown()

    def _write_behind(self) -> None:
        self.wait()
        self._writing = self._writer.submit(self._write, self._take_buffers())

    def _take_buffers(self) -> dict[str, list[pa.Table]]:
        taken, self._buffers, self._buffered = self._buffers, defaultdict(list), 0
        return taken

    def _write(self, buffers: dict[str, list[pa.Table]]) -> None:
        for kind, tables in buffers.items():
            incoming = pa.concat_tables(tables, promote_options="permissive")
            sqlfiles.insert(self._con, TABLES[kind], incoming)
