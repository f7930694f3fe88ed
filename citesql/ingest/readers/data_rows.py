"""The rows under a header that hold data: not blank rows, comments or a closing row of totals."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from itertools import chain, pairwise

import numpy as np
import pyarrow.compute as pc

from citesql.ingest.readers import values
from citesql.ingest.readers.cells import Cells
from citesql.ingest.readers.grid import Batch, Grid
from citesql.ingest.readers.source import Rows, note

TOTALS = re.compile(r"(?:grand )?(?:totals?|sum)(?::? (\d+)|:)?", re.IGNORECASE)


@dataclass
class DataRows:
    """Iterate over it for the batches. After that, `notes` and `totals` say what was left out."""

    grid: Grid
    header: Sequence[str]
    batches: Callable[[], Iterator[Batch]]
    # A column that no row of data leaves empty, and the column of years if there is one.
    key: int
    year: int | None
    notes: list[Rows] = field(default_factory=list)
    # The figures in a closing row of totals, by column.
    totals: dict[int, int] = field(default_factory=dict)

    def __iter__(self) -> Iterator[Cells]:
        for cells, following in pairwise(chain(self._filled(self._noting_comments()), [None])):
            assert cells is not None
            if following is None and self._ends_in_totals(cells):
                self._note("row of totals", int(cells.lines[-1]), "it is not read as data")
                cells = cells.where(cells.lines < cells.lines[-1])
            yield cells

    def _noting_comments(self) -> Iterator[Batch]:
        for batch in self.batches():
            for line in batch.comments:
                self._note("comment among the rows", line, "it starts with #, and is not read")
            yield batch

    def _note(self, kind: str, line: int, action: str) -> None:
        self.notes.append(note(kind, f"{self.grid.row_word} {line}", action))

    def _filled(self, batches: Iterator[Batch]) -> Iterator[Cells]:
        for batch in batches:
            cells = Cells(self.grid, self.header, batch)
            if cells.text(self.key).null_count:
                filled = np.zeros(len(cells.lines), bool)
                for column in range(len(batch.columns)):
                    filled |= cells.text(column).is_valid().to_numpy(zero_copy_only=False)
                cells = cells.where(filled)
            if len(cells.lines):
                yield cells

    def _ends_in_totals(self, cells: Cells) -> bool:
        """A paper or a person may be called Sum, so the name alone does not decide."""
        texts = [values.as_text(column[-1].as_py()) for column in cells.batch.columns]
        words = [column for column, text in enumerate(texts) if not values.is_figure(text)]
        label = TOTALS.fullmatch(texts[words[0]]) if len(words) == 1 else None
        if not label:
            return False
        figures = {column: values.stated(text) for column, text in enumerate(texts)}
        figures[words[0]] = values.stated(label[1] or "")
        whole = {column: figure for column, figure in figures.items() if figure is not None}
        # A row without a year cannot be a paper, so it is a totals row even if its sums are wrong.
        is_undated = self.year is not None and not values.possible_year(texts[self.year])
        if is_undated or self._add_up(whole, int(cells.lines[-1])):
            self.totals = whole
            return True
        return False

    def _add_up(self, figures: dict[int, int], line: int) -> bool:
        """Whether each is the sum of its column above this line, or the number of those rows."""
        if not figures or self.grid.is_part:
            return False
        rows, sums = 0, dict.fromkeys(figures.keys() - {self.year}, 0)
        for cells in self._filled(self.batches()):
            above = cells.where(cells.lines < line)
            rows += len(above.lines)
            for column in sums:
                sums[column] += pc.sum(above.stated(column)).as_py() or 0
        return all(figure in (sums.get(column), rows) for column, figure in figures.items())
