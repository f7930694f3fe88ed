"""Intervals from how far a model missed on similar papers in the past."""

from dataclasses import dataclass

import numpy as np

from citesql.forecasting.citations.cases import HIGH, LOW, MEDIAN, SHARES, Cases
from citesql.udfs.lists import Floats, Integers

# Papers are similar if they share bands of age and of the citations that the model expects.
AGE_BANDS = (2, 3, 5, 10, 20, 40)
LEVEL_BANDS = (0.5, 1.5, 4, 10, 30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000)
LEVELS = len(LEVEL_BANDS) + 1
CELLS = (len(AGE_BANDS) + 1) * LEVELS
# With 50 papers, the share inside an 80% interval is known to about 6 points.
FEWEST_PAPERS = 50
# Far beyond any real count, and well within a BIGINT.
MOST_CITATIONS = 1e16


def cells(cases: Cases) -> Integers:
    level = np.digitize(cases.wsb[:, MEDIAN], LEVEL_BANDS)
    return np.digitize(cases.age, AGE_BANDS) * LEVELS + level


def precedents(past: Cases) -> dict[int, Integers]:
    """For each cell with enough papers in it, or else in it and next to it, their rows."""
    age, level = np.divmod(cells(past), LEVELS)
    found = {}
    for cell in range(CELLS):
        ages_away, levels_away = np.abs(age - cell // LEVELS), np.abs(level - cell % LEVELS)
        for ages, levels in ((0, 0), (0, 1), (1, 1)):
            rows = np.flatnonzero((ages_away <= ages) & (levels_away <= levels))
            if np.count_nonzero(np.bincount(past.paper[rows])) >= FEWEST_PAPERS:
                found[cell] = rows
                break
    return found


@dataclass(frozen=True)
class Calibration:
    """Quantiles of the miss in each cell, in logarithms and relative to `_scale`."""

    misses: Floats

    @classmethod
    def learn(cls, past: Cases, predicted: Floats, similar: dict[int, Integers]) -> "Calibration":
        missed = (np.log1p(past.outcome) - np.log1p(predicted)) / _scale(past)
        misses = np.zeros((CELLS, len(SHARES)))
        for cell, rows in similar.items():
            misses[cell] = np.quantile(missed[rows], SHARES)
        return cls(misses)

    def quantiles(self, cases: Cases, predicted: Floats) -> Floats:
        """SHARES of the citations to come, around a prediction that stays as it is.

        Neither side is narrower than the citation model's own, even if past misses were small.
        """
        past = self.misses[cells(cases)] * _scale(cases)[:, None]
        own = np.log1p(cases.wsb) - np.log1p(cases.wsb[:, [MEDIAN]])
        side = np.sign(np.subtract(SHARES, 0.5))
        logs = np.log1p(predicted)[:, None] + side * np.maximum(side * past, side * own)
        found: Floats = np.expm1(np.clip(logs, 0, np.log(MOST_CITATIONS)))
        return found


def _scale(cases: Cases) -> Floats:
    """The width of the model's own interval, with a floor for errors that the model ignores."""
    widths: Floats = np.hypot(np.log1p(cases.wsb[:, HIGH]) - np.log1p(cases.wsb[:, LOW]), 1)
    return widths
