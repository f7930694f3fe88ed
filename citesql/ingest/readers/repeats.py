"""Rows of counts for the same paper and year, which are copies or else parts of a sum."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from citesql.ingest.readers.cells import Cells
from citesql.ingest.readers.columns import Columns
from citesql.ingest.readers.grid import Batch
from citesql.ingest.readers.source import Question

# A paper's rows are repeated for each of its authors, so the author is part of the key.
KEY_READERS = {"paper_id": Cells.ids, "scholar_id": Cells.label}
LONG_KEY_READERS = KEY_READERS | {"year": Cells.years, "published": Cells.years, "age": Cells.ages}


class Repeats:
    """Keeps the rows if they are to be added up, or for as long as each could be one citation."""

    def __init__(self, columns: Columns, answer: str | None) -> None:
        is_long = columns.table == "citations"
        readers = LONG_KEY_READERS if is_long else KEY_READERS
        self._keys = {columns.known[name]: readers[name] for name in readers if columns.has(name)}
        self._counts = [columns.known["citations"]] if is_long else columns.count_columns
        self._is_long, self._answer = is_long, answer
        self._is_keeping = answer != "once"
        self._kept: list[pa.Table] = []
        self._last: Cells | None = None

    def take(self, cells: Cells) -> Iterator[Cells]:
        """The rows that can be counted at once."""
        if self._is_keeping:
            self._keep(cells)
        if self._answer != "add":
            yield cells

    def finish(self) -> Iterator[Cells]:
        """The rows that had to wait."""
        if not (self._kept and self._last):
            return
        rows = pa.concat_tables(self._kept)
        sums = rows.group_by(list(map(str, self._keys)), use_threads=False).aggregate(
            [("line", "min"), *((str(column), "sum") for column in self._counts)]
        )
        if self._answer == "add":
            columns = [pa.nulls(len(sums))] * len(self._last.header)
            for column in self._keys:
                columns[column] = sums[str(column)].combine_chunks()
            for column in self._counts:
                columns[column] = sums[f"{column}_sum"].combine_chunks()
            yield replace(self._last, batch=Batch(sums["line_min"].to_numpy(), columns))
        elif any((pc.max(sums[f"{column}_sum"]).as_py() or 0) > 1 for column in self._counts):
            raise Question(
                f"{self._last.grid.name} repeats rows and has no count above 1, so it may have a "
                "row for each citation. Say which with --repeats add or --repeats once."
            )

    def _keep(self, cells: Cells) -> None:
        counts = {str(column): cells.counts(column, self._is_long) for column in self._counts}
        if not self._answer and np.max(sum(c.fill_null(0).to_numpy() for c in counts.values())) > 1:
            self._is_keeping, self._kept = False, []
            return
        keys = {str(column): read(cells, column) for column, read in self._keys.items()}
        self._kept.append(pa.table({"line": cells.lines} | keys | counts))
        self._last = cells
