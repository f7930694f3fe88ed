"""Fitting the citation model by likelihood with a prior, and what it expects next."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from citesql.udfs import curves, fitter, likelihood
from citesql.udfs.likelihood import IMMEDIACY, LOG_LONGEVITY, Evidence, Prior
from citesql.udfs.lists import Floats, Integers
from citesql.udfs.threads import one_thread

# A block fits in the processor's cache. All are padded to this size, since a matrix product's last
# digits depend on its shape, and a paper's fit must not depend on its neighbours.
BLOCK_ROWS = 48
ROWS_AT_ONCE = 96 * BLOCK_ROWS
# A posterior on fewer cells than this is too sharp for the grid.
FEWEST_CELLS = 3
# Limits on log fitness, immediacy and log longevity away from the grid.
LOWER, UPPER = np.array([-12.0, -3, -3]), np.array([3.4, 8, 2])
# Under no reading of a history does a paper multiply its citations by more than e to this power.
MOST_GROWTH = 14.0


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
        base = self.m + self.citations[:, None]
        mean = np.maximum(self.growth_mean, 1e-30)
        chance = -np.expm1(-mean) / (base * self.papers[:, None])
        variance = self.growth_variance + chance
        ratio = np.interp(np.log(mean**2 / variance), *_gamma_quantiles(share))
        further: Floats = base * np.expm1(np.minimum(mean * ratio, MOST_GROWTH))
        return further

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
    moments = np.empty((len(totals), 2 * len(ahead)))
    grid = _Grid(ages, ahead, prior)
    for first in range(0, len(totals), ROWS_AT_ONCE):
        rows = slice(first, first + ROWS_AT_ONCE)
        evidence = Evidence.of(ages, totals[rows], m, prior.overdispersion, sizes[rows])
        moments[rows], cells = grid.moments(evidence)
        if len(sharp := np.flatnonzero(cells < FEWEST_CELLS)):
            evidence = Evidence(ages, evidence.counts[sharp], evidence.attraction[sharp])
            moments[first + sharp] = _near_peak(evidence, ahead, prior, moments[first + sharp, :2])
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
        self.cells = np.column_stack((np.ones_like(rates), IMMEDIACY, LOG_LONGEVITY))
        self.novelty = np.maximum(spent[:, 1:] - spent[:, :1], 1e-7)

    def moments(self, evidence: Evidence) -> tuple[Floats, Floats]:
        """The moments, and over how many cells each paper's posterior is spread."""
        papers = len(evidence.counts)
        counts, attraction = np.ones((2, papers + -papers % BLOCK_ROWS, len(self.steps)))
        counts[:papers, :-1], attraction[:papers, :-1] = evidence.counts, evidence.attraction
        shape = self.prior.fitness_shape + counts[:, :-1].sum(axis=1, keepdims=True)
        sums = np.vstack(
            [
                self._sums(
                    *(part[first : first + BLOCK_ROWS] for part in (counts, attraction, shape))
                )
                for first in range(0, papers, BLOCK_ROWS)
            ],
        )[:papers]
        moments = sums[:, 2:] / sums[:, 1:2]
        moments[:, 2:] *= shape[:papers]
        moments[:, 2 + self.novelty.shape[1] :] *= shape[:papers] + 1
        return moments, sums[:, 1] ** 2 / sums[:, 0]

    def _sums(self, counts: np.ndarray, attraction: np.ndarray, shape: np.ndarray) -> np.ndarray:
        """Logarithms are much faster in single precision; matrix products there vary by row."""
        rate = attraction @ self.steps
        penalty = np.log(rate.astype(np.float32))
        penalty *= shape.astype(np.float32)
        logs = (counts @ self.log_steps).astype(np.float32)
        logs -= penalty
        logs -= logs.max(axis=1, keepdims=True)
        np.maximum(logs, -30, out=logs)  # Numbers near underflow are many times slower.
        weights = np.exp(logs, out=logs).astype(np.float64)
        parts = [np.einsum("rg,rg->r", weights, weights)[:, None], weights @ self.cells]
        for novelty in (self.novelty, self.novelty**2):
            weights /= rate
            parts.append(weights @ novelty)
        return np.hstack(parts)


def _near_peak(evidence: Evidence, ahead: Floats, prior: Prior, start: Floats) -> Floats:
    """The same moments from the normal distribution at the posterior's peak, for sharp ones."""
    counts = np.column_stack((evidence.counts, np.full(len(start), prior.fitness_shape)))
    log_counts = np.log(np.maximum(counts, 1e-300))

    def spent(ages: Floats | Integers, point: Floats) -> Floats:
        return curves.aged(curves.end_of(ages), point[..., 1:2], np.exp(point[..., 2:]))

    def exposure(point: Floats, rows: Integers) -> Floats:
        """The Gamma prior acts as one more step, with its shape as count and its rate as exposure."""
        steps = likelihood.novelty_by_step(spent(evidence.ages, point)) * evidence.attraction[rows]
        return np.column_stack((steps, np.full(len(rows), prior.fitness_rate)))

    def residuals(point: Floats, rows: Integers) -> Floats:
        seen, expected = counts[rows], np.exp(point[:, :1]) * exposure(point, rows)
        deviance = 2 * (seen * (log_counts[rows] - np.log(expected)) - seen + expected)
        signed = np.copysign(np.sqrt(np.abs(deviance)), expected - seen)
        return np.hstack((signed, prior.standardised(point[:, 1], point[:, 2])))

    point = np.column_stack((np.zeros(len(start)), start))
    point[:, 0] = np.log(counts.sum(axis=1) / exposure(point, np.arange(len(start))).sum(axis=1))
    peak, curvature = fitter.minimise(residuals, point, LOWER, UPPER, tolerance=1e-3)
    # Two points on each axis, root 3 deviations out, have the distribution's mean and covariance.
    axes = np.linalg.inv(np.linalg.cholesky(curvature + 1e-6 * np.eye(3))) * np.sqrt(3)
    points = peak[:, None] + np.concatenate((axes, -axes), axis=1)
    novelty = spent(ahead, points)
    growth = np.exp(points[..., :1]) * (novelty[..., 1:] - novelty[..., :1])
    return np.hstack((peak[:, 1:], growth.mean(axis=1), (growth**2).mean(axis=1)))


@cache
def _gamma_quantiles(share: float) -> tuple[Floats, Floats]:
    """A table from log shape to the quantile over the mean: far faster than inverting each."""
    from scipy.special import gammaincinv

    log_shapes = np.linspace(-8, 20, 1401)
    return log_shapes, gammaincinv(np.exp(log_shapes), share) / np.exp(log_shapes)
