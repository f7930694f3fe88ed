"""Careers as arrays, with one row for each scholar and career age."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from citesql.udfs.lists import Floats, Integers
from citesql.udfs.markov import BANDS, Mask

WHOLE_NUMBERS = ("scholar", "year", "age", "years_publishing", "peer_group")
TOTALS = ("papers", "score", "citations", "h_index")
COLUMNS = (*WHOLE_NUMBERS, "is_member", *TOTALS)


@dataclass(frozen=True)
class Careers:
    """A career's rows are together, from age 1 on, so the row h further is h career years later.

    Scholars are numbered from 0 in an order that has nothing to do with their records.
    """

    scholar: Integers
    year: Integers
    age: Integers
    # Counted from the first paper, which may be long before a clock's age 1.
    years_publishing: Integers
    peer_group: Integers
    is_member: Mask
    # These are totals so far, and NaN where unknown.
    papers: Floats
    score: Floats
    citations: Floats
    h_index: Floats
    # How the benchmark ranks them.
    is_summed: bool = True
    is_zero_last: bool = False
    # Whether later citations will change the scores so far, as they do those from totals.
    is_revised: bool = False

    def where(self, keep: Mask) -> "Careers":
        rows = np.flatnonzero(keep)
        return replace(self, **{name: getattr(self, name)[rows] for name in COLUMNS})

    def belongs_to(self, population: str) -> Mask:
        """The rows of a population, which is members or everyone."""
        return self.is_member if population == "members" else np.ones_like(self.is_member)

    @cached_property
    def latest(self) -> Integers:
        """The last row of each career."""
        return np.flatnonzero(np.diff(self.scholar, append=-1))

    @cached_property
    def years_left(self) -> Integers:
        """For each row, how many more its career has."""
        left: Integers = np.repeat(self.age[self.latest], self.age[self.latest]) - self.age
        return left

    @cached_property
    def band(self) -> Integers:
        by_age = np.searchsorted(BANDS, np.arange(self.age.max(initial=0) + 1), side="right")
        return by_age.take(self.age)

    @cached_property
    def rows_by_band(self) -> list[Integers]:
        return [np.flatnonzero(self.band == band) for band in range(1, len(BANDS) + 1)]

    def pace(self, totals: Floats, rows: Integers, years: int) -> Floats:
        """The yearly gain over the last years, or over the whole career if those are not all known."""
        before = np.where(self.age[rows] > years, totals.take(rows - years, mode="clip"), np.nan)
        lifelong = totals[rows] / np.maximum(self.years_publishing[rows], 1)
        pace: Floats = np.where(np.isnan(before), lifelong, (totals[rows] - before) / years)
        return pace.clip(0)
