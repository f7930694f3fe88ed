"""One smooth path of citations through forecasts that were made for a few horizons, the milestones.

For five years the yearly gains follow a lognormal curve, as attention does in the citation model.
From each later milestone to the next they go on from where they were, as a power of age.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from citesql.udfs.lists import Floats, Integers

OPENING = (1, 3, 5)
# These are learned whichever horizons are wanted, so a year's forecast never depends on the choice.
NEAR_MILESTONES = (*OPENING, 10)
# By how much, in logarithms, the yearly gain may change over a stretch of the path.
TILTS = np.linspace(-6, 4, 2001)
# Whole numbers cannot show a step in the yearly gain that is smaller than this.
UNSEEN_GAIN = 0.5


def milestones(longest: int) -> list[int]:
    """Those that a path of this many years rests on."""
    found = list(NEAR_MILESTONES)
    while found[-1] < longest:
        found.append(2 * found[-1])
    return found


def through(
    forecasts: dict[int, Floats], age: int, longevity: float, horizons: Sequence[int]
) -> Floats:
    """Further citations by paper, horizon and quantile, from those at each milestone.

    The median is the middle quantile. A higher one gains at least as much as a lower one every
    year, so intervals only widen.
    """
    years = list(forecasts)
    times = np.log(age + np.arange(years[-1]))
    totals = np.array([quantiles.T for quantiles in forecasts.values()])
    for earlier, later in pairwise(totals):
        np.maximum(earlier, later, out=later)
    # By year, quantile and paper.
    gains = np.empty((years[-1], *totals.shape[1:]))
    gains[: OPENING[-1]] = _opening(totals[: len(OPENING)], times[: OPENING[-1]], longevity)
    for place in range(len(OPENING), len(years)):
        start, end = years[place - 1 : place + 1]
        gains[start:end] = _going_on(gains[:start], totals[place], times[start - 2 : end])
    # From the outside in, so that the outer bounds are the same with or without inner ones.
    median, floor, ceiling = gains[:, gains.shape[1] // 2], np.zeros(1), np.full(1, np.inf)
    for place in range(gains.shape[1] // 2):
        floor = np.clip(gains[:, place], floor, median, out=gains[:, place])
        ceiling = np.clip(gains[:, -1 - place], median, ceiling, out=gains[:, -1 - place])
    for earlier, later in pairwise(gains):
        later += earlier
    return gains[np.subtract(horizons, 1)].transpose(2, 0, 1)


def _opening(totals: Floats, times: Floats, longevity: float) -> Floats:
    """Gains on the curve that meets the last of these totals, and the earlier ones on average."""
    place = ((times - times[0]) / np.ptp(times))[:, None]
    bend = place * (1 - place) * (np.ptp(times) / longevity) ** 2 / 2
    shapes = np.exp(bend + place * TILTS)
    shapes /= shapes.sum(axis=0)
    early = list(enumerate(OPENING[:-1]))
    wanted = sum(totals[row] / year for row, year in early) / np.maximum(totals[-1], 1e-9)
    offered = np.sum([shapes[:year].mean(axis=0) for _, year in early], axis=0)
    gains: Floats = shapes.take(_nearest(-offered, -wanted), axis=1) * totals[-1]
    return gains


def _going_on(before: Floats, totals: Floats, times: Floats) -> Floats:
    """Gains that lead from the latest one towards the totals. The first two times are past."""
    span = times[-1] - times[1]
    shapes = np.exp((times[2:, None] - times[1]) / span * TILTS)
    due = np.maximum(totals - before.sum(axis=0), 0)
    earlier, latest = np.maximum(before[-2:], 1e-9)
    start = np.maximum(latest, np.minimum(due / len(shapes), UNSEEN_GAIN))
    tilts = _nearest(shapes.sum(axis=0), due / start)
    # Gains that have fallen do not rise again, but the upper bounds have to allow for that.
    lower = slice(len(totals) // 2 + 1)
    so_far = np.log(latest[lower] / earlier[lower]) * span / (times[1] - times[0])
    tilts[lower] = np.minimum(tilts[lower], _nearest(TILTS, np.maximum(so_far, 0)))
    gains: Floats = shapes.take(tilts, axis=1) * start
    return gains


def _nearest(rising: Floats, values: Floats) -> Integers:
    return np.searchsorted((rising[1:] + rising[:-1]) / 2, values)
