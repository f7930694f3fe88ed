"""The counts of a plain table: long or wide, by calendar year or by age."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from citesql import limits
from citesql.ingest.readers import doubts, running_totals
from citesql.ingest.readers.cells import Cells
from citesql.ingest.readers.columns import Columns
from citesql.ingest.readers.counts import LongCounts, from_year_columns
from citesql.ingest.readers.grid import Grid
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.readers.repeats import Repeats
from citesql.ingest.readers.source import Rows


class CountTable:
    """Reads a table of counts. On Spark the driver checks it for ambiguity, as a task sees only part."""

    def __init__(self, grid: Grid, columns: Columns, options: ReadOptions) -> None:
        self._name, self._columns, self._options = grid.name, columns, options
        self._doubts_year = not grid.is_part
        is_settled = grid.is_part or options.table or options.counts or columns.table == "wide"
        self._totals = None if is_settled else doubts.Totals(columns)
        self._doubts_trend = not (grid.is_part or options.counts)
        self._repeats = Repeats(columns, options.repeats or ("once" if grid.is_part else None))
        self._trend = running_totals.Trend()
        self._long = LongCounts()
        self._short_ids = doubts.ShortIds()

    def read(self, cells: Cells) -> Iterator[Rows]:
        columns = self._columns
        if columns.table == "wide":
            doubts.refuse_skipped_years(cells, columns)
        elif self._doubts_year:
            self._doubts_year = False
            doubts.refuse_year_of_publication(cells, columns)
        if self._totals:
            self._totals.watch(cells)
        if columns.has_short_ids and columns.has("scholar_id", "year"):
            self._short_ids.watch(cells, columns)
        for ready in self._repeats.take(cells):
            yield from self._count(ready)

    def finish(self) -> Iterator[Rows]:
        self._short_ids.ask(self._name)
        for ready in self._repeats.finish():
            yield from self._count(ready)
        yield from map(self._yearly, self._long.histories())
        self._trend.ask(self._name)

    def _count(self, cells: Cells) -> Iterator[Rows]:
        columns, known = self._columns, self._columns.known
        if columns.table == "citations":
            ids, years = cells.repeated_ids(known["paper_id"]), self._years(cells)
            self._long.add(ids, years, cells.counts(known["citations"], required=True), cells.lines)
            return
        first_age = int(self._options.first_age or min(columns.by_age, default=1))
        by_age = {age - first_age + 1: index for age, index in columns.by_age.items()}
        rows = from_year_columns(
            cells,
            cells.ids(known["paper_id"]),
            columns.by_year or by_age,
            lump=columns.lump,
            # Ages that a paper has yet to reach may be filled with zeros too.
            keep_zeros=not by_age,
        )
        if columns.total is not None and self._doubts_trend:
            is_sum = pc.equal(cells.stated(columns.total), rows.columns["total"])
            if pc.all(is_sum).as_py():  # Only yearly counts add up to their totals.
                yield rows
                return
        yield self._yearly(rows)

    def _yearly(self, rows: Rows) -> Rows:
        if self._doubts_trend:
            self._trend.watch(rows)
        is_running = self._options.counts == "running"
        return running_totals.as_yearly(rows, self._name) if is_running else rows

    def _years(self, cells: Cells) -> pa.Array:
        """The calendar year of each count, or its age if the year of publication is in another table."""
        known = self._columns.known
        if "year" in known:
            return cells.years(known["year"], required=True)
        given = cells.ages(known["age"], required=True).to_numpy()
        if not (self._options.first_age or self._columns.has_ages_from_one):
            for row in np.flatnonzero(given == 0)[:1]:
                raise cells.refusal(
                    known["age"],
                    row,
                    "0 may be the year of publication or the year before it. Give the age in the "
                    "year of publication with --first-age 0 or --first-age 1",
                )
        ages = given + 1 - int(self._options.first_age or 1)
        if "published" not in known:
            return pa.array(ages)
        years = cells.years(known["published"], required=True).to_numpy() + ages - 1
        for row in np.flatnonzero((years < limits.FIRST_YEAR) | (years > limits.LAST_YEAR))[:1]:
            raise cells.refusal(
                known["age"], row, f"age {given[row]} would be the year {years[row]}"
            )
        return pa.array(years)
