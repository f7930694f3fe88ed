"""Levenberg-Marquardt for many small problems at once."""

from collections.abc import Callable

import numpy as np

from citesql.udfs.lists import Floats, Integers

# From parameters, one row a problem, and the numbers of those problems, to a stack of matrices: the
# rows of residuals, and then their slopes in each parameter.
Residuals = Callable[[Floats, Integers], Floats]

MOST_STEPS = 200
HOPELESS_DAMPING = 1e8


def minimise(
    residuals: Residuals, start: Floats, lower: Floats, upper: Floats, tolerance: float
) -> tuple[Floats, Floats]:
    """The parameters with the least sum of squared residuals, and J'J there.

    A problem stops once a step gains less than `tolerance` of its sum, whatever the others do.
    """

    def products_at(point: Floats, rows: Integers) -> Floats:
        terms = residuals(point, rows)
        found: Floats = np.einsum("prt,qrt->rpq", terms, terms)
        return found

    here, rows = np.clip(start, lower, upper), np.arange(len(start))
    products, damping = products_at(here, rows), np.full(len(start), 1e-3)
    best, curvature = here.copy(), products[:, 1:, 1:].copy()
    for step in range(1, MOST_STEPS + 1):
        cost, gradient, normal = products[:, 0, 0], products[:, 0, 1:], products[:, 1:, 1:]
        is_free = np.where(gradient > 0, here > lower, here < upper)
        system = normal * (is_free[:, None] & is_free[:, :, None])
        _diagonals(system)[:] += damping[:, None] * (_diagonals(normal) + 1e-9)
        move = np.linalg.solve(system, (gradient * is_free)[..., None])[..., 0]
        trial = np.minimum(np.maximum(here - move, lower), upper)
        tried = products_at(trial, rows)

        gain = cost - tried[:, 0, 0]
        is_better = gain > 0
        here = np.where(is_better[:, None], trial, here)
        products = np.where(is_better[:, None, None], tried, products)
        damping = np.where(is_better, np.maximum(damping / 5, 1e-10), damping * 10)
        stops = (np.abs(gain) <= tolerance * cost + 1e-12) | (damping >= HOPELESS_DAMPING)
        if stops.any() or step == MOST_STEPS:
            best[rows], curvature[rows] = here, products[:, 1:, 1:]
            rows, here, products, damping = (
                values[~stops] for values in (rows, here, products, damping)
            )
        if not len(rows):
            break
    return best, curvature


def _diagonals(matrices: Floats) -> Floats:
    view: Floats = np.einsum("rpp->rp", matrices)
    return view
