"""Ids for a plain table of papers with totals, which knows them only by title or by some DOIs."""

from collections import Counter
from dataclasses import replace

import pyarrow as pa

from citesql.ingest.readers.cells import Cells
from citesql.ingest.readers.columns import Columns
from citesql.ingest.readers.exports import MadeIds
from citesql.ingest.readers.source import Question


class TitledPapers:
    """Adds a column of ids to each batch. `columns` describes the batches with it."""

    def __init__(self, columns: Columns, is_table_stated: bool) -> None:
        self._given, self._is_table_stated = columns, is_table_stated
        self.columns = replace(columns, known=columns.known | {"paper_id": len(columns.header)})
        self._made = MadeIds()

    def with_ids(self, cells: Cells) -> Cells:
        known = self._given.known

        def texts(name: str) -> list[str | None]:
            found = cells.label(known[name]) if name in known else pa.nulls(len(cells.lines))
            return list(found.to_pylist())

        assert self._given.year is not None
        years = cells.years(self._given.year).to_pylist()
        titles, dois = texts("title"), texts("doi")
        self._refuse_yearly_rows(cells, titles, years)
        ids = []
        for row, (doi, year, title, venue) in enumerate(
            zip(dois, years, titles, texts("venue"), strict=True)
        ):
            if not (doi or title):
                raise cells.refusal(known["title"], row, "a title is needed, but it is empty")
            # With a row for each author, a repeated title is the same paper.
            made = MadeIds() if "scholar_id" in known else self._made
            ids.append(doi or made.next(year, title, venue))
        return cells.with_column(len(self._given.header), pa.array(ids, pa.string()))

    def _refuse_yearly_rows(
        self, cells: Cells, titles: list[str | None], years: list[int | None]
    ) -> None:
        years_each = Counter(title for title, _ in set(zip(titles, years, strict=True)) if title)
        repeated = sum(number for number in years_each.values() if number > 1)
        if 2 * repeated > years_each.total() and not self._is_table_stated:
            raise Question(
                f"{cells.grid.name} has most titles under several years, so its counts may be "
                "yearly. If they are, load it with --table citations --columns paper_id=title; if "
                "they are totals, with --table papers."
            )
