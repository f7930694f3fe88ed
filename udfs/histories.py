"""From sparse yearly counts to cumulative citations, of papers and then of careers."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from citesql.udfs.indices import h_of_groups
from citesql.udfs.lists import flatten, owners, starts, to_lists, to_numpy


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


def career_totals(first_years: pa.ChunkedArray, totals: pa.ChunkedArray) -> pa.Array:
    """A scholar's papers, citations and h-index in each year, from their papers' running totals.

    The lists run in parallel: for each paper, the year of its first total, and its totals.
    """
    first, papers = flatten(first_years)
    values, lengths = flatten(pc.list_flatten(totals), np.int32)
    scholars = owners(papers)
    earliest = np.full(len(papers), first.max(initial=0))
    np.minimum.at(earliest, scholars, first)
    spans = np.zeros(len(papers), np.int64)
    np.maximum.at(spans, scholars, first + lengths - earliest[scholars])
    # A slot is one year of one career.
    year_zero, size = starts(spans) - earliest, spans.sum()
    begins = year_zero[scholars] + first
    slots = np.repeat(begins - starts(lengths), lengths)
    slots += np.arange(len(slots))
    arrivals, departures = (
        np.bincount(at, minlength=size + 1) for at in (begins, begins + lengths)
    )
    known = np.cumsum(arrivals - departures)[:size]
    columns = {
        "year": pa.array(np.arange(size) - np.repeat(year_zero, spans), pa.int32()),
        "papers": pa.array(known, pa.int32()),
        "citations": pa.array(np.bincount(slots, values, size).astype(np.int64)),
        "h_index": pa.array(h_of_groups(values, slots, known), pa.int32()),
    }
    return to_lists(pa.StructArray.from_arrays(list(columns.values()), list(columns)), spans)
