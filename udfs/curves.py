"""Cumulative citations after t years, under the Wang-Song-Barabási model and its rivals."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from citesql.udfs.lists import Floats

Values = NDArray[Any] | float

DEFAULT_M = 30.0
LEAST_M, MOST_M = 1.0, 10_000.0


def phi(x: Values) -> Floats:
    from scipy.special import ndtr  # Every load registers the UDFs, and most never need SciPy.

    shares: Floats = ndtr(x)
    return shares


def end_of(age: Values) -> Floats:
    """The time at the end of an age: on average a paper appears in the middle of its first year."""
    times: Floats = np.maximum(np.subtract(age, 0.5), 0)
    return times


def aged(t: Values, immediacy: Values, longevity: Values) -> Floats:
    """The share of a paper's novelty that is spent at time t."""
    with np.errstate(divide="ignore"):
        return phi((np.log(t) - immediacy) / longevity)


def aged_with_slopes(t: Values, immediacy: Values, longevity: Values) -> tuple[Floats, ...]:
    """`aged` at a finite, positive time, and its slopes in immediacy and in log longevity."""
    distance = (np.log(t) - immediacy) / longevity
    falling = np.exp(-0.5 * np.minimum(distance**2, 400)) / -np.sqrt(2 * np.pi)
    return phi(distance), falling / longevity, falling * distance


def wsb(t: Values, fitness: Values, immediacy: Values, longevity: Values, m: Values) -> Floats:
    return m * np.expm1(fitness * aged(t, immediacy, longevity))


def wsb_by_age(ages: NDArray[Any], parameters: Floats, m: float) -> Floats:
    """The curve at the end of each age, for each row of fitness, immediacy and longevity."""
    fitness, immediacy, longevity = parameters.T[:, :, None]
    return wsb(end_of(ages), fitness, immediacy, longevity, m)


def ultimate_impact(fitness: Values, m: Values) -> Floats:
    total: Floats = m * np.expm1(fitness)
    return total


def impact_factor(fitness: Values, immediacy: Values, longevity: Values, m: Values) -> Floats:
    start, end = (wsb(end_of(age), fitness, immediacy, longevity, m) for age in (1, 3))
    return (end - start) / 2


def lognormal(t: Values, total: Values, mu: Values, sigma: Values) -> Floats:
    return total * aged(t, mu, sigma)


def logistic(t: Values, total: Values, r: Values, tau: Values) -> Floats:
    counts: Floats = total / (1 + np.exp(-r * (t - tau)))
    return counts


def gompertz(t: Values, total: Values, a: Values, q: Values) -> Floats:
    counts: Floats = total * np.exp(-np.exp(-(a + q * t)))
    return counts


def bass(t: Values, total: Values, p: Values, q: Values) -> Floats:
    decay = np.exp(-(p + q) * t)
    counts: Floats = total * (1 - decay) / (1 + q / p * decay)
    return counts
