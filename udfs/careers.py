"""Scholars' totals year by year, from the running totals of their papers."""

from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from citesql.udfs.indices import h_of_groups
from citesql.udfs.lists import Integers, finite_or_null, flatten, owners, starts, to_lists, to_numpy
from citesql.udfs.threads import WORKERS

# A score is added as the two halves of a complex number, each of which a float holds exactly.
HALF = 1 << 29


def career_totals(first_years: pa.ChunkedArray, totals: pa.ChunkedArray) -> pa.Array:
    """A scholar's papers, citations and h-index in each year, from their papers' running totals.

    The lists run in parallel: for each paper, the year of its first total, and its totals.
    """
    first, papers = flatten(first_years)
    values, lengths = flatten(pc.list_flatten(totals), np.int32)
    scholars = owners(papers)
    earliest = np.full(len(papers), first.max(initial=0))
    np.minimum.at(earliest, scholars, first)
    spans = np.zeros(len(papers), np.int64)
    np.maximum.at(spans, scholars, first + lengths - earliest[scholars])
    # A slot is one year of one career.
    year_zero, size = starts(spans) - earliest, spans.sum()
    begins = year_zero[scholars] + first
    slots = _counting_from(begins, lengths)
    arrivals, departures = (
        np.bincount(at, minlength=size + 1) for at in (begins, begins + lengths)
    )
    known = np.cumsum(arrivals - departures)[:size]
    columns = {
        "year": pa.array(np.arange(size) - np.repeat(year_zero, spans), pa.int32()),
        "papers": pa.array(known, pa.int32()),
        "citations": pa.array(np.bincount(slots, values, size).astype(np.int64)),
        "h_index": pa.array(h_of_groups(values, slots, known), pa.int32()),
    }
    return to_lists(pa.StructArray.from_arrays(list(columns.values()), list(columns)), spans)


def score_totals(
    papers: pa.ChunkedArray,
    scores: pa.ChunkedArray,
    settling_age: pa.ChunkedArray,
    last_year: pa.ChunkedArray,
) -> pa.Array:
    """For scholars and years: how many papers have a count, and each benchmark's sum of their scores.

    A paper gives its totals up to settling_age, from which on its score stays. `scores` has a whole
    number for each benchmark, age and count. A sum is NULL if it lacks one.
    """
    columns = (papers, scores, settling_age.to_pylist(), last_year.to_pylist())
    with ThreadPoolExecutor(WORKERS) as pool:  # All the rows come in one call.
        rows = list(pool.map(_score_totals, *columns))
    return to_lists(pa.concat_arrays(rows), np.array([len(row) for row in rows]))


def _score_totals(
    some: pa.ListScalar, table: pa.ListScalar, settling_age: int, last_year: int
) -> pa.StructArray:
    papers, scores = some.values, table.values
    scholars, rows = np.unique(to_numpy(papers.field("scholar")), return_inverse=True)
    published, first_age = (to_numpy(papers.field(name)) for name in ("published", "first_age"))
    counts, lengths = flatten(papers.field("totals"))
    ages = _counting_from(first_age, lengths)
    years = np.arange(
        published.min(), max(last_year + 1, (published + first_age + lengths - 1).max())
    )
    # A grid of scholars and years, once for the scores that pass and once for those that stay.
    shape = (2, len(scholars), len(years))
    slots = np.repeat(rows * len(years) + published - years[0] - 1, lengths) + ages
    slots[ages == settling_age] += len(scholars) * len(years)

    def so_far(grid: np.ndarray) -> np.ndarray:
        passing, settled = grid.reshape(shape)
        return np.ravel(passing + settled.cumsum(axis=1))

    known = so_far(np.bincount(slots, minlength=np.prod(shape)))
    cells = np.flatnonzero(known)
    levels = pa.array(
        to_numpy(scores.field("citations")) * settling_age + to_numpy(scores.field("age"))
    )
    codes, tables = _tables(scores, levels.dictionary_encode(), counts * settling_age + ages)
    sums = np.empty((len(cells), len(tables)))
    for column, table in enumerate(tables):
        grid = np.zeros(np.prod(shape), complex)
        np.add.at(grid, slots, table.take(codes))
        halves = so_far(grid)[cells]
        sums[:, column] = halves.real * HALF + halves.imag
    columns = {
        "scholar": pa.array(scholars[cells // len(years)], pa.int32()),
        "year": pa.array(years[cells % len(years)], pa.int32()),
        "papers": pa.array(known[cells], pa.int32()),
        "sums": to_lists(finite_or_null(sums.ravel()), np.full(len(cells), len(tables))),
    }
    return pa.StructArray.from_arrays(list(columns.values()), list(columns))


def _tables(
    scores: pa.StructArray, levels: pa.DictionaryArray, wanted: Integers
) -> tuple[Integers, np.ndarray]:
    """Where each wanted level is in the tables, and a table for each benchmark, in order of key."""
    benchmarks, rows = np.unique(to_numpy(scores.field("benchmark")), return_inverse=True)
    missing = len(levels.dictionary)
    tables = np.full((len(benchmarks), missing + 1), np.nan, complex)
    high, low = np.divmod(to_numpy(scores.field("score")), HALF)
    is_known = to_numpy(scores.field("score").is_valid(), bool)
    tables[rows, to_numpy(levels.indices)] = np.where(is_known, high + 1j * low, np.nan)
    return to_numpy(pc.index_in(wanted, levels.dictionary).fill_null(missing)), tables


def _counting_from(firsts: Integers, lengths: Integers) -> Integers:
    """For each list, consecutive numbers from its first on."""
    numbers = np.repeat(firsts - starts(lengths), lengths)
    numbers += np.arange(len(numbers))
    return numbers
