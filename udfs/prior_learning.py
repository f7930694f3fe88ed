"""Learning the prior from a corpus: the one under which its histories are the most likely."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy.optimize import brentq, minimize
from scipy.special import digamma, gammaln

from citesql.udfs import curves, likelihood, posterior
from citesql.udfs.likelihood import Observations, Prior
from citesql.udfs.lists import Floats, Integers
from citesql.udfs.threads import one_thread

# Ages, and the totals at those ages with a row for each paper.
Histories = Sequence[tuple[Integers, Floats]]

# The search is over log shape, log rate, mean, log deviation, mean, log deviation and the inverse
# tanh of the correlation. No deviation may be much below the grid's spacing.
BOUNDS = ((-3, 4), (-4, 8), (-1, 5), (-1.8, 1), (-1.2, 1), (-2.2, 0), (-1.5, 1.5))
# How far a handful of papers may move each of those from the vague prior.
LEEWAY = np.array([0.5, 1, 0.5, 0.3, 0.25, 0.3, 0.5])
MOST_OVERDISPERSION = 1.0


@one_thread()
def learn(histories: Histories, m: float) -> Prior:
    vague = Prior()
    if not histories:
        return vague
    overdispersion = _overdispersion(histories, m)
    parts = [_on_grid(Observations.of(*history, m, overdispersion)) for history in histories]
    citations, log_fit, exposure = (np.concatenate(part) for part in zip(*parts, strict=True))
    start = _to_point(vague)

    def cost(point: Floats) -> tuple[float, Floats]:
        """The negative log marginal likelihood, and its gradient."""
        prior = _to_prior(point)
        a, b = prior.fitness_shape, prior.fitness_rate
        shape, rate = a + citations, exposure + np.float32(b)
        log_rate = np.log(rate)
        weights = log_fit - shape[:, None].astype(np.float32) * log_rate
        weights += prior.log_weights.astype(np.float32)
        top = weights.max(axis=1, keepdims=True)
        weights = np.exp(np.maximum(weights - top, -30))
        total = weights.sum(axis=1, keepdims=True)
        weights /= total
        evidence = (top + np.log(total))[:, 0] + a * np.log(b) + gammaln(shape) - gammaln(a)
        by_shape = (
            np.log(b) + digamma(shape) - digamma(a) - np.einsum("rg,rg->r", weights, log_rate)
        )
        by_rate = a / b - shape * (weights / rate).sum(axis=1)
        by_cell = weights.sum(axis=0, dtype=np.float64)
        by_rest = [
            by_cell @ (_to_prior(point + 1e-6 * axis).log_weights - prior.log_weights) / 1e-6
            for axis in np.eye(len(point))[2:]
        ]
        gradient = np.array([a * by_shape.sum(), b * by_rate.sum(), *by_rest])
        distance = (point - start) / LEEWAY
        return (
            (distance @ distance / 2 - evidence.sum()) / len(citations),
            (distance / LEEWAY - gradient) / len(citations),
        )

    options = {"ftol": 1e-7, "gtol": 1e-3, "maxfun": 80}
    found = minimize(cost, start, jac=True, method="L-BFGS-B", bounds=BOUNDS, options=options)
    return replace(_to_prior(found.x), overdispersion=overdispersion)


def _on_grid(evidence: Observations) -> tuple[np.ndarray, ...]:
    steps = likelihood.novelty_by_step(likelihood.spent_on_grid(evidence.ages)).T
    on_grid = (evidence.counts @ np.log(steps), evidence.attraction @ steps)
    return evidence.counts.sum(axis=1), *(part.astype(np.float32) for part in on_grid)


def _overdispersion(histories: Histories, m: float) -> float:
    """The value at which squared residuals, each over its variance, average what they should."""
    least = likelihood.LEAST_OVERDISPERSION
    squares, means = [np.empty(0)], [np.empty(0)]
    for ages, totals in histories:
        # Only long histories with several citations a year can tell it from chance.
        telling = totals[totals[:, -1] - totals[:, 0] >= 3 * len(ages)]
        if len(ages) >= 8 and len(telling):
            parameters = posterior.fit(ages, telling, m, Prior()).parameters()
            expected = np.diff(curves.wsb_by_age(ages, parameters, m))
            freedom = (len(ages) - 3) / len(ages)
            squares.append(((np.diff(telling) - expected) ** 2).ravel() / freedom)
            means.append(np.maximum(expected, 1).ravel())
    square, mean = np.concatenate(squares), np.concatenate(means)

    def excess(value: float) -> float:
        """Capped at four deviations, so that one freak year cannot speak for the corpus."""
        return float((np.minimum(square / (mean + value * mean**2), 16) - 1).sum())

    if excess(least) <= 0:
        return least
    if excess(MOST_OVERDISPERSION) >= 0:
        return MOST_OVERDISPERSION
    return float(brentq(excess, least, MOST_OVERDISPERSION))


def _to_point(prior: Prior) -> Floats:
    return np.array(
        [
            np.log(prior.fitness_shape),
            np.log(prior.fitness_rate),
            prior.immediacy_mean,
            np.log(prior.immediacy_sd),
            prior.log_longevity_mean,
            np.log(prior.log_longevity_sd),
            np.arctanh(prior.correlation),
        ]
    )


def _to_prior(point: Floats) -> Prior:
    grown = np.exp(point).tolist()
    means = point.tolist()
    return Prior(
        grown[0], grown[1], means[2], grown[3], means[4], grown[5], float(np.tanh(point[6]))
    )
