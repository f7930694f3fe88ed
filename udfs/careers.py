"""Scholars' totals year by year, from the running totals of their papers."""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from citesql.udfs.indices import h_of_groups
from citesql.udfs.lists import Integers, flatten, owners, starts, to_lists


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
    slots = _counting_from(begins, lengths)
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


def _counting_from(firsts: Integers, lengths: Integers) -> Integers:
    """For each list, consecutive numbers from its first on."""
    numbers = np.repeat(firsts - starts(lengths), lengths)
    numbers += np.arange(len(numbers))
    return numbers
