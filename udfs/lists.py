"""Moving between Arrow's list columns and flat NumPy arrays."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Integers = NDArray[np.int64]
Floats = NDArray[np.float64]


def to_numpy(column: pa.Array | pa.ChunkedArray, dtype: Any = np.int64) -> NDArray[Any]:
    """The column's values, with 0 for NULL."""
    filled = column.fill_null(0) if column.null_count else column
    return np.asarray(filled.to_numpy(zero_copy_only=False), dtype=dtype)


def flatten(lists: pa.ChunkedArray, dtype: Any = np.int64) -> tuple[NDArray[Any], Integers]:
    """All values end to end, with 0 for NULL, and each list's length. A NULL list is empty."""
    return to_numpy(pc.list_flatten(lists), dtype), to_numpy(pc.list_value_length(lists))


def to_floats(column: pa.Array | pa.ChunkedArray) -> Floats:
    """The column's values, with NaN for NULL."""
    return np.asarray(column.to_numpy(zero_copy_only=False), dtype=np.float64)


def flatten_floats(lists: pa.ChunkedArray) -> tuple[Floats, Integers]:
    """As `flatten`, with NaN for NULL."""
    return to_floats(pc.list_flatten(lists)), to_numpy(pc.list_value_length(lists))


def finite_or_null(values: Floats) -> pa.Array:
    is_finite = np.isfinite(values)
    return pa.array(values, pa.float64(), mask=None if is_finite.all() else ~is_finite)


def starts(lengths: Integers) -> Integers:
    """Where each list begins among the flat values."""
    return np.cumsum(lengths) - lengths


def owners(lengths: Integers) -> Integers:
    """For each flat value, the number of its list."""
    return np.repeat(np.arange(len(lengths)), lengths)


def running_sums(values: Integers, lengths: Integers) -> Integers:
    """Cumulative sums that start again with each list."""
    sums: Integers = np.concatenate(([0], np.cumsum(values)))
    return sums[1:] - np.repeat(sums[starts(lengths)], lengths)


def is_unknown(lists: pa.ChunkedArray) -> NDArray[np.bool_]:
    """Which lists are NULL or hold a NULL."""
    unknown = to_numpy(lists.is_null(), np.bool_)
    values = pc.list_flatten(lists)
    if values.null_count:
        lengths = to_numpy(pc.list_value_length(lists))
        unknown = unknown.copy()
        unknown[owners(lengths)[to_numpy(values.is_null(), np.bool_)]] = True
    return unknown


def distinct_rows(rows: Floats) -> tuple[Integers, Integers]:
    """Which rows stand for all, and for each row the place among them of one that equals it."""
    order = np.argsort(np.einsum("rc,c->r", rows, np.sqrt(np.pi + np.arange(rows.shape[1]))))
    ordered, is_new = rows[order], np.ones(len(rows), bool)
    is_new[1:] = (ordered[1:] != ordered[:-1]).any(axis=1)
    places = np.empty_like(order)
    places[order] = np.cumsum(is_new) - 1
    return order[is_new], places


def to_lists(values: pa.Array | NDArray[Any], lengths: Integers) -> pa.ListArray:
    offsets = np.concatenate(([0], np.cumsum(lengths))).astype(np.int32)
    return pa.ListArray.from_arrays(offsets, values)
