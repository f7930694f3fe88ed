"""Fitting the citation model by likelihood with a prior, and what it expects next."""

from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from citesql.udfs import curves, fitter, likelihood
from citesql.udfs.likelihood import IMMEDIACY, LOG_LONGEVITY, Observations, Prior
from citesql.udfs.lists import Floats, Integers, distinct_rows
from citesql.udfs.threads import one_thread

# A block fits in the processor's cache. All are padded to this size, since a matrix product's last
# digits depend on its shape, and a paper's fit must not depend on its neighbours.
BLOCK_ROWS = 144
ROWS_AT_ONCE = 96 * BLOCK_ROWS
# A floor, since numbers near underflow are slow. np.maximum is faster on an array than a scalar.
LEAST_LOG_WEIGHTS = np.full((BLOCK_ROWS, len(IMMEDIACY)), -30, np.float32)
# A posterior on fewer cells than this is too sharp for the grid.
FEWEST_CELLS = 3
# Limits on log fitness, immediacy and log longevity away from the grid.
LOWER, UPPER = np.array([-12.0, -3, -3]), np.array([3.4, 8, 2])
# A cap on growth: a paper's citations multiply by at most e to this power.
MOST_GROWTH = 14.0
LOG_SHAPES = np.linspace(-8, 20, 1401)


@dataclass(frozen=True)
class Posterior:
    """Growth is ln((m + later citations) / (m + citations)); it has a column for each later age."""

    m: float
    age: int
    papers: Floats
    citations: Floats
    immediacy: Floats
    longevity: Floats
    growth_mean: Floats
    growth_variance: Floats

    def new_citations(self, share: float) -> Floats:
        """A quantile of the citations to come, from the Gamma with the moments of growth."""
        cell, fraction = self._gamma_shapes
        ratios = _gamma_quantiles(share)
        growth = self.growth_mean * (ratios[cell] + fraction * np.diff(ratios, append=0)[cell])
        further: Floats = (self.m + self.citations[:, None]) * np.expm1(
            np.minimum(growth, MOST_GROWTH)
        )
        return further

    @cached_property
    def _gamma_shapes(self) -> tuple[Integers, Floats]:
        """Where the shape of each such Gamma lies among LOG_SHAPES."""
        mean = np.maximum(self.growth_mean, 1e-30)
        chance = -np.expm1(-mean) / ((self.m + self.citations) * self.papers)[:, None]
        log_shape = np.log(mean**2 / (self.growth_variance + chance)).clip(*LOG_SHAPES[[0, -1]])
        place = (log_shape - LOG_SHAPES[0]) * ((len(LOG_SHAPES) - 1) / np.ptp(LOG_SHAPES))
        cell = place.astype(np.int64)
        return cell, place - cell

    def ultimate_impact(self, share: float = 0.5) -> Floats:
        return self.citations + self.new_citations(share)[:, -1]

    def parameters(self) -> Floats:
        """Fitness, immediacy and longevity of the curve that ends at the median ultimate impact.

        Three separate averages need not make a curve that fits. So immediacy moves to where the curve
        meets today's count, as far as the citations before and after today can tell where that is.
        """
        from scipy.special import ndtri

        further = self.new_citations(0.5)[:, -1]
        fitness = np.log1p((self.citations + further) / self.m)
        spent = np.log1p(self.citations / self.m) / np.maximum(fitness, 1e-300)
        meets = np.log(curves.end_of(self.age)) - self.longevity * ndtri(spent.clip(1e-9, 1 - 1e-9))
        telling = self.papers * np.minimum(self.citations, further)
        immediacy = self.immediacy + (meets - self.immediacy) * telling / (telling + 5)
        return np.column_stack((fitness, immediacy, self.longevity))


@one_thread()
def fit(
    ages: Integers,
    totals: Floats,
    m: float,
    prior: Prior,
    later: Integers | None = None,
    papers: Floats | float = 1,
) -> Posterior:
    """Fit each row of totals, and look ahead to the `later` ages and then to the end of time.

    `papers` says of how many papers each row is the mean.
    """
    sizes = np.broadcast_to(papers, len(totals))
    ahead = np.concatenate((ages[-1:], [] if later is None else later, [np.inf]))
    chosen, places = distinct_rows(np.column_stack((totals, sizes)))
    moments = np.empty((len(chosen), 2 * len(ahead)))
    grid = _Grid(ages, ahead, prior)
    for first in range(0, len(chosen), ROWS_AT_ONCE):
        rows = chosen[first : first + ROWS_AT_ONCE]
        evidence = Observations.of(ages, totals[rows], m, prior.overdispersion, sizes[rows])
        moments[first : first + len(rows)], cells = grid.moments(evidence)
        if len(sharp := np.flatnonzero(cells < FEWEST_CELLS)):
            evidence = Observations(ages, evidence.counts[sharp], evidence.attraction[sharp])
            moments[first + sharp] = _near_peak(evidence, ahead, prior, moments[first + sharp, :2])
    moments = moments[places]
    mean, square = np.split(moments[:, 2:], 2, axis=1)
    variance = np.maximum(square - mean**2, 0)
    return Posterior(
        m, ages[-1], sizes, totals[:, -1], moments[:, 0], np.exp(moments[:, 1]), mean, variance
    )


class _Grid:
    """Posterior means of immediacy, log longevity, each growth and each growth's square."""

    def __init__(self, ages: Integers, ahead: Floats, prior: Prior) -> None:
        self.prior = prior
        steps = likelihood.novelty_by_step(likelihood.spent_on_grid(ages)).T
        spent = likelihood.spent_on_grid(ahead)
        # A last row meets a column of ones, which adds the prior within the matrix products.
        self.log_steps = np.vstack((np.log(steps), prior.log_weights))
        rates = np.full(len(IMMEDIACY), prior.fitness_rate)
        self.steps = np.vstack((steps, rates))
        self.cells = np.array([np.ones_like(rates), IMMEDIACY, LOG_LONGEVITY], np.float32)
        novelty = np.maximum(spent[:, 1:] - spent[:, :1], 1e-7).T
        self.novelty = np.ascontiguousarray([novelty, novelty**2], np.float32)

    def moments(self, evidence: Observations) -> tuple[Floats, Floats]:
        """The moments, and over how many cells each paper's posterior is spread."""
        papers = len(evidence.counts)
        counts, attraction = np.ones((2, papers + -papers % BLOCK_ROWS, len(self.steps)))
        counts[:papers, :-1], attraction[:papers, :-1] = evidence.counts, evidence.attraction
        shape = self.prior.fitness_shape + counts[:, :-1].sum(axis=1, keepdims=True)
        blocks = (
            part.reshape(-1, BLOCK_ROWS, part.shape[1])
            for part in (counts, attraction, shape.astype(np.float32))
        )
        sums = np.concatenate(list(map(self._sums, *blocks)), dtype=np.float64)[:papers]
        moments = sums[:, 2:] / sums[:, 1:2]
        moments[:, 2:] *= shape[:papers]
        moments[:, 2 + self.novelty.shape[1] :] *= shape[:papers] + 1
        return moments, sums[:, 1] ** 2 / sums[:, 0]

    def _sums(self, counts: np.ndarray, attraction: np.ndarray, shape: np.ndarray) -> np.ndarray:
        """Single precision is twice as fast. Its matrix products vary by row, but dot products do not."""
        rate = (attraction @ self.steps).astype(np.float32)
        logs = (counts @ self.log_steps).astype(np.float32)
        penalty = np.log(rate)
        penalty *= shape
        logs -= penalty
        logs -= logs[np.arange(BLOCK_ROWS), logs.argmax(axis=1), None]
        weights = np.exp(np.maximum(logs, LEAST_LOG_WEIGHTS, out=logs), out=logs)
        parts = [np.vecdot(weights, weights)[:, None], np.vecdot(weights[:, None], self.cells)]
        for novelty in self.novelty:
            weights /= rate
            parts.append(np.vecdot(weights[:, None], novelty))
        return np.concatenate(parts, axis=1)


def _near_peak(evidence: Observations, ahead: Floats, prior: Prior, start: Floats) -> Floats:
    """The same moments from the normal distribution at the posterior's peak, for sharp ones."""
    times = curves.end_of(evidence.ages)
    # The Gamma prior acts as one more step, with its shape as count and its rate as exposure.
    counts = np.column_stack((evidence.counts, np.full(len(start), prior.fitness_shape)))
    log_counts = np.log(np.maximum(counts, 1e-300))
    prior_slopes = prior.standardised(*np.eye(3)[1:]) - prior.standardised(*np.zeros((2, 1)))

    def exposure(point: Floats, rows: Integers) -> Floats:
        """That of each step, and then its slopes in immediacy and log longevity."""
        spent = np.array(curves.aged_with_slopes(times, point[:, 1:2], np.exp(point[:, 2:])))
        steps = np.zeros((3, len(rows), len(times) + 1))
        steps[..., :-1] = spent
        steps[..., 1:-1] -= spent[..., :-1]
        steps[1:] *= steps[0] > likelihood.LEAST_NOVELTY
        steps[0] = np.maximum(steps[0], likelihood.LEAST_NOVELTY)
        steps[..., :-1] *= evidence.attraction[rows]
        steps[0, :, -1] = prior.fitness_rate
        return steps

    def residuals(point: Floats, rows: Integers) -> Floats:
        """The signed root of each step's deviance, and then the distances from the prior."""
        steps = exposure(point, rows)
        seen, expected = counts[rows], np.exp(point[:, :1]) * steps[0]
        miss = expected - seen
        deviance = 2 * (seen * (log_counts[rows] - np.log(expected)) + miss)
        # Where the deviance is mere rounding, the slope takes its limit.
        slope = np.sqrt(np.divide(miss**2, deviance, out=expected, where=deviance > 1e-9 * seen))
        terms = np.empty((4, len(rows), len(times) + 3))
        terms[0, :, :-2], terms[1:, :, :-2] = miss / slope, steps * (slope / steps[0])
        terms[0, :, -2:] = prior.standardised(point[:, 1], point[:, 2])
        terms[1:, :, -2:] = prior_slopes[:, None]
        return terms

    point = np.column_stack((np.zeros(len(start)), start))
    point[:, 0] = np.log(counts.sum(axis=1) / exposure(point, np.arange(len(start)))[0].sum(axis=1))
    peak, curvature = fitter.minimise(residuals, point, LOWER, UPPER, tolerance=1e-3)
    # Two points on each axis, root 3 deviations out, have the distribution's mean and covariance.
    axes = np.linalg.inv(np.linalg.cholesky(curvature + 1e-6 * np.eye(3))) * np.sqrt(3)
    points = peak[:, None] + np.concatenate((axes, -axes), axis=1)
    novelty = curves.aged(curves.end_of(ahead), points[..., 1:2], np.exp(points[..., 2:]))
    growth = np.exp(points[..., :1]) * (novelty[..., 1:] - novelty[..., :1])
    return np.hstack((peak[:, 1:], growth.mean(axis=1), (growth**2).mean(axis=1)))


@cache
def _gamma_quantiles(share: float) -> Floats:
    """The quantile over the mean at each of LOG_SHAPES: far faster than inverting for each paper."""
    from scipy.special import gammaincinv

    ratios: Floats = gammaincinv(np.exp(LOG_SHAPES), share) / np.exp(LOG_SHAPES)
    return ratios
