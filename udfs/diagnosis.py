"""Whether a history can bear the weight of its fit.

The shape of a history is read from its counts alone, since a curve that fits badly shows lulls and
peaks where there are none. The square root of a count varies by about 0.5 by chance.
"""

from itertools import pairwise

import numpy as np

from citesql.udfs import curves
from citesql.udfs.lists import Floats, Integers

STATUSES = ("ok", "second act", "not peaked", "poor fit", "too short", "few citations")
FEWEST_AGES = 5
FEWEST_CITATIONS = 10
WINDOW = 3
# A curve is compared with its history at about this many ages.
CHECKED_AGES = 8
# Past this multiple of the count so far, an ultimate impact says more of the curve than of the paper.
MOST_EXTRAPOLATION = 4


def statuses(ages: Integers, totals: Floats, parameters: Floats, m: float) -> Integers:
    """For each row, the place in STATUSES of the first doubt that applies."""
    if len(ages) < FEWEST_AGES:
        return np.full(len(totals), STATUSES.index("too short"))
    is_short = np.exp(parameters[:, 1]) > curves.end_of(ages[-1])
    found = np.where(is_short, STATUSES.index("too short"), STATUSES.index("few citations"))
    cited = np.flatnonzero(totals[:, -1] >= FEWEST_CITATIONS)
    by_age, parameters = np.ascontiguousarray(totals[cited].T), parameters[cited]
    is_far = curves.ultimate_impact(parameters[:, 0], m) > MOST_EXTRAPOLATION * by_age[-1]
    doubts = {
        "second act": _has_second_act(_roots(ages, by_age, WINDOW)),
        # Among many short windows, one stands out by chance.
        "not peaked": ~_has_peaked(_roots(ages, by_age, max(WINDOW, len(ages) // 5))),
        "poor fit": _strays(ages, by_age, parameters, m),
        "too short": is_short[cited] | is_far,
    }
    found[cited] = np.select(list(doubts.values()), [STATUSES.index(name) for name in doubts])
    return found


def shows_its_end(status: Integers) -> np.ndarray:
    """Whether a history of this status says enough for an ultimate impact to be given."""
    return np.isin(status, [STATUSES.index("ok"), STATUSES.index("few citations")])


def _roots(ages: Integers, by_age: Floats, years: int) -> Floats:
    """Of the citations in every so many years running. Unknown early years count at their mean."""
    rate = by_age[:1] / ages[0]
    early = [rate * years] if ages[0] >= years else []
    first = by_age[years - 1] - (by_age[0] - rate)
    windows = np.concatenate((*early, first, by_age[years:] - by_age[:-years]), dtype=np.float32)
    roots: Floats = np.sqrt(np.maximum(windows, 0, out=windows), out=windows)
    return roots


def _has_peaked(roots: Floats) -> np.ndarray:
    """The latest years are a fifth below the best, and by more than a count usually varies."""
    best, latest = roots.max(axis=0), roots[-1]
    return np.asarray((latest**2 < 0.8 * best**2) & (best - latest > 0.5))


def _has_second_act(roots: Floats) -> np.ndarray:
    """A fall to half the rate or less, and later at least twice the rate of that lull.

    The fall must be about 3 deviations deep, and the recovery 3.5. A first peak of few citations,
    or under a 25th of the second, is only a slow start.
    """
    earlier, later = _best_so_far(roots), _best_so_far(roots[::-1])[::-1]
    is_halved = np.minimum(earlier, later) ** 2 >= 2 * roots**2
    is_clear = (earlier - roots > 2) & (later - roots > 2.5)
    is_an_act = (earlier**2 >= FEWEST_CITATIONS) & (5 * earlier > later)
    return np.asarray((is_halved & is_clear & is_an_act).any(axis=0))


def _best_so_far(roots: Floats) -> Floats:
    """Row by row, which is several times faster than np.maximum.accumulate."""
    best = roots.copy()
    for earlier, later in pairwise(best):
        np.maximum(earlier, later, out=later)
    return best


def _strays(ages: Integers, by_age: Floats, parameters: Floats, m: float) -> np.ndarray:
    """Beyond chance, the curve is off by a fifth of the total, or ends at twice or half the rate."""
    last = len(ages) - 1
    checked = [*range(0, last - WINDOW, 1 + len(ages) // CHECKED_AGES), last - WINDOW, last]
    seen, fitted = by_age[checked], curves.wsb_by_age(ages[checked], parameters, m).T
    allowed = np.maximum(seen[-1] / 5, 3 * np.sqrt(seen[-1]))
    ends = [np.sqrt(totals[-1] - totals[-2]) for totals in (seen, fitted)]
    low, high = np.minimum(*ends), np.maximum(*ends)
    ends_apart = (high**2 > 2 * low**2) & (high - low > 2.5)
    return np.asarray((np.abs(fitted - seen) > allowed).any(axis=0) | ends_apart)
