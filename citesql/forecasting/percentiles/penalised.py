"""Ridge, lasso, elastic net and gamma lasso: choosing a point on the path of penalties."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from citesql.forecasting.percentiles.fitting import FOLDS, Fit, Search
from citesql.udfs import regression
from citesql.udfs.lists import Floats


class Shape(NamedTuple):
    lasso_share: float
    gamma: float = 0


# Each model's default, followed by the rest of its grid.
SHAPES = {
    "ridge": [Shape(0)],
    "lasso": [Shape(1)],
    "elastic_net": [Shape(share) for share in (0.5, 0.1, 0.3, 0.7, 0.9)],
    "gamma_lasso": [Shape(1, gamma) for gamma in (10, 0, 1, 100)],
}


def fit(model: str, x: Floats, y: Floats, search: Search) -> Fit:
    """Choose by 10-fold cross-validation when tuning, and otherwise by AICc. x and y are centred."""
    shapes = SHAPES[model]
    shape, step = _cross_validate(x, y, shapes, search.seed) if search.tune else (shapes[0], None)
    penalties = regression.falling_penalties(x, y, shape.lasso_share)
    path = regression.penalised_path(x, y, penalties, *shape)
    if step is None:
        step = int(regression.corrected_aic(x, y, path, penalties, shape.lasso_share).argmin())
    slopes = path[step]
    return Fit(lambda new: new @ slopes, {"penalty": float(penalties[step]), **shape._asdict()})


def _cross_validate(x: Floats, y: Floats, shapes: Sequence[Shape], seed: int) -> tuple[Shape, int]:
    folds = np.random.default_rng(seed).permutation(len(y)) % FOLDS
    errors = np.zeros((len(shapes), regression.PATH_STEPS))
    for row, shape in enumerate(shapes):
        penalties = regression.falling_penalties(x, y, shape.lasso_share)
        for held in (folds == fold for fold in range(FOLDS)):
            centre, mean = x[~held].mean(axis=0), y[~held].mean()
            path = regression.penalised_path(x[~held] - centre, y[~held] - mean, penalties, *shape)
            misses = mean + (x[held] - centre) @ path.T - y[held, None]
            errors[row] += (misses**2).sum(axis=0)
    best, step = divmod(int(errors.argmin()), regression.PATH_STEPS)
    return shapes[best], step
