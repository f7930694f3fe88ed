"""The disruption index, year by year (Funk and Owen-Smith 2017; Wu, Wang and Evans 2019).

The work is to find each paper's distinct later papers that cite it or one of its references. That is a
product of two sparse matrices, taken a few rows at a time.
"""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from citesql.udfs.lists import Integers, owners
from citesql.udfs.networks import Part, matrix, numbered, of_each_network

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# A paper cited n times makes n squared pairs that share a reference. So the most cited few stay out
# of the product: each paper has a bit for each of them that it cites, and those are counted in bulk.
HUBS = 10
PAIRS_AT_ONCE = 2_000_000
# In the product a shared reference adds 1, and citing the paper itself adds this.
CITES_IT = 2**30


def yearly_disruption(
    citing: pa.ChunkedArray,
    cited: pa.ChunkedArray,
    years: pa.ChunkedArray,
    last_year: pa.ChunkedArray,
) -> pa.Array:
    """Each citing paper's disruption index in each year in which it has one.

    The lists run in parallel: each distinct reference, with its year. A paper's year is that of its
    earliest references, and only those count. It is judged by the papers of later years.
    """
    return of_each_network(_by_year, citing, cited, years, last_year)


def _by_year(citing: Integers, cited: Integers, years: Integers, last_year: int) -> Iterator[Part]:
    keys, (sources, targets) = numbered(citing, cited)
    dates = np.full(len(keys), last_year + 1)
    np.minimum.at(dates, sources, years)
    counts = (years == dates[sources]) & (years <= last_year)
    sources, targets, years = sources[counts], targets[counts], years[counts]

    hubs = np.argsort(np.bincount(targets, minlength=len(keys)))[-HUBS:]
    bits, hubs_cited = np.zeros((2, len(keys)), np.int16)
    bits[hubs] = 1 << np.arange(len(hubs))
    np.bitwise_or.at(hubs_cited, sources, bits[targets])

    shape = len(keys), len(keys)
    is_plain = bits[targets] == 0
    everyone = np.arange(len(keys), dtype=np.int32)
    itself_and_references = matrix(
        np.concatenate((everyone, sources[is_plain])),
        np.concatenate((everyone, targets[is_plain])),
        np.repeat(np.array([CITES_IT, 1], np.int32), [len(keys), is_plain.sum()]),
        shape,
    )
    citers = matrix(targets, sources, np.ones(len(targets), np.int32), shape)
    for year in np.unique(years[years < last_year]):
        citers.data[dates[citers.indices] <= year] = 0
        citers.eliminate_zeros()
        later = _LaterPapers(citers, dates - year - 1, hubs_cited, last_year - year)
        cohort = np.flatnonzero(dates == year)
        for papers in later.in_batches(cohort, itself_and_references[cohort]):
            lead, total = later.counted(papers, itself_and_references[papers])
            rows, columns = np.nonzero(total)
            yield keys[papers[rows]], year + 1 + columns, lead[rows, columns] / total[rows, columns]


class _LaterPapers:
    """The papers of the `span` years after one year. `delays` numbers those years from 0."""

    def __init__(
        self, citers: "csr_array", delays: Integers, hubs_cited: NDArray[np.int16], span: int
    ) -> None:
        self._citers, self._delays, self._hubs_cited, self._span = citers, delays, hubs_cited, span
        self._citations = np.diff(citers.indptr).astype(np.int64)
        is_later = (delays >= 0) & (delays < span)
        self._by_hubs = self._tally(hubs_cited[is_later], delays[is_later], 2**HUBS)

    def in_batches(self, papers: Integers, references: "csr_array") -> list[Integers]:
        pairs = np.cumsum(references.sign() @ self._citations + self._span)
        return np.split(papers, np.flatnonzero(np.diff(pairs // PAIRS_AT_ONCE)) + 1)

    def counted(self, papers: Integers, references: "csr_array") -> tuple[Integers, Integers]:
        """For each paper and later year: n_i - n_j, and n_i + n_j + n_k, so far."""
        pairs = references @ self._citers
        rows, delays = owners(np.diff(pairs.indptr)), self._delays[pairs.indices]
        own_hubs = self._hubs_cited[papers]
        shares_hub = (own_hubs[rows] & self._hubs_cited[pairs.indices]) != 0
        total = self._tally(rows[~shares_hub], delays[~shares_hub], len(papers))
        sets, places = np.unique(own_hubs, return_inverse=True)
        total += ((sets[:, None] & np.arange(2**HUBS) != 0) @ self._by_hubs)[places]

        cite_it = np.flatnonzero(pairs.data >= CITES_IT)
        cite_both = cite_it[shares_hub[cite_it] | (pairs.data[cite_it] > CITES_IT)]
        citing, n_j = (
            self._tally(rows[at], delays[at], len(papers)) for at in (cite_it, cite_both)
        )
        return (citing - 2 * n_j).cumsum(axis=1), total.cumsum(axis=1)

    def _tally(self, rows: NDArray[Any], delays: Integers, size: int) -> Integers:
        cells = rows.astype(np.int64, copy=False) * self._span + delays
        return np.bincount(cells, minlength=size * self._span).reshape(size, self._span)
