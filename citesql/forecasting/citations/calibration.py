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
# One more group of precedents follows the cells: the most cited papers, of any age.
MOST_CITED, TOP_SHARE = CELLS, 0.01
# With 50 papers, the share inside an 80% interval is known to about 6 points.
FEWEST_PAPERS = 50
# How many bands of age and of level away precedents are sought, step by step.
REACHES = ((0, 0), (0, 1), *((step, step) for step in range(1, LEVELS)))
SIDES = np.sign(np.subtract(SHARES, 0.5))
# Far beyond any real count, and well within a BIGINT.
MOST_CITATIONS = 1e16


def cells(cases: Cases) -> Integers:
    level = np.digitize(cases.wsb[:, MEDIAN], LEVEL_BANDS)
    return np.digitize(cases.age, AGE_BANDS) * LEVELS + level


@dataclass(frozen=True)
class Precedents:
    """For each cell, the rows of the nearest past cases that make up enough papers."""

    rows: list[Integers]
    papers: Integers
    # Whether those are enough, and all in the cell or next to it.
    are_close: np.ndarray

    @classmethod
    def among(cls, past: Cases) -> "Precedents":
        own = cells(past)
        in_cell = [np.flatnonzero(own == cell) for cell in range(CELLS)]
        sizes = np.bincount(own, minlength=CELLS)
        age, level = np.divmod(np.arange(CELLS), LEVELS)
        rows, papers, are_close = [], [], []
        for cell in range(CELLS):
            ages_away, levels_away = np.abs(age - age[cell]), np.abs(level - level[cell])
            for ages, levels in REACHES:
                near = np.flatnonzero((ages_away <= ages) & (levels_away <= levels))
                if sizes[near].sum() < FEWEST_PAPERS and (ages, levels) != REACHES[-1]:
                    continue
                found = np.concatenate([in_cell[other] for other in near])
                if (count := np.count_nonzero(np.bincount(past.paper[found]))) >= FEWEST_PAPERS:
                    break
            rows.append(found)
            papers.append(int(count))
            are_close.append(levels <= 1)
        top = _most_cited(past)
        papers.append(len(np.unique(past.paper[top])))
        return cls([*rows, top], np.array(papers), np.array([*are_close, False]))


@dataclass(frozen=True)
class Spread:
    """How far each quantile lies from the median, in logarithms and in units of `scale`."""

    distances: Floats
    scale: Floats

    @classmethod
    def of_model(cls, cases: Cases) -> "Spread":
        """The citation model's own. Its width is the scale, with a floor for errors it ignores."""
        logs = np.log1p(cases.wsb)
        scale = np.sqrt((logs[:, [HIGH]] - logs[:, [LOW]]) ** 2 + 1)
        return cls(np.abs(logs - logs[:, [MEDIAN]]) / scale, scale)

    def at_least(self, distances: Floats) -> "Spread":
        return Spread(np.maximum(self.distances, distances), self.scale)

    def around(self, predicted: Floats) -> Floats:
        """SHARES of the citations to come, around a prediction that stays as it is."""
        logs = np.log1p(predicted)[:, None] + SIDES * self.distances * self.scale
        found: Floats = np.expm1(np.clip(logs, 0, np.log(MOST_CITATIONS)))
        return found


class Calibration:
    """How far a model missed in the past."""

    def __init__(self, past: Cases, predicted: Floats, precedents: Precedents) -> None:
        scale = Spread.of_model(past).scale[:, 0]
        self._missed = (np.log1p(past.outcome) - np.log1p(predicted)) / scale
        self._precedents = precedents
        self._by_cell: dict[int, Floats] = {}

    def spread(self, now: Cases, top_from: float) -> Spread:
        """Neither side is narrower than the citation model's own, even if past misses were small.

        Papers with `top_from` citations or more also allow for the misses on the past's most cited.
        """
        own, by_cell = cells(now), np.zeros((CELLS, len(SHARES)))
        for cell in np.flatnonzero(np.bincount(own)).tolist():
            by_cell[cell] = self._distances(cell)
        distances, is_top = by_cell[own], now.citations >= top_from
        distances[is_top] = np.maximum(distances[is_top], self._distances(MOST_CITED))
        return Spread.of_model(now).at_least(distances)

    def _distances(self, cell: int) -> Floats:
        if not len(rows := self._precedents.rows[cell]):
            return np.zeros(len(SHARES))
        if cell not in self._by_cell:
            # Precedents that are few or far off are taken as if two more had missed on each side.
            papers = max(self._precedents.papers[cell], FEWEST_PAPERS)
            doubt = 0 if self._precedents.are_close[cell] else 2 / papers
            shares = np.clip(SHARES + SIDES * doubt, 0, 1)
            self._by_cell[cell] = SIDES * np.quantile(self._missed[rows], shares)
        return self._by_cell[cell]


def top_from(past: Cases) -> float:
    """The citations that put a paper among the most cited."""
    return max(float(np.quantile(past.citations, 1 - TOP_SHARE)), 1) if len(past) else np.inf


def _most_cited(past: Cases) -> Integers:
    """The rows of the top papers, or of as many more as make up enough."""
    order = np.argsort(-past.citations, kind="stable")
    firsts = np.sort(np.unique(past.paper[order], return_index=True)[1])
    wanted = max(FEWEST_PAPERS, int(TOP_SHARE * len(firsts)))
    return order[: firsts[wanted]] if wanted < len(firsts) else order
