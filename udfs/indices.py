"""The h-index and the g-index of many citation lists at once."""

from typing import Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from citesql.udfs.lists import Integers, flatten, is_unknown, owners, running_sums, starts


def h_index(citations: pa.ChunkedArray) -> pa.Array:
    """The largest h such that h papers have at least h citations each.

    NULL if any count is NULL, since the index is then unknown.
    """
    counts, lengths = _whole_counts(citations)
    found = h_of_groups(counts, owners(lengths), lengths)
    return pa.array(found, pa.int32(), mask=is_unknown(citations))


def g_index(citations: pa.ChunkedArray) -> pa.Array:
    """The largest g such that the g most cited papers have at least g squared citations together.

    It is at most the number of papers, and NULL if any count is NULL.
    """
    counts, lengths = _whole_counts(citations)
    groups, cap = owners(lengths), int(lengths.max(initial=0)) ** 2
    best_first = cap - _sorted_keys(counts, groups, len(lengths), cap) % (cap + 1)
    ranks = np.arange(1, len(counts) + 1) - np.repeat(starts(lengths), lengths)
    holds = running_sums(best_first, lengths) >= ranks**2
    found = np.bincount(groups[holds], minlength=len(lengths))
    return pa.array(found, pa.int32(), mask=is_unknown(citations))


def h_of_groups(counts: NDArray[Any], groups: Integers, sizes: Integers) -> Integers:
    """The h-index of each group of counts, which may come in any order."""
    cap = int(sizes.max(initial=0))
    keys, before = _sorted_keys(counts, groups, len(sizes), cap), starts(sizes) - 1
    found = np.zeros(len(sizes), np.int64)
    for bit in reversed(range(cap.bit_length())):
        tried = found + (1 << bit)
        count = cap - keys.take(before + tried, mode="clip") % (cap + 1)
        found = np.where((tried <= sizes) & (count >= tried), tried, found)
    return found


def _whole_counts(citations: pa.ChunkedArray) -> tuple[Integers, Integers]:
    """The lists arrive as doubles, the one type to which SQL casts every number, HUGEINT included."""
    counts, lengths = flatten(citations, np.float64)
    if (counts != np.floor(counts)).any():
        raise ValueError("citations must be whole numbers")
    return counts.clip(0, 2**53).astype(np.int64), lengths


def _sorted_keys(counts: NDArray[Any], groups: Integers, number: int, cap: int) -> NDArray[Any]:
    """The index cannot tell `cap` citations from more. Capped there, a count fits in one integer
    with its group's number, and one plain sort orders every group from the most cited down."""
    keys: NDArray[Any] = groups.astype(np.int32 if number * (cap + 1) < 2**31 else np.int64)
    keys *= cap + 1
    keys += cap
    keys -= np.clip(counts, 0, cap)
    keys.sort()
    return keys
