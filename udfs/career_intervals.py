"""From draws to 80% intervals, widened as far as the past misses of such draws ask.

Draws know each scholar's own luck. They do not know what befalls a whole generation, or how papers'
scores shift as further papers arrive.
"""

from bisect import bisect_left
from collections.abc import Callable

import numpy as np
from scipy.special import ndtri

from citesql.udfs.lists import Floats
from citesql.udfs.markov import TAIL

# The shares of outcomes under each stored quantile of S_P5. The interval runs from LOW to HIGH.
SHARES = np.array([0, 0.025, *np.arange(1, 10) / 10, 0.975, 1])
LOW, HIGH = 2, -3
GOLDEN_RATIO = (1 + 5**0.5) / 2
# What is tried, from the least up.
BLURS = np.geomspace(0.002, 1, 64)
STRETCHES = np.geomspace(1, 8, 64)


def percentile_quantiles(draws: Floats, unsteadiness: Floats, blur: Floats | float) -> Floats:
    """The quantiles at SHARES, once each draw p is blurred by a multiple of sqrt(p (1 - p))."""
    count = draws.shape[1]
    # Steps of the golden ratio pair low and high noise evenly with low and high draws.
    order = np.argsort(np.argsort(np.arange(count) * GOLDEN_RATIO % 1))
    noise = ndtri((order + 0.5) / count)
    spread = np.sqrt(draws * (1 - draws) * (blur**2 + unsteadiness)[:, None])
    blurred = np.sort(draws + spread * noise)
    after = np.rint(SHARES * count).astype(np.int64)
    sides = blurred.take([after - 1, after], axis=1, mode="clip")
    quantiles: Floats = sides.mean(axis=1).clip(0, 1)
    # A rare leap can lift the mean over the interval, which must hold it.
    mean = draws.mean(axis=1, keepdims=True)
    quantiles[:, : LOW + 1] = np.minimum(quantiles[:, : LOW + 1], mean)
    quantiles[:, HIGH:] = np.maximum(quantiles[:, HIGH:], mean)
    return quantiles


def least_blur(draws: Floats, unsteadiness: Floats, actual: Floats, tail: float) -> float:
    """The blur with which no more than two tails of the outcomes fall outside."""

    def holds(blur: float) -> bool:
        ends = percentile_quantiles(draws, unsteadiness, blur)
        return bool(np.mean((actual < ends[:, LOW]) | (actual > ends[:, HIGH])) <= 2 * tail)

    return _least(BLURS, holds)


def fitted_to(quantiles: Floats, low: Floats, high: Floats) -> Floats:
    """The same shape, with its interval moved to that of another model."""
    old_low, old_high = quantiles[:, [LOW]], quantiles[:, [HIGH]]
    width = old_high - old_low
    evenly = np.broadcast_to((SHARES - TAIL) / (1 - 2 * TAIL), quantiles.shape)
    places = np.divide(quantiles - old_low, width, out=evenly.copy(), where=width > 0)
    inside = low[:, None] + places.clip(0, 1) * (high - low)[:, None]
    beyond = quantiles - quantiles.clip(old_low, old_high)
    moved: Floats = (inside + beyond).clip(0, 1)
    return moved


def count_range(draws: Floats) -> Floats:
    """The low end, median and high end of whole gains, as columns.

    Ties leave less than a tail under the low end, and often nothing. So the high end is the whole
    number with which the range comes nearest to holding 80% of the draws.
    """
    count = draws.shape[1]
    low, median = draws[:, round(TAIL * count)], draws[:, count // 2]
    wanted = np.count_nonzero(draws < low[:, None], axis=1) + round((1 - 2 * TAIL) * count)
    high = draws[np.arange(len(draws)), wanted - 1]
    short = wanted - np.count_nonzero(draws < high[:, None], axis=1)
    excess = np.count_nonzero(draws <= high[:, None], axis=1) - wanted
    return np.column_stack([low, median, np.maximum(high - (short < excess), median)])


def stretched(ranges: Floats, down: Floats | float, up: Floats | float) -> Floats:
    """Ranges whose ends are that many times as far from the median.

    Downwards that is on a logarithmic scale, so that the end never passes zero.
    """
    low, median, high = ranges.T
    lower = (median + 1) * ((low + 1) / (median + 1)) ** down - 1
    whole: Floats = np.rint(np.column_stack([lower, median, median + up * (high - median)])).clip(0)
    return whole


def least_stretches(ranges: Floats, actual: Floats, tail: float) -> tuple[float, float]:
    """Downwards and upwards. An end stays where it is if no stretch would move it."""

    def under(down: float) -> float:
        return float(np.mean(actual < stretched(ranges, down, 1)[:, 0]))

    def over(up: float) -> float:
        return float(np.mean(actual > stretched(ranges, 1, up)[:, 2]))

    down = _least(STRETCHES, lambda factor: under(factor) <= max(tail, under(STRETCHES[-1])))
    allowed = max(2 * tail - under(down), tail, over(STRETCHES[-1]))
    return down, _least(STRETCHES, lambda factor: over(factor) <= allowed)


def _least(values: Floats, holds: Callable[[float], bool]) -> float:
    """The first of the values that holds, or else the last."""
    return float(values[bisect_left(values, True, hi=len(values) - 1, key=holds)])
