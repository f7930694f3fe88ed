"""Learning from past outcomes how a percentile moves, and how far its forecasts miss."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from citesql.udfs.lists import Floats, Integers
from citesql.udfs.regression import least_squares

Mask = NDArray[np.bool_]

# The share of outcomes that falls on each side of an 80% interval.
TAIL = 0.1
STEPS = np.linspace(0, 1, 201)
FEWEST_SUBJECTS = 20
# Forecasts are replayed for this many of the latest years, so that no one year's quirks decide.
OUTCOME_YEARS = 3
# The youngest age of each band that is learned from on its own. Percentiles settle with age.
BANDS = (1, 2, 3, 4, 5, 7, 10, 15, 20, 30)
# A band with few cases borrows from any younger band, but from few older ones: they err less.
OLDER_BANDS = 2
# Tied subjects miss by one and the same amount, a little different each year. An interval that ended
# exactly there would lose them all at once, so misses are blurred by this share of their mean size.
BLUR = 0.1
NORMAL_QUANTILES = np.array([NormalDist().inv_cdf((step + 0.5) / 25) for step in range(25)])


@dataclass(frozen=True)
class Transitions:
    """Percentiles in some past year, and what each became. A subject's cases are next to each other."""

    subject: Integers
    band: Integers
    tier: Integers
    # The percentile, then any further terms of the model.
    terms: Floats
    actual: Floats

    def where(self, keep: Mask) -> "Transitions":
        rows = np.flatnonzero(keep)
        return Transitions(*(values.take(rows, axis=0) for values in vars(self).values()))

    def near_band(self, band: int, is_allowed: Mask | bool = True) -> "Transitions | None":
        """The cases that a band learns from, if there are enough."""
        is_usable = (self.band <= band + OLDER_BANDS) & ~np.isnan(self.terms[:, -1]) & is_allowed
        is_near = nearest(self.subject, np.abs(self.band - band), is_usable)
        return None if is_near is None else self.where(is_near)

    @property
    def subjects(self) -> int:
        return count_subjects(self.subject)


def nearest(subject: Integers, distance: Integers, is_allowed: Mask | bool = True) -> Mask | None:
    """The nearest allowed cases that hold enough subjects, if all of them together do."""
    for reach in range(distance.max(initial=0) + 1):
        is_near: Mask = (distance <= reach) & is_allowed
        if count_subjects(subject[is_near]) >= FEWEST_SUBJECTS:
            return is_near
    return None


def fit_change(cases: Transitions) -> Floats:
    """The intercept and slopes of the change, drawn towards no change as far as they are noise.

    The factor is James and Stein's. It counts subjects, whose repeated cases are not independent.
    """
    change = cases.actual - cases.terms[:, 0]
    line = least_squares(cases.terms, change)
    fitted = line[0] + cases.terms @ line[1:]
    signal = np.mean(fitted**2)
    noise = len(line) * np.mean((change - fitted) ** 2) / cases.subjects
    shrunk: Floats = line * (1 - noise / signal if signal > noise else 0)
    return shrunk


def margins(cases: Transitions, line: Floats, tiers: Iterable[int]) -> Floats:
    """For percentiles of each tier, how far below and above the forecast an interval reaches."""
    all_misses = cases.actual - _along(line, cases.terms)
    ends = []
    for tier in tiers:
        is_near = nearest(cases.subject, np.abs(cases.tier - tier))
        assert is_near is not None
        misses = all_misses[is_near]
        tail = tail_of(count_subjects(cases.subject[is_near]))
        blurred = np.add.outer(
            _quantiles(misses, STEPS), BLUR * np.abs(misses).mean() * NORMAL_QUANTILES
        )
        ends.append(_quantiles(blurred, np.array([tail, 1 - tail])))
    return np.maximum(np.multiply(ends, [-1, 1]), 0)


def forecast(past: Transitions, bands: Integers, terms: Floats) -> Floats:
    """From the percentile and its change, or from the first alone. NaN with too few precedents."""
    forecasts, known_terms = np.full(len(bands), np.nan), np.sum(~np.isnan(terms), axis=1)
    for band, count in set(zip(bands.tolist(), known_terms.tolist(), strict=True)):
        if cases := replace(past, terms=past.terms[:, :count]).near_band(band):
            rows = (bands == band) & (known_terms == count)
            forecasts[rows] = _along(fit_change(cases), terms[rows, :count])
    return forecasts


def tail_of(subjects: int) -> float:
    """Quantiles of few subjects are too narrow for a new one, so they take a smaller tail."""
    return max(TAIL - (1 - TAIL) / subjects, 0)


def _along(line: Floats, terms: Floats) -> Floats:
    forecasts: Floats = (terms[:, 0] + line[0] + terms @ line[1:]).clip(0, 1)
    return forecasts


def count_subjects(subject: Integers) -> int:
    return int(np.count_nonzero(subject[1:] != subject[:-1])) + min(len(subject), 1)


def _quantiles(values: Floats, shares: Floats) -> Floats:
    """As `np.quantile`, which takes ten times as long."""
    ordered = np.sort(values, axis=None)
    return np.interp(shares * (len(ordered) - 1), np.arange(len(ordered)), ordered)
