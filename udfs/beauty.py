"""The sleeping-beauty coefficient of Ke, Ferrara, Radicchi and Flammini (2015)."""

import numpy as np
import pyarrow as pa

from citesql.udfs.lists import Floats, Integers, flatten, is_unknown, starts, to_lists


def beauty_by_age(totals: pa.ChunkedArray) -> pa.Array:
    """A paper's sleeping-beauty coefficient and age of awakening at each age, from its running totals.

    Each age looks only at the years up to it. While the first year is the best, the coefficient is 0
    and there is no awakening. The list is empty if any total is NULL.
    """
    values, lengths = flatten(totals)
    firsts = starts(lengths)
    lengths = np.where(is_unknown(totals), 0, lengths)
    coefficients, awakenings = np.zeros(lengths.sum()), np.zeros(lengths.sum(), np.int64)
    places = starts(lengths)
    for length in np.unique(lengths[lengths > 1]):
        papers, ages = np.flatnonzero(lengths == length), np.arange(length)
        counts = np.diff(values[firsts[papers, None] + ages], prepend=0)
        cells = places[papers, None] + ages
        coefficients[cells], awakenings[cells] = _of_equal_ages(counts)
    columns = [pa.array(coefficients), pa.array(awakenings, pa.int32(), mask=awakenings == 0)]
    return to_lists(pa.StructArray.from_arrays(columns, ["coefficient", "awakening_age"]), lengths)


def _of_equal_ages(counts: Integers) -> tuple[Floats, Integers]:
    """Both change only in a year that sets a record, so only those years are worked out."""
    is_record = counts[:, 1:] > np.maximum.accumulate(counts, axis=1)[:, :-1]
    coefficients, awakenings = np.zeros(counts.shape), np.zeros(counts.shape, np.int64)
    for peak in np.flatnonzero(is_record.any(axis=0)) + 1:
        papers = np.flatnonzero(is_record[:, peak - 1])
        so_far = counts[papers, : peak + 1]
        first, best = so_far[:, :1], so_far[:, -1:]
        # The line less the count, times `peak`, which keeps it whole.
        gaps = (best - first) * np.arange(peak + 1) + peak * (first - so_far)
        coefficients[papers, peak:] = (gaps / np.maximum(so_far, 1)).sum(1, keepdims=True) / peak
        awakenings[papers, peak:] = np.abs(gaps).argmax(1, keepdims=True) + 1
    # Rounding makes equal sums tie, and adding 0 turns -0.0 into 0.
    return coefficients.round(9) + 0, awakenings
