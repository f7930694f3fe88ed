"""Whether a history can bear the weight of its fit."""

import numpy as np

from citesql.udfs import curves
from citesql.udfs.lists import Floats, Integers

STATUSES = ("ok", "second act", "too short", "few citations")
FEWEST_AGES = 5
FEWEST_CITATIONS = 10
WINDOW = 3


def statuses(ages: Integers, totals: Floats, parameters: Floats, m: float) -> Integers:
    """For each row, the place in STATUSES of the first doubt that applies."""
    is_cited = totals[:, -1] >= FEWEST_CITATIONS
    revives = np.zeros(len(totals), bool)
    if len(ages) > 2 * WINDOW:
        fitted = curves.wsb_by_age(ages, parameters[is_cited], m)
        revives[is_cited] = _has_second_act(totals[is_cited], fitted)
    is_short = (len(ages) < FEWEST_AGES) | (np.exp(parameters[:, 1]) > curves.end_of(ages[-1]))
    return np.select([revives, is_short, ~is_cited], [1, 2, 3])


def _has_second_act(totals: Floats, fitted: Floats) -> np.ndarray:
    """A lull well below the fitted curve, and later at least twice that rate.

    The square root of a count varies by about 0.5 by chance, so the lull must be 2.5 deviations
    deep and the recovery 3.5.
    """
    seen, expected = (np.sqrt(c[:, WINDOW:] - c[:, :-WINDOW]) for c in (totals, fitted))
    best_later = np.maximum.accumulate(seen[:, ::-1], axis=1)[:, ::-1]
    is_lull = (expected - seen > 1.25) & (expected**2 > 1.5 * seen**2)
    recovers = (best_later - seen > 2.5) & (best_later**2 > 2 * seen**2)
    return np.asarray((is_lull & recovers).any(axis=1))
