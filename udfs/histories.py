"""From sparse yearly counts to cumulative citations."""

import numpy as np
import pyarrow as pa

from citesql.udfs.lists import flatten, running_sums, starts, to_lists, to_numpy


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
    entry_years, entries = flatten(years)
    entry_counts, _ = flatten(counts)
    first = to_numpy(first_year)
    lengths = np.maximum(to_numpy(last_year) - first + 1, 0)
    positions = np.maximum(entry_years - np.repeat(first, entries), 0)
    in_range = positions < np.repeat(lengths, entries)
    slots = (np.repeat(starts(lengths), entries) + positions)[in_range]
    yearly = np.bincount(slots, entry_counts[in_range], minlength=lengths.sum()).astype(np.int64)
    totals = running_sums(yearly, lengths) + np.repeat(to_numpy(opening), lengths)
    return to_lists(pa.array(totals, pa.int32()), lengths)
