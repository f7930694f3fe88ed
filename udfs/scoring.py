"""Scoring forecasts against what happened.

A score takes parallel lists, as in `rmse(list(actual), list(predicted))`. Like SQL's `corr`, it
skips a position where any value is NULL or not finite. It is NULL if no position is left, or if the
lists differ in length.
"""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa

from citesql.udfs.lists import (
    Floats,
    Integers,
    finite_or_null,
    flatten_floats,
    owners,
    starts,
    to_floats,
)


@dataclass(frozen=True)
class Pairs:
    """The usable positions of many rows of parallel lists, end to end."""

    columns: list[Floats]
    owner: Integers
    rows: int

    @classmethod
    def of(cls, *lists: pa.ChunkedArray) -> "Pairs":
        flat = [flatten_floats(column) for column in lists]
        is_parallel = np.all([lengths == flat[0][1] for _, lengths in flat], axis=0)
        columns = [values[np.repeat(is_parallel, lengths)] for values, lengths in flat]
        cases = cls(columns, owners(flat[0][1] * is_parallel), len(is_parallel))
        return cases.where(np.all(np.isfinite(columns), axis=0))

    def where(self, keep: np.ndarray) -> "Pairs":
        return Pairs([column[keep] for column in self.columns], self.owner[keep], self.rows)

    @property
    def sizes(self) -> Integers:
        return np.bincount(self.owner, minlength=self.rows)

    def mean(self, values: np.ndarray) -> Floats:
        """Summed in sorted order, so that the last digits do not depend on the order of rows."""
        sums = np.bincount(self.owner, self._sorted(values), minlength=self.rows)
        return sums / np.where(self.sizes > 0, self.sizes, np.nan)

    def quantile(self, values: Floats, share: float) -> Floats:
        ordered = np.append(self._sorted(values), np.nan)
        place = np.where(self.sizes > 0, starts(self.sizes) + share * (self.sizes - 1), -1)
        below, above = (ordered[end(place).astype(np.int64)] for end in (np.floor, np.ceil))
        between: Floats = below + (above - below) * (place % 1)
        return between

    def _sorted(self, values: Floats) -> Floats:
        return values[np.lexsort((values, self.owner))]


def r_squared(actual: pa.ChunkedArray, predicted: pa.ChunkedArray) -> pa.Array:
    """One less the squared error over the variance of actual. NULL if actual does not vary."""
    cases = Pairs.of(actual, predicted)
    truth, guess = cases.columns
    variance = cases.mean((truth - cases.mean(truth)[cases.owner]) ** 2)
    varies = cases.quantile(truth, 1) > cases.quantile(truth, 0)
    return finite_or_null(1 - cases.mean((truth - guess) ** 2) / np.where(varies, variance, np.nan))


def rmse(actual: pa.ChunkedArray, predicted: pa.ChunkedArray) -> pa.Array:
    """The root of the mean squared error."""
    cases, errors = _errors(actual, predicted)
    return finite_or_null(np.sqrt(cases.mean(errors**2)))


def root_median_squared_error(actual: pa.ChunkedArray, predicted: pa.ChunkedArray) -> pa.Array:
    """The root of the median squared error."""
    cases, errors = _errors(actual, predicted)
    return finite_or_null(np.sqrt(cases.quantile(errors**2, 0.5)))


def mae(actual: pa.ChunkedArray, predicted: pa.ChunkedArray) -> pa.Array:
    """The mean absolute error."""
    cases, errors = _errors(actual, predicted)
    return finite_or_null(cases.mean(errors))


def mean_percentage_error(actual: pa.ChunkedArray, predicted: pa.ChunkedArray) -> pa.Array:
    """The mean absolute error in percent of actual, skipping positions where actual is 0."""
    cases, errors = _percentage_errors(actual, predicted)
    return finite_or_null(cases.mean(errors))


def median_percentage_error(actual: pa.ChunkedArray, predicted: pa.ChunkedArray) -> pa.Array:
    """The median absolute error in percent of actual, skipping positions where actual is 0."""
    cases, errors = _percentage_errors(actual, predicted)
    return finite_or_null(cases.quantile(errors, 0.5))


def share_within(
    actual: pa.ChunkedArray, predicted: pa.ChunkedArray, tolerance: pa.ChunkedArray
) -> pa.Array:
    """The share of predictions that miss by no more than tolerance times actual; 0.1 is 10%."""
    cases, errors = _errors(actual, predicted)
    allowed = to_floats(tolerance)
    is_near = errors <= allowed[cases.owner] * np.abs(cases.columns[0]) * (1 + 1e-12)
    return finite_or_null(np.where(allowed >= 0, cases.mean(is_near * 1.0), np.nan))


def z_score(
    actual: pa.ChunkedArray, median: pa.ChunkedArray, p16: pa.ChunkedArray, p84: pa.ChunkedArray
) -> pa.Array:
    """The distance from a prediction's median to actual, over half its 16% to 84% range.

    It takes single values. An exact prediction scores 0; a miss with a range of no width is NULL.
    """
    distance = np.abs(to_floats(actual) - to_floats(median))
    spread = (to_floats(p84) - to_floats(p16)) / 2
    is_exact = (distance == 0) & (spread == 0)
    return finite_or_null(np.where(is_exact, 0, distance / np.where(spread > 0, spread, np.nan)))


def interval_coverage(
    actual: pa.ChunkedArray, low: pa.ChunkedArray, high: pa.ChunkedArray
) -> pa.Array:
    """The share of actual values from low to high, both ends included."""
    cases = Pairs.of(actual, low, high)
    truth, lower, upper = cases.columns
    return finite_or_null(cases.mean(((lower <= truth) & (truth <= upper)) * 1.0))


def interval_score(
    actual: pa.ChunkedArray, low: pa.ChunkedArray, high: pa.ChunkedArray, level: pa.ChunkedArray
) -> pa.Array:
    """The mean width of the intervals, plus 2 / (1 - level) times the distance of each miss.

    Lower is better. The level of an 80% interval is 0.8.
    """
    cases = Pairs.of(actual, low, high)
    truth, lower, upper = cases.columns
    levels = to_floats(level)
    penalty = 2 / np.where((levels > 0) & (levels < 1), 1 - levels, np.nan)
    miss = np.maximum(lower - truth, 0) + np.maximum(truth - upper, 0)
    return finite_or_null(cases.mean(upper - lower) + penalty * cases.mean(miss))


def weighted_ks(observed: pa.ChunkedArray, fitted: pa.ChunkedArray) -> pa.Array:
    """The largest |c - fitted| / sqrt((1 + c) (last c - c + 1)) along one paper's history.

    Both lists hold cumulative citations by age, so the last c is the largest.
    """
    cases = Pairs.of(observed, fitted)
    cases = cases.where(cases.columns[0] >= 0)
    count, curve = cases.columns
    last = cases.quantile(count, 1)[cases.owner]
    gaps = np.abs(count - curve) / np.sqrt((1 + count) * (last - count + 1))
    return finite_or_null(cases.quantile(gaps, 1))


def _errors(actual: pa.ChunkedArray, predicted: pa.ChunkedArray) -> tuple[Pairs, Floats]:
    cases = Pairs.of(actual, predicted)
    return cases, np.abs(cases.columns[0] - cases.columns[1])


def _percentage_errors(actual: pa.ChunkedArray, predicted: pa.ChunkedArray) -> tuple[Pairs, Floats]:
    cases = Pairs.of(actual, predicted)
    cases = cases.where(cases.columns[0] != 0)
    return cases, 100 * np.abs(cases.columns[1] / cases.columns[0] - 1)
