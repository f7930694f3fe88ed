"""Citation histories as matrices, which is how the model reads them."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from numpy.lib.stride_tricks import sliding_window_view

from citesql.db import sqlfiles
from citesql.udfs.lists import Floats, Integers, flatten, starts, to_numpy

BATCH_PAPERS = 400_000


@dataclass(frozen=True)
class Cohort:
    """Papers of one year whose cumulative citations are known at the same consecutive ages."""

    published: int
    ages: Integers
    keys: Integers
    totals: Floats
    # Of how many papers each row is the mean, where rows stand for journals.
    papers: Floats | float = 1

    def __len__(self) -> int:
        return len(self.keys)

    @property
    def age(self) -> int:
        return int(self.ages[-1])

    @property
    def year(self) -> int:
        return self.published + self.age - 1

    @property
    def citations(self) -> Floats:
        return self.totals[:, -1]

    def knows(self, year: int) -> bool:
        return self.year - len(self.ages) < year <= self.year

    def until(self, year: int) -> "Cohort":
        """The cohort as it stood at the end of an earlier year."""
        kept = len(self.ages) - (self.year - year)
        return replace(self, ages=self.ages[:kept], totals=self.totals[:, :kept])

    def only(self, rows: np.ndarray | slice) -> "Cohort":
        return replace(self, keys=self.keys[rows], totals=self.totals[rows])


def read(
    con: DuckDBPyConnection,
    year: int | None = None,
    benchmark: str = "all",
    paper: str | None = None,
    venues: list[str] | None = None,
) -> list[Cohort]:
    """Each paper's latest unbroken history up to a year, else up to the last year."""
    chosen = {"year": year, "benchmark": benchmark, "paper": paper, "venues": venues}
    return from_table(_fetch(con, "impact.histories", **chosen))


def read_sample(con: DuckDBPyConnection, most: int) -> list[Cohort]:
    """The histories of `sample(read(con), most)`, without reading the rest."""
    return from_table(_fetch(con, "impact.sample", most=most))


def read_batches(con: DuckDBPyConnection) -> Iterator[list[Cohort]]:
    """The histories of `read(con)`, a bounded number at a time."""
    for first, last in sqlfiles.rows(con, "impact.batches", size=BATCH_PAPERS):
        yield from_table(_fetch(con, "impact.batch", first=first, last=last))


def from_table(histories: pa.Table) -> list[Cohort]:
    """From rows of paper_key, published, first_age and totals. A cohort keeps its rows' order."""
    if not len(histories):
        return []
    values, lengths = flatten(histories["totals"], np.int32)
    keys, published, first_age = (
        to_numpy(histories[name]) for name in ("paper_key", "published", "first_age")
    )
    kinds = np.array([lengths, first_age, published], np.int16)
    order, offsets = np.lexsort(kinds), starts(lengths)
    return [
        Cohort(
            int(published[rows[0]]),
            first_age[rows[0]] + np.arange(lengths[rows[0]]),
            keys[rows],
            sliding_window_view(values, lengths[rows[0]])[offsets[rows]].astype(np.float64),
        )
        for rows in np.split(order, np.flatnonzero(np.diff(kinds[:, order]).any(axis=0)) + 1)
    ]


def _fetch(con: DuckDBPyConnection, statement: str, **parameters: Any) -> pa.Table:
    return con.sql(sqlfiles.statement(statement), params=parameters).to_arrow_table()


def first_years(known: Iterable[Cohort], years: int) -> Cohort:
    """The papers whose first years are all known, cut there and taken as one cohort of year 0."""
    whole = [cohort for cohort in known if cohort.ages[0] == 1 and cohort.age >= years]
    return Cohort(
        0,
        np.arange(1, years + 1),
        np.concatenate([np.empty(0, np.int64), *(cohort.keys for cohort in whole)]),
        np.vstack([np.empty((0, years)), *(cohort.totals[:, :years] for cohort in whole)]),
    )


def sample(cohorts: Iterable[Cohort], most: int) -> list[Cohort]:
    """Evenly spaced papers. They are sorted by history, so neither ids nor row order matter."""
    whole = list(cohorts)
    step = max(-(-sum(map(len, whole)) // most), 1)
    passed, taken = 0, []
    for cohort in whole:
        taken.append(cohort.only(slice(-passed % step, None, step)))
        passed += len(cohort)
    return [cohort for cohort in taken if len(cohort)]
