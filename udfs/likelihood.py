"""The likelihood of citation histories over a grid of immediacy and longevity, and its prior.

A year's count is taken as Poisson with mean fitness * attraction * novelty spent. A Gamma prior on
fitness is then conjugate, so only the two other parameters need a search.
"""

from dataclasses import astuple, dataclass
from functools import cache, cached_property

import numpy as np

from citesql.udfs import curves
from citesql.udfs.lists import Floats, Integers

# Impact times from 4 months to 150 years, and longevities from 0.25 to 3.3.
IMMEDIACY, LOG_LONGEVITY = (
    axis.ravel() for axis in np.meshgrid(np.linspace(-1, 5, 25), np.linspace(-1.4, 1.2, 16))
)
# A floor, so that even a very late citation has a probability above zero.
LEAST_NOVELTY = 1e-12
# No yearly count is trusted to better than 3%, which also keeps the arithmetic in range.
LEAST_OVERDISPERSION = 0.001


@dataclass(frozen=True)
class Prior:
    """Gamma fitness; normal immediacy and log longevity. The defaults are vague."""

    fitness_shape: float = 1.0
    fitness_rate: float = 0.7
    immediacy_mean: float = 1.8
    immediacy_sd: float = 1.0
    log_longevity_mean: float = 0.0
    log_longevity_sd: float = 0.5
    correlation: float = 0.0
    # A yearly count with mean n has the variance n + overdispersion * n^2.
    overdispersion: float = LEAST_OVERDISPERSION

    def __post_init__(self) -> None:
        scales = (self.fitness_shape, self.fitness_rate, self.immediacy_sd, self.log_longevity_sd)
        is_proper = min(scales) > 0 and abs(self.correlation) < 1 and self.overdispersion >= 0
        if not (is_proper and np.isfinite(astuple(self)).all()):
            raise ValueError("a prior needs positive scales and a correlation between -1 and 1")

    def standardised(self, immediacy: Floats, log_longevity: Floats) -> Floats:
        """Two columns that are independent and standard normal under this prior."""
        first = (immediacy - self.immediacy_mean) / self.immediacy_sd
        second = (log_longevity - self.log_longevity_mean) / self.log_longevity_sd
        rest = (second - self.correlation * first) / np.sqrt(1 - self.correlation**2)
        return np.column_stack((first, rest))

    @cached_property
    def log_weights(self) -> Floats:
        """The log probability of each cell of the grid."""
        density = -0.5 * (self.standardised(IMMEDIACY, LOG_LONGEVITY) ** 2).sum(axis=1)
        weights: Floats = density - np.logaddexp.reduce(density)
        return weights


@dataclass(frozen=True)
class Observations:
    """What the likelihood needs of histories that share their ages: a row a paper, a column a step.

    The first step runs from publication to the first known age, so it may span several years.
    """

    ages: Integers
    counts: Floats
    attraction: Floats

    @classmethod
    def of(
        cls,
        ages: Integers,
        totals: Floats,
        m: float,
        overdispersion: float,
        papers: Floats | float = 1,
    ) -> "Observations":
        """A row of totals may be the mean of several papers, and then says that much more."""
        counts = np.diff(totals, axis=1, prepend=0)
        before = m + totals - counts
        # The logarithmic mean of m + citations over a step is exact on the model's curve, where
        # the midpoint would understate the fitness of a paper that multiplies its count.
        attraction = np.divide(counts, np.log1p(counts / before), out=before, where=counts > 0)
        # Noisy counts say less than Poisson ones would.
        noise = max(overdispersion, LEAST_OVERDISPERSION) * papers * totals[:, -1] / len(ages)
        trust = (papers / (1 + noise))[:, None]
        return cls(ages, counts * trust, attraction * trust)


def novelty_by_step(spent: Floats) -> Floats:
    """From the novelty spent by each age, along the last axis, to that spent since the one before."""
    return np.maximum(np.diff(spent, prepend=0), LEAST_NOVELTY)


def spent_on_grid(ages: Floats | Integers) -> Floats:
    """The novelty spent by the end of each age, a row for each cell of the grid."""
    return np.array([_spent_by(age) for age in ages.tolist()]).reshape(-1, len(IMMEDIACY)).T


@cache
def _spent_by(age: float) -> Floats:
    return curves.aged(curves.end_of(age), IMMEDIACY, np.exp(LOG_LONGEVITY))
