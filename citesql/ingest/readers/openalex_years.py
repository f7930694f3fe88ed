"""The years that an OpenAlex file covers. It states no date, but is no older than its newest work."""

import datetime

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from citesql.ingest.readers.source import Source

# `counts_by_year` leaves out all earlier years.
FIRST_COUNTED_YEAR = 2012
# A total may run this far ahead of its years without showing that any year is missing.
STRAY_CITATIONS = 5


class Span:
    def __init__(self) -> None:
        self.has_counts = False
        self._cited: set[int] = set()
        self._published: set[int] = set()
        self._updated: set[int] = set()
        self._with_earlier_citations: set[int] = set()

    def add_works(self, published: pa.Array, updated: pa.ChunkedArray) -> None:
        self._published |= _distinct(published)
        self._updated |= _distinct(pc.year(updated))

    def add_counts(
        self,
        published: pa.Array,
        years: NDArray[np.int16],
        has_counts: NDArray[np.bool_],
        earlier: pa.Array,
    ) -> None:
        self.has_counts |= bool(has_counts.any())
        self._cited |= _distinct(pa.array(years))
        self._with_earlier_citations |= _distinct(
            published.filter(pc.greater(earlier, STRAY_CITATIONS))
        )

    def export_year(self) -> int | None:
        if not self._updated:
            return None
        return min(max(*self._updated, (self._newest() or 0) - 1), datetime.date.today().year)

    def settle(self, source: Source) -> None:
        """Set the years that the counts cover."""
        source.last_year = source.export_year or self._newest()
        # OpenAlex promises only the last ten years of counts, so a file may have no more.
        tenth_year = (source.last_year or 0) - 9
        is_missed = any(
            FIRST_COUNTED_YEAR <= year < tenth_year for year in self._with_earlier_citations
        )
        if is_missed and min(self._cited, default=tenth_year) >= tenth_year:
            source.first_year = tenth_year

    def _newest(self) -> int | None:
        return max(self._cited or self._published, default=None)


def _distinct(years: pa.Array) -> set[int]:
    return set(years.unique().drop_null().to_pylist())
