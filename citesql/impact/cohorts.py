"""Citation histories as matrices, which is how the model reads them."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np
from duckdb import DuckDBPyConnection

from citesql import sqlfiles
from citesql.udfs.lists import Floats, Integers, flatten, starts, to_numpy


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
        """As it stood at the end of a year that it knows."""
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
    table = con.sql(sqlfiles.statement("impact.histories"), params=chosen).to_arrow_table()
    if not len(table):
        return []
    values, lengths = flatten(table["totals"], np.float64)
    keys, published, first_age = (to_numpy(table[name]) for name in table.column_names[:3])
    changes = np.flatnonzero(np.diff([published, first_age, lengths]).any(axis=0)) + 1
    offsets = np.append(starts(lengths), len(values))
    return [
        Cohort(
            int(published[first]),
            first_age[first] + np.arange(lengths[first]),
            keys[first:end],
            values[offsets[first] : offsets[end]].reshape(end - first, -1),
        )
        for first, end in pairwise([0, *changes, len(keys)])
    ]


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
