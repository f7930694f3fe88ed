"""From yearly counts, in either form, to one history a paper."""

from collections import deque
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from citesql.ingest.readers.cells import Cells
from citesql.ingest.readers.source import Rows
from citesql.udfs.lists import Integers, starts, to_lists

NO_YEAR = np.iinfo(np.int16).max
# A paper's number in its batch and a year fit in one 32-bit integer.
PAPERS_PER_BATCH = 1 << 16
YEAR_BITS = 12
# Columns that run in parallel: paper, year, count and line.
Entries = tuple[NDArray[Any], ...]


def histories(
    ids: pa.Array,
    line: NDArray[np.int32],
    lengths: Integers,
    years: NDArray[np.int16],
    counts: NDArray[np.int32],
    lines: NDArray[np.int32] | None = None,
    lump: pa.Array | None = None,
    is_remainder: bool = False,
) -> Rows:
    """`years`, `counts` and `lines` hold the papers' entries end to end, each in order of year."""
    filled = lengths > 0
    first = starts(lengths)[filled]
    total = np.zeros(len(ids), np.int64)
    total[filled] = np.add.reduceat(counts, first, dtype=np.int64)
    first_cited = np.full(len(ids), NO_YEAR, np.int16)
    first_cited[filled] = np.minimum.reduceat(np.where(counts > 0, years, NO_YEAR), first)
    is_repeat = np.concatenate(([False], years[1:] == years[:-1]))[: len(years)]
    is_repeat[first] = False
    repeats = np.zeros(len(ids), bool)
    if is_repeat.any():
        repeats[filled] = np.logical_or.reduceat(is_repeat, first)
    columns = {
        "line": line,
        "paper_id": ids,
        "years": to_lists(years, lengths),
        "counts": to_lists(counts, lengths),
        "total": total if lump is None else total + lump.fill_null(0).to_numpy(),
        "first_cited": pa.array(first_cited, mask=first_cited == NO_YEAR),
        "repeats_a_year": repeats,
        "is_remainder": np.full(len(ids), is_remainder),
    }
    if lines is None or np.any(np.diff(lines) != 1):
        columns["lines"] = to_lists(np.repeat(line, lengths) if lines is None else lines, lengths)
    return Rows("histories", columns if lump is None else columns | {"lump": lump})


def remainder(totals: pa.Array, counted: NDArray[Any]) -> pa.Array:
    """What a source's totals have beyond its years. NULL where it gives no total."""
    difference = pc.subtract(totals.cast(pa.int64()), counted.astype(np.int64))
    return pc.max_element_wise(difference, 0, skip_nulls=False).cast(pa.int32())


class LongCounts:
    """Gathers rows of (paper, year, count), which may come in any order, at about 12 bytes a row."""

    def __init__(self) -> None:
        self._ids: list[pa.Array] = []
        self._batches: deque[Entries] = deque()

    def add(
        self, ids: pa.DictionaryArray, years: pa.Array, counts: pa.Array, lines: NDArray[np.int32]
    ) -> None:
        self._ids.append(ids.dictionary)
        self._batches.append((_narrowed(ids.indices), years.to_numpy(), _narrowed(counts), lines))

    def histories(self) -> Iterator[Rows]:
        if not self._ids:
            return
        ids, numbers = _numbered(self._ids)
        self._ids.clear()
        pa.default_memory_pool().release_unused()
        firsts = np.arange(0, len(ids), PAPERS_PER_BATCH, dtype=np.int32)
        pieces: deque[list[Entries]] = deque([] for _ in firsts)
        for number_of in numbers:
            papers, *rest = self._batches.popleft()
            entries = (number_of.take(papers), *rest)
            entries = _ordered(entries, by=entries[0])
            bounds = [*np.searchsorted(entries[0], firsts).tolist(), len(papers)]
            for gathered, (start, end) in zip(pieces, pairwise(bounds), strict=True):
                if start < end:
                    gathered.append(tuple(column[start:end] for column in entries))
        for first in firsts.tolist():
            entries = tuple(map(np.concatenate, zip(*pieces.popleft(), strict=True)))
            order = (entries[0] - first) << YEAR_BITS | entries[1] - entries[1].min()
            papers, years, counts, lines = _ordered(entries, by=order)
            begins = np.flatnonzero(np.append(True, papers[1:] != papers[:-1]))
            lengths = np.diff(begins, append=len(papers))
            names = ids.slice(first, PAPERS_PER_BATCH)
            yield histories(names, lines[begins], lengths, years, counts.astype(np.int32), lines)


def _narrowed(numbers: pa.Array) -> NDArray[Any]:
    """In the smallest type that holds them. None is negative."""
    values = numbers.to_numpy()
    return np.array(values, np.min_scalar_type(values.max(initial=0)))


def _numbered(batches: list[pa.Array]) -> tuple[pa.Array, list[NDArray[np.int32]]]:
    """The distinct ids, and for each batch the position of each of its ids among them."""
    ids = pa.concat_arrays(batches)
    if pc.all(pc.less_equal(ids[:-1], ids[1:])).as_py():  # A sorted file needs no hash table.
        runs = pc.run_end_encode(ids)
        lengths = np.diff(runs.run_ends.to_numpy(), prepend=0)
        distinct, numbers = runs.values, np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)
    else:
        coded = ids.dictionary_encode()
        distinct, numbers = coded.dictionary, coded.indices.to_numpy()
    return distinct, np.split(numbers, np.cumsum([len(batch) for batch in batches])[:-1])


def _ordered(entries: Entries, by: NDArray[Any]) -> Entries:
    if np.all(by[:-1] <= by[1:]):
        return entries
    order = np.argsort(by)
    return tuple(column[order] for column in entries)


def from_year_columns(
    cells: Cells,
    ids: pa.Array,
    by_year: dict[int, int],
    *,
    lump: int | None = None,
    total: int | None = None,
    keep_zeros: bool = False,
) -> Rows:
    """An empty cell is a year without citations. Zeros are kept where another row could dispute them."""
    empty = -1
    years = sorted(by_year)
    stacked = cells.stacked_counts([by_year[year] for year in years])
    counts = stacked.fill_null(empty).to_numpy().reshape(len(years), len(ids)).T
    is_kept = counts > (empty if keep_zeros else 0)
    earlier = None if lump is None else cells.counts(lump).fill_null(0)
    if total is not None:
        earlier = remainder(cells.counts(total), np.maximum(counts, 0).sum(axis=1))
    return histories(
        ids,
        cells.lines,
        is_kept.sum(axis=1),
        np.broadcast_to(np.array(years, np.int16), counts.shape)[is_kept],
        counts[is_kept],
        lump=earlier,
        is_remainder=total is not None,
    )
