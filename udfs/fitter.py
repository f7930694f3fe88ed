"""Levenberg-Marquardt for many small problems at once."""

from collections.abc import Callable

import numpy as np

from citesql.udfs.lists import Floats, Integers

# From parameters, one row a problem, and the numbers of those problems, to rows of residuals.
Residuals = Callable[[Floats, Integers], Floats]

MOST_STEPS = 200
NUDGE = 1e-6
HOPELESS_DAMPING = 1e8


def minimise(
    residuals: Residuals, start: Floats, lower: Floats, upper: Floats, tolerance: float
) -> tuple[Floats, Floats]:
    """The parameters with the least sum of squared residuals, and J'J near them.

    A problem stops once a step gains less than `tolerance` of its sum, whatever the others do.
    """
    best = np.clip(start, lower, upper)
    identity = np.eye(best.shape[1])
    curvature = np.empty((len(best), *identity.shape))
    rows = np.arange(len(best))
    errors = residuals(best, rows)
    damping = np.full(len(best), 1e-3)
    for _ in range(MOST_STEPS):
        if not len(rows):
            break
        here = best[rows]
        slopes = (
            np.stack([residuals(here + NUDGE * axis, rows) - errors for axis in identity], axis=1)
            / NUDGE
        )
        gradient = np.einsum("rpt,rt->rp", slopes, errors)
        curvature[rows] = normal = np.einsum("rpt,rqt->rpq", slopes, slopes)
        is_free = ~(((here <= lower) & (gradient > 0)) | ((here >= upper) & (gradient < 0)))
        system = normal * is_free[:, None] * is_free[:, :, None]
        system += identity * (damping[:, None, None] * (normal + 1e-9))
        step = np.linalg.solve(system, (gradient * is_free)[..., None])[..., 0]
        trial = np.clip(here - step, lower, upper)
        trial_errors = residuals(trial, rows)

        cost = (errors**2).sum(axis=1)
        gain = cost - (trial_errors**2).sum(axis=1)
        is_better = gain > 0
        best[rows[is_better]] = trial[is_better]
        errors[is_better] = trial_errors[is_better]
        damping = np.where(is_better, np.maximum(damping / 5, 1e-10), damping * 10)
        goes_on = ~(np.abs(gain) <= tolerance * cost + 1e-12) & (damping < HOPELESS_DAMPING)
        rows, errors, damping = rows[goes_on], errors[goes_on], damping[goes_on]
    return best, curvature
