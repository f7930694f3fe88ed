"""From sparse yearly counts to cumulative citations."""

import numpy as np
import pyarrow as pa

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
    slots, entries = flatten(years)
    entry_counts, _ = flatten(counts)
    first, last = to_numpy(first_year), to_numpy(last_year)
    lengths = np.maximum(last - first + 1, 0)
    begins, size = starts(lengths), lengths.sum()
    # Counts from after a list's last year go to one spare slot at the end.
    is_late = slots > np.repeat(np.where(lengths > 0, last, np.iinfo(np.int64).min), entries)
    slots = np.maximum(slots + np.repeat(begins - first, entries), np.repeat(begins, entries))
    slots[is_late] = size
    sums = np.zeros(size + 2, np.int64)
    np.add.at(sums[1:], slots, entry_counts)
    np.cumsum(sums, out=sums)
    totals = sums[1:-1] + np.repeat(to_numpy(opening) - sums[begins], lengths)
    return to_lists(pa.array(totals).cast(pa.int32()), lengths)
