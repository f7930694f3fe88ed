"""Fitting a curve to cumulative citations by least squares, as the paper does."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial

import numpy as np

from citesql.udfs import curves, fitter
from citesql.udfs.lists import Floats, Integers, distinct_rows

FEWEST_AGES = 3
BLOCK_CELLS = 32_768
NUDGE = 1e-6
# So many rows of the grid of starts fit in the processor's cache.
GRID_ROWS = 32


@dataclass(frozen=True)
class Range:
    """Where one parameter is sought. The limits only keep a diverging fit finite."""

    name: str
    lower: float
    upper: float

    @property
    def is_positive(self) -> bool:
        return self.lower > 0

    def starts(self) -> Floats:
        return (np.geomspace if self.is_positive else np.linspace)(self.lower, self.upper, 25)


@dataclass(frozen=True)
class Model:
    """A curve whose first parameter is a size that multiplies `linear` of the citations."""

    curve: Callable[..., Floats]
    ranges: tuple[Range, Range, Range]
    linear: Callable[[Floats], Floats] = np.asarray

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(item.name for item in self.ranges)

    def at(self, ages: Integers, parameters: Floats) -> Floats:
        """Cumulative citations, one row for each row of parameters."""
        with np.errstate(over="ignore"):
            return self.curve(curves.end_of(ages), *parameters.T[:, :, None])

    @cached_property
    def is_positive(self) -> np.ndarray:
        return np.array([item.is_positive for item in self.ranges])

    def searched(self, parameters: Floats) -> Floats:
        """The search is over the logarithms of positive parameters."""
        return np.where(self.is_positive, np.log(np.maximum(parameters, 1e-300)), parameters)

    def natural(self, point: Floats) -> Floats:
        return np.where(self.is_positive, np.exp(point), point)

    def with_slopes(self, ages: Integers, point: Floats) -> Floats:
        """`at` a point of the search, stacked on its slopes along each axis."""
        nudged = point + NUDGE * np.eye(4, 3, -1)[:, None]
        terms = self.at(ages, self.natural(nudged.reshape(-1, 3))).reshape(4, len(point), -1)
        terms[1:] = (terms[1:] - terms[0]) / NUDGE
        return terms


@dataclass(frozen=True)
class Wsb(Model):
    """The citation model, which is fitted often enough to have its slopes in closed form."""

    m: float = curves.DEFAULT_M

    def with_slopes(self, ages: Integers, point: Floats) -> Floats:
        fitness, *shape = self.natural(point).T[:, :, None]
        terms = np.empty((4, len(point), len(ages)))
        terms[1:] = curves.aged_with_slopes(curves.end_of(ages), *shape)
        terms[0] = self.m * np.expm1(fitness * terms[1])
        terms[1:] *= (self.m + terms[0]) * fitness
        return terms


TOTAL = Range("total", 1e-6, 1e15)
RIVALS = {
    "logistic": Model(curves.logistic, (TOTAL, Range("r", 0.005, 20), Range("tau", -20, 100))),
    "bass": Model(curves.bass, (TOTAL, Range("p", 1e-7, 20), Range("q", 1e-4, 20))),
    "gompertz": Model(curves.gompertz, (TOTAL, Range("a", -20, 4), Range("q", 0.002, 20))),
    "lognormal": Model(curves.lognormal, (TOTAL, Range("mu", -3, 12), Range("sigma", 0.05, 10))),
}


def wsb_model(m: float) -> Model:
    return Wsb(
        partial(curves.wsb, m=m),
        (Range("fitness", 1e-9, 30), Range("immediacy", -3, 12), Range("longevity", 0.05, 10)),
        lambda citations: np.log1p(citations / m),
        m,
    )


def fit(model: Model, ages: Integers, totals: Floats) -> Floats:
    """Parameters for each row of totals. NaN where the paper is uncited or has too few ages."""
    chosen, places = distinct_rows(totals)
    fitted = np.full((len(chosen), 3), np.nan)
    if len(ages) >= FEWEST_AGES:
        cited = np.flatnonzero(totals[chosen, -1] > 0)
        size = max(BLOCK_CELLS // len(ages), 1)
        for first in range(0, len(cited), size):
            rows = cited[first : first + size]
            fitted[rows] = _fit_block(model, ages, totals[chosen[rows]])
    return fitted[places]


def standard_errors(
    model: Model, ages: Integers, totals: Floats, parameters: Floats, later: Integers
) -> Floats:
    """How far the fitted curve would move at later ages if each year's count varied by chance."""
    every, nudges = np.append(ages, later), 1e-5 * (np.abs(parameters) + 1e-9)
    curve = model.at(every, parameters)
    slopes = np.stack(
        [model.at(every, parameters + nudges * axis) - curve for axis in np.eye(3)], 2
    )
    slopes /= np.abs(slopes[:, : len(ages)]).max(axis=1, keepdims=True) + 1e-100
    by_total = slopes[:, len(ages) :] @ np.linalg.pinv(slopes[:, : len(ages)], rcond=1e-6)
    by_count = by_total[..., ::-1].cumsum(axis=2)[..., ::-1]
    errors: Floats = np.sqrt((by_count**2 * np.diff(totals, prepend=0)[:, None]).sum(axis=2))
    return errors


def _fit_block(model: Model, ages: Integers, totals: Floats) -> Floats:
    def residuals(point: Floats, rows: Integers) -> Floats:
        terms = model.with_slopes(ages, point)
        terms[0] -= totals[rows]
        return terms

    lower, upper = model.searched(np.array([(item.lower, item.upper) for item in model.ranges]).T)
    start = model.searched(_best_on_grid(model, ages, totals))
    return model.natural(fitter.minimise(residuals, start, lower, upper, tolerance=1e-8)[0])


def _best_on_grid(model: Model, ages: Integers, totals: Floats) -> Floats:
    """The best point of a coarse grid, to start the search. The size has a closed form at each."""
    size, *shape = model.ranges
    axes = np.meshgrid([1.0], *(item.starts() for item in shape), indexing="ij")
    grid = np.column_stack([axis.ravel() for axis in axes])
    shapes = model.linear(model.at(ages, grid))
    squares = (shapes**2).sum(axis=1) + 1e-300
    by_age, starts = np.ascontiguousarray(shapes.T), []
    for targets in np.split(model.linear(totals), range(GRID_ROWS, len(totals), GRID_ROWS)):
        # One product for each row, so that its last digits do not depend on the other rows.
        overlap = (targets[:, None] @ by_age)[:, 0]
        sizes = np.minimum(overlap / squares, size.upper)
        cell = np.argmax(sizes * (2 * overlap - sizes * squares), axis=1)
        starts.append(np.column_stack((sizes[np.arange(len(cell)), cell], grid[cell, 1:])))
    return np.concatenate(starts)
