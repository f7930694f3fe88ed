"""Learning from past outcomes how a percentile moves, and how far its forecasts miss."""

from collections.abc import Iterable
from dataclasses import dataclass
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

    @property
    def subjects(self) -> int:
        return _count(self.subject)


def nearest(subject: Integers, distance: Integers, is_allowed: Mask | bool = True) -> Mask | None:
    """The nearest allowed cases that hold enough subjects, if all of them together do."""
    for reach in range(distance.max(initial=0) + 1):
        is_near: Mask = (distance <= reach) & is_allowed
        if _count(subject[is_near]) >= FEWEST_SUBJECTS:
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
    all_misses = cases.actual - (cases.terms[:, 0] + line[0] + cases.terms @ line[1:]).clip(0, 1)
    ends = []
    for tier in tiers:
        is_near = nearest(cases.subject, np.abs(cases.tier - tier))
        assert is_near is not None
        misses = all_misses[is_near]
        # Quantiles of few subjects are too narrow for a new one, so take a smaller tail.
        tail = max(TAIL - (1 - TAIL) / _count(cases.subject[is_near]), 0)
        blurred = np.add.outer(
            _quantiles(misses, STEPS), BLUR * np.abs(misses).mean() * NORMAL_QUANTILES
        )
        ends.append(_quantiles(blurred, np.array([tail, 1 - tail])))
    return np.maximum(np.multiply(ends, [-1, 1]), 0)


def _count(subject: Integers) -> int:
    return int(np.count_nonzero(subject[1:] != subject[:-1])) + min(len(subject), 1)


def _quantiles(values: Floats, shares: Floats) -> Floats:
    """As `np.quantile`, which takes ten times as long."""
    ordered = np.sort(values, axis=None)
    return np.interp(shares * (len(ordered) - 1), np.arange(len(ordered)), ordered)
