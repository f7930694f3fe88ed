"""The h-index and the g-index of many citation lists at once."""

import numpy as np
import pyarrow as pa

from citesql.udfs.lists import Integers, flatten, is_unknown, owners, running_sums, starts


def h_index(citations: pa.ChunkedArray) -> pa.Array:
    """The largest h such that h papers have at least h citations each.

    NULL if any count is NULL, since the index is then unknown.
    """
    counts, ranks, lengths = _best_first(citations)
    return _count_per_list(counts >= ranks, lengths, citations)


def g_index(citations: pa.ChunkedArray) -> pa.Array:
    """The largest g such that the g most cited papers have at least g squared citations together.

    It is at most the number of papers, and NULL if any count is NULL.
    """
    counts, ranks, lengths = _best_first(citations)
    return _count_per_list(running_sums(counts, lengths) >= ranks**2, lengths, citations)


def _best_first(citations: pa.ChunkedArray) -> tuple[Integers, Integers, Integers]:
    """Each list sorted from the most cited down, with each paper's rank and the lists' lengths."""
    counts, lengths = flatten(citations)
    # No index of n papers can tell n squared citations from more. Capped there, a count fits in one
    # integer with its list's number, and one plain sort orders all lists.
    cap = int(lengths.max(initial=0)) ** 2
    ceilings = owners(lengths) * (cap + 1) + cap
    keys = ceilings - np.clip(counts, 0, cap)
    keys.sort()
    ranks = np.arange(1, len(counts) + 1) - np.repeat(starts(lengths), lengths)
    return ceilings - keys, ranks, lengths


def _count_per_list(holds: np.ndarray, lengths: Integers, citations: pa.ChunkedArray) -> pa.Array:
    ends = np.concatenate(([0], np.cumsum(lengths)))
    counts = np.diff(np.searchsorted(np.flatnonzero(holds), ends))
    return pa.array(counts, pa.int32(), mask=is_unknown(citations))
