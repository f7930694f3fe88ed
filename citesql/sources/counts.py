"""From yearly counts, in either form, to one history a paper."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from citesql.sources.cells import Cells
from citesql.sources.source import Rows
from citesql.udfs.lists import Integers, starts, to_lists

NO_YEAR = np.iinfo(np.int16).max
PAPERS_PER_BATCH = 250_000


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
    """Gathers rows of (paper, year, count), which may come in any order, at 14 bytes a row."""

    def __init__(self) -> None:
        self._ids: list[pa.DictionaryArray] = []
        self._entries: list[tuple[NDArray[Any], ...]] = []

    def add(
        self, ids: pa.DictionaryArray, years: pa.Array, counts: pa.Array, lines: NDArray[np.int32]
    ) -> None:
        self._ids.append(ids)
        self._entries.append((years.to_numpy(), counts.to_numpy(), lines))

    def histories(self) -> Iterator[Rows]:
        if not self._ids:
            return
        # Two spellings in one batch can be one id once cleaned, so the dictionaries are encoded anew.
        ids = pa.concat_arrays([batch.dictionary for batch in self._ids]).dictionary_encode()
        codes = np.split(
            ids.indices.to_numpy(), np.cumsum([len(batch.dictionary) for batch in self._ids])
        )
        papers = np.concatenate(
            [code[batch.indices.to_numpy()] for code, batch in zip(codes, self._ids, strict=False)]
        )
        years, counts, lines = map(np.concatenate, zip(*self._entries, strict=True))
        self._ids, self._entries = [], []
        is_next = (papers[1:] > papers[:-1]) | (
            (papers[1:] == papers[:-1]) & (years[1:] >= years[:-1])
        )
        if not is_next.all():
            order = np.argsort(papers.astype(np.int64) << 16 | years)
            years, counts, lines = years[order], counts[order], lines[order]
        lengths = np.bincount(papers)
        ends = np.concatenate(([0], np.cumsum(lengths)))
        for first in range(0, len(lengths), PAPERS_PER_BATCH):
            batch = slice(first, min(first + PAPERS_PER_BATCH, len(lengths)))
            entries = slice(ends[batch.start], ends[batch.stop])
            yield histories(
                ids.dictionary[batch],
                lines[ends[batch]],
                lengths[batch],
                years[entries],
                counts[entries],
                lines[entries],
            )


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
