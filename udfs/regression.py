"""Least squares, and the paths of ridge, lasso, elastic net and gamma lasso."""

import warnings

import numpy as np

from citesql.udfs.lists import Floats

PATH_STEPS = 60
# The last penalty of a path, as a share of the first.
PATH_END = 1e-4
# A ridge penalty zeroes nothing, so its path starts as that of an elastic net this close to it.
LEAST_LASSO_SHARE = 1e-2


def least_squares(x: Floats, y: Floats) -> Floats:
    """The intercept, then one slope for each column. A constant column gets the slope 0."""
    centre = x.mean(axis=0)
    varies = np.ptp(x, axis=0) > 0
    slopes = np.linalg.lstsq((x - centre) * varies, y - y.mean(), rcond=1e-9)[0]
    return np.concatenate(([y.mean() - centre @ slopes], slopes))


def falling_penalties(x: Floats, y: Floats, lasso_share: float) -> Floats:
    """From the penalty that leaves every slope at zero down to almost none."""
    steepest = max(float(np.abs(x.T @ y).max()) / len(y), np.finfo(float).eps)
    return np.geomspace(
        steepest / max(lasso_share, LEAST_LASSO_SHARE), steepest * PATH_END, PATH_STEPS
    )


def penalised_path(
    x: Floats, y: Floats, penalties: Floats, lasso_share: float, gamma: float = 0
) -> Floats:
    """One row of slopes for each penalty, for centred x and y.

    `lasso_share` runs from ridge at 0 to lasso at 1. With `gamma`, a slope's penalty is weighted by
    1 / (1 + gamma |its value at the previous step|): the gamma lasso of Taddy (2017).
    """
    gram, moments = x.T @ x, x.T @ y
    if lasso_share == 0:
        values, vectors = np.linalg.eigh(gram)
        ridge: Floats = (moments @ vectors / (values + len(y) * penalties[:, None])) @ vectors.T
        return ridge

    from sklearn.exceptions import ConvergenceWarning  # Slow to import, and only needed here.
    from sklearn.linear_model import enet_path

    path, slopes = [], np.zeros(x.shape[1])
    with warnings.catch_warnings():
        # Near-copies among the features leave slopes unsettled long after the predictions are.
        warnings.simplefilter("ignore", ConvergenceWarning)
        for penalty in penalties:
            # Stretching a column lightens its penalty. With a Gram matrix, x gives only its shape.
            stretch = 1 + gamma * np.abs(slopes)
            _, solved, _ = enet_path(
                x,
                y,
                l1_ratio=lasso_share,
                alphas=[penalty],
                precompute=gram * np.outer(stretch, stretch),
                Xy=moments * stretch,
                coef_init=slopes / stretch,
                check_input=False,
            )
            slopes = solved[:, 0] * stretch
            path.append(slopes)
    return np.array(path)


def corrected_aic(
    x: Floats, y: Floats, path: Floats, penalties: Floats, lasso_share: float
) -> Floats:
    """AICc at each step of a path. It is infinite where the cases are too few for the slopes."""
    cases, gram = len(y), x.T @ x
    freedom = np.ones(len(path))
    for step, (slopes, penalty) in enumerate(zip(path, penalties, strict=True)):
        values = np.linalg.eigvalsh(gram[np.ix_(slopes != 0, slopes != 0)]).clip(1e-12)
        freedom[step] += np.sum(values / (values + cases * penalty * (1 - lasso_share)))
    errors = ((y[:, None] - x @ path.T) ** 2).mean(axis=0).clip(np.finfo(float).tiny)
    spare = cases - freedom - 1
    return np.where(spare > 0, cases * (np.log(errors) + 2 * freedom / spare.clip(1e-9)), np.inf)
