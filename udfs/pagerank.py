"""PageRank of a citation network, year by year (Chen, Xie, Maslov and Redner 2007)."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from citesql.udfs.lists import Integers
from citesql.udfs.networks import Part, matrix, numbered, of_each_network

# Weights are whole multiples of 1 / ONE, so they add up exactly in any order. Every number up to 16
# divides it, so that most shares are exact too.
ONE = 720_720 * 2**20


def yearly_pagerank(
    papers: pa.ChunkedArray,
    published: pa.ChunkedArray,
    citing: pa.ChunkedArray,
    cited: pa.ChunkedArray,
    years: pa.ChunkedArray,
    last_year: pa.ChunkedArray,
) -> pa.Array:
    """Each paper's PageRank in each year from its publication on, with damping 0.5 and a mean of 1.

    The first two lists run in parallel, and so do the next three: each distinct reference, with the
    year from which it exists. One that is not among `papers` passes weight on, and gets no value.
    """
    return of_each_network(_by_year, papers, published, citing, cited, years, last_year)


def _by_year(
    papers: Integers,
    published: Integers,
    citing: Integers,
    cited: Integers,
    years: Integers,
    last_year: int,
) -> Iterator[Part]:
    # In order of year, the links of any year are the first so many, and so are the papers that they join.
    by_year = np.argsort(years, kind="stable")
    years = years[by_year]
    ends = np.column_stack((citing[by_year], cited[by_year])).ravel()
    keys, (ends_places, places) = numbered(ends, papers)
    for year in range(published.min(), last_year + 1):
        links = ends_places[: 2 * np.searchsorted(years, year, "right")]
        weights = np.full(len(keys), ONE)
        if len(links):
            weights[: links.max() + 1] = _weights(links[::2], links[1::2], links.max() + 1)
        present = published <= year
        own = weights[places[present]]
        yield papers[present], year, own / _exact_mean(own)


def _weights(citing: NDArray[np.int32], cited: NDArray[np.int32], size: int) -> Integers:
    """Each paper has a weight of one, and half of that of its citers, shared among their references.

    What papers without references spread evenly would only scale all weights alike, so it is left
    out. The weights only rise, and half as much each time, so they come to rest.
    """
    citers = matrix(cited, citing, np.ones(len(cited), np.int64), (size, size))
    divisors = 2 * np.maximum(np.bincount(citing, minlength=size), 1)
    weights = np.full(size, ONE)
    while not np.array_equal(following := ONE + citers @ (weights // divisors), weights):
        weights = following
    return weights


def _exact_mean(weights: Integers) -> float:
    wholes, parts = np.divmod(weights, 2**32)
    return (int(wholes.sum()) * 2**32 + int(parts.sum())) / len(weights)
