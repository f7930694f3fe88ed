"""The nine models of Tian and Ipeirotis, behind one call."""

from collections.abc import Callable

import numpy as np

from citesql.forecasting.percentiles import penalised
from citesql.forecasting.percentiles.fitting import Fit, Search
from citesql.udfs.lists import Floats
from citesql.udfs.regression import least_squares

# These read only the percentile and its change over two years: the terms, in the order of columns.
SIMPLE = {"baseline": ("level",), "markov": ("level", "change")}
# These are tuned by Bayesian search, and the rest on a grid.
SEARCHED = ("boosted_trees", "neural_network")
MODELS = (*SIMPLE, *penalised.SHAPES, "random_forest", *SEARCHED)


def fit(model: str, x: Floats, y: Floats, search: Search) -> Fit:
    """Fit a model. For those that are not SIMPLE, x holds all the features, with NaN if unknown."""
    if model in SIMPLE:
        terms = SIMPLE[model]
        line = least_squares(x[:, : len(terms)], y)
        return Fit(
            lambda new: line[0] + new[:, : len(terms)] @ line[1:],
            dict(zip(("intercept", *terms), line.tolist(), strict=True)),
        )

    from threadpoolctl import threadpool_limits

    from citesql.forecasting.percentiles import learners  # scikit-learn takes seconds to import.

    standardise, mean, spread = _standardiser(x), y.mean(), y.std() or 1.0
    x, y = standardise(x), (y - mean) / spread
    # Sums differ in their last digits with the number of threads, and training amplifies that.
    with threadpool_limits(1):
        inner: Fit = (
            penalised.fit(model, x, y, search)
            if model in penalised.SHAPES
            else getattr(learners, model)(x, y, search)
        )
    return Fit(lambda new: mean + spread * inner.predict(standardise(new)), inner.settings)


def _standardiser(x: Floats) -> Callable[[Floats], Floats]:
    """Learn from the training cases alone how to fill, compress and scale the features.

    An unknown value becomes the median, and a further column says that it was unknown.
    """
    unknown = np.isnan(x)
    medians = np.nanmedian(np.where(unknown.all(axis=0), 0, x), axis=0)
    has_gaps = unknown.any(axis=0)
    # Counts are heavy-tailed: left as they are, one famous paper would steer a linear model.
    is_count = (np.abs(x) > 1).any(axis=0)

    def prepare(raw: Floats) -> Floats:
        filled = np.where(np.isnan(raw), medians, raw)
        return np.hstack(
            [np.where(is_count, np.arcsinh(filled), filled), np.isnan(raw[:, has_gaps])]
        )

    prepared = prepare(x)
    centre = prepared.mean(axis=0)
    scale = np.where(np.ptp(prepared, axis=0) > 1e-9, prepared.std(axis=0), np.inf)
    return lambda raw: (prepare(raw) - centre) / scale
