"""What the indicators of a citation network share. One row of their arguments is a whole network."""

from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from citesql.udfs.lists import Floats, Integers, to_lists, to_numpy

if TYPE_CHECKING:
    from scipy.sparse import csr_array

YEARLY_VALUE = pa.struct({"paper": pa.int64(), "year": pa.int32(), "value": pa.float64()})
# Papers, the year of each one's value or one year for all, and the values.
Part = tuple[Integers, Integers | int, Floats]


def of_each_network(
    measure: Callable[..., Iterator[Part]], *columns: pa.ChunkedArray
) -> pa.ListArray:
    """Call `measure` with each row's lists as arrays, and its last year. A NULL gives no values."""
    parts, lengths = [pa.array([], YEARLY_VALUE)], []
    for *lists, last_year in zip(*columns, strict=True):
        is_known = last_year.is_valid and all(cell.is_valid and len(cell) for cell in lists)
        if is_known and any(cell.values.null_count for cell in lists):
            raise ValueError("the lists of a network cannot hold a NULL")
        arrays = (to_numpy(cell.values) for cell in lists)
        found = [_rows(*part) for part in measure(*arrays, last_year.as_py())] if is_known else []
        parts += found
        lengths.append(sum(map(len, found)))
    return to_lists(pa.concat_arrays(parts), np.array(lengths, np.int64))


def _rows(papers: Integers, years: Integers | int, values: Floats) -> pa.StructArray:
    # Rounding makes equal values tie.
    columns = [papers, np.broadcast_to(years, papers.shape).astype(np.int32), values.round(9)]
    return pa.StructArray.from_arrays(columns, fields=list(YEARLY_VALUE))


def numbered(*keys: Integers) -> tuple[Integers, list[NDArray[np.int32]]]:
    """The distinct keys, and each array with their places in place of its keys."""
    codes = pa.array(np.concatenate(keys)).dictionary_encode()
    places = np.split(
        to_numpy(codes.indices, np.int32), np.cumsum([len(each) for each in keys[:-1]])
    )
    return to_numpy(codes.dictionary), places


def matrix(
    rows: NDArray[Any], columns: NDArray[Any], values: NDArray[Any], shape: tuple[int, int]
) -> "csr_array":
    from scipy.sparse import csr_array  # Every load registers the UDFs, and few need this.

    return csr_array((values, (rows, columns)), shape)
