"""From sparse yearly counts to cumulative citations."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from citesql.udfs.lists import flatten, starts, to_lists, to_numpy


def running_totals(
    years: pa.ChunkedArray,
    counts: pa.ChunkedArray,
    opening: pa.ChunkedArray,
    first_year: pa.ChunkedArray,
    last_year: pa.ChunkedArray,
) -> pa.Array:
    """The total at the end of each year from first_year to last_year, starting from opening.

    Years and counts run in parallel, in any order. Counts before first_year fall in that year.
    """
    entry_years, entries = flatten(years, np.int32)
    first, last = to_numpy(first_year), to_numpy(last_year)
    lengths = np.maximum(last - first + 1, 0)
    begins, size = starts(lengths), lengths.sum()
    shift, begin, end = np.repeat([begins - first, begins, begins + lengths], entries, axis=1)
    slots = np.maximum(entry_years + shift, begin)
    slots[slots >= end] = size  # A spare slot takes the counts from after a list's last year.
    sums = np.zeros(size + 2, np.int64)
    np.add.at(sums[1:], slots, to_numpy(pc.list_flatten(counts)))
    np.cumsum(sums, out=sums)
    totals = sums[1:-1] + np.repeat(to_numpy(opening) - sums[begins], lengths)
    return to_lists(pa.array(totals).cast(pa.int32()), lengths)
