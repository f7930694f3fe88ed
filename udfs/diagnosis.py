"""Whether a history can bear the weight of its fit.

The shape of a history is read from its counts alone, since a curve that fits badly shows lulls and
peaks where there are none. The square root of a count varies by about 0.5 by chance.
"""

import numpy as np

from citesql.udfs import curves
from citesql.udfs.lists import Floats, Integers

STATUSES = ("ok", "second act", "not peaked", "poor fit", "too short", "few citations")
FEWEST_AGES = 5
FEWEST_CITATIONS = 10
WINDOW = 3
# Past this multiple of the count so far, an ultimate impact says more of the curve than of the paper.
MOST_EXTRAPOLATION = 4


def statuses(ages: Integers, totals: Floats, parameters: Floats, m: float) -> Integers:
    """For each row, the place in STATUSES of the first doubt that applies."""
    if len(ages) < FEWEST_AGES:
        return np.full(len(totals), STATUSES.index("too short"))
    is_short = np.exp(parameters[:, 1]) > curves.end_of(ages[-1])
    found = np.where(is_short, STATUSES.index("too short"), STATUSES.index("few citations"))
    cited = np.flatnonzero(totals[:, -1] >= FEWEST_CITATIONS)
    totals, parameters = totals[cited], parameters[cited]
    is_far = curves.ultimate_impact(parameters[:, 0], m) > MOST_EXTRAPOLATION * totals[:, -1]
    doubts = {
        "second act": _has_second_act(_roots(ages, totals, WINDOW)),
        # Among many short windows, one stands out by chance.
        "not peaked": ~_has_peaked(_roots(ages, totals, max(WINDOW, len(ages) // 5))),
        "poor fit": _strays(totals, curves.wsb_by_age(ages, parameters, m)),
        "too short": is_short[cited] | is_far,
    }
    found[cited] = np.select(list(doubts.values()), [STATUSES.index(name) for name in doubts])
    return found


def shows_its_end(status: Integers) -> np.ndarray:
    """Whether a history of this status says enough for an ultimate impact to be given."""
    return np.isin(status, [STATUSES.index("ok"), STATUSES.index("few citations")])


def _roots(ages: Integers, totals: Floats, years: int) -> Floats:
    """Of the citations in every so many years running. Unknown early years count at their mean."""
    before = totals[:, :1] * (1 - 1 / ages[0])
    known = np.hstack((before, totals))
    windows = known[:, years:] - known[:, :-years]
    early = [totals[:, :1] * years / ages[0]] if ages[0] >= years else []
    roots: Floats = np.sqrt(np.hstack((*early, windows)))
    return roots


def _has_peaked(roots: Floats) -> np.ndarray:
    """The latest years are a fifth below the best, and by more than a count usually varies."""
    best, latest = roots.max(axis=1), roots[:, -1]
    return np.asarray((latest**2 < 0.8 * best**2) & (best - latest > 0.5))


def _has_second_act(roots: Floats) -> np.ndarray:
    """A fall to half the rate or less, and later at least twice the rate of that lull.

    The fall must be about 3 deviations deep, and the recovery 3.5. A first peak of few citations,
    or under a 25th of the second, is only a slow start.
    """
    earlier = np.maximum.accumulate(roots, axis=1)
    later = np.maximum.accumulate(roots[:, ::-1], axis=1)[:, ::-1]
    is_halved = np.minimum(earlier, later) ** 2 >= 2 * roots**2
    is_clear = (earlier - roots > 2) & (later - roots > 2.5)
    is_an_act = (earlier**2 >= FEWEST_CITATIONS) & (5 * earlier > later)
    return np.asarray((is_halved & is_clear & is_an_act).any(axis=1))


def _strays(totals: Floats, fitted: Floats) -> np.ndarray:
    """Beyond chance, the curve is ever off by a fifth of the total, or ends at twice or half the rate."""
    allowed = np.maximum(totals[:, -1] / 5, 3 * np.sqrt(totals[:, -1]))
    low, high = np.sort([np.sqrt(c[:, -1] - c[:, -1 - WINDOW]) for c in (totals, fitted)], axis=0)
    ends_apart = (high**2 > 2 * low**2) & (high - low > 2.5)
    return np.asarray((np.abs(fitted - totals).max(axis=1) > allowed) | ends_apart)
