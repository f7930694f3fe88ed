"""Learning from past outcomes how a percentile moves, and how far its forecasts miss."""

from dataclasses import dataclass
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from citesql.udfs.lists import Floats, Integers
from citesql.udfs.regression import least_squares

Mask = NDArray[np.bool_]

COVERAGE = 0.8
FEWEST_SUBJECTS = 20
# Tied subjects miss by one and the same amount, a little different each year. An interval that ended
# exactly there would lose them all at once, so misses are blurred by this share of their mean size.
BLUR = 0.1
NORMAL_QUANTILES = np.array([NormalDist().inv_cdf((step + 0.5) / 25) for step in range(25)])


@dataclass(frozen=True)
class Cases:
    """Percentiles in some past year, and what each became. A subject may be several cases."""

    subject: Integers
    band: Integers
    tier: Integers
    # The percentile, then any further terms of the model.
    terms: Floats
    actual: Floats

    def where(self, keep: Mask) -> "Cases":
        return Cases(*(values[keep] for values in vars(self).values()))

    @property
    def subjects(self) -> int:
        return len(np.unique(self.subject))


def nearest(cases: Cases, distance: Integers) -> Mask | None:
    """The nearest cases that hold enough subjects, if all of them together do."""
    for reach in np.unique(distance):
        is_near: Mask = distance <= reach
        if len(np.unique(cases.subject[is_near])) >= FEWEST_SUBJECTS:
            return is_near
    return None


def fit_change(cases: Cases) -> Floats:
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


def margins(cases: Cases, line: Floats, tier: int) -> tuple[float, float]:
    """How far below and above the forecast an interval reaches, for percentiles of one tier."""
    is_near = nearest(cases, np.abs(cases.tier - tier))
    assert is_near is not None
    cases = cases.where(is_near)
    misses = cases.actual - (cases.terms[:, 0] + line[0] + cases.terms @ line[1:]).clip(0, 1)
    # Among few subjects, a new one falls outside their quantiles more often than they do.
    tail = (1 - COVERAGE) / 2
    tail = max(tail - (1 - tail) / cases.subjects, 0)
    spread = np.quantile(misses, np.linspace(0, 1, 201))
    blurred = np.add.outer(spread, BLUR * np.abs(misses).mean() * NORMAL_QUANTILES)
    low, high = np.quantile(blurred, [tail, 1 - tail])
    return max(-low, 0), max(high, 0)
