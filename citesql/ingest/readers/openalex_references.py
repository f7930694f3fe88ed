"""The references of OpenAlex works, which give whole histories where every work is at hand."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from citesql.ingest.readers.source import Rows
from citesql.udfs.lists import to_lists, to_numpy


class References:
    """Each record has a list of its own with its line, since a later version may supersede it."""

    def __init__(self) -> None:
        self._codes = 0

    def add(
        self, lines: NDArray[np.int32], ids: pa.Array, years: pa.Array, cited: pa.ChunkedArray
    ) -> Iterator[Rows]:
        lists = cited.combine_chunks()
        lengths = to_numpy(lists.value_lengths())
        citers = np.flatnonzero(lengths)
        if not len(citers):
            return
        coded = pa.concat_arrays([ids.take(citers), lists.flatten()]).dictionary_encode()
        first, self._codes = self._codes, self._codes + len(coded.dictionary)
        yield Rows("reference_ids", {"code": np.arange(first, self._codes), "id": coded.dictionary})
        codes = coded.indices.to_numpy() + first
        columns = {
            "citing": codes[: len(citers)],
            "year": years.take(citers),
            "cited": to_lists(codes[len(citers) :], lengths[citers]),
            "lines": to_lists(np.repeat(lines, lengths), lengths[citers]),
        }
        yield Rows("references", columns)
