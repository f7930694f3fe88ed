"""Forecasting citations with the model that did best on the past."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from citesql.forecasting.citations import calibration, cases, cohorts, paths
from citesql.forecasting.citations.calibration import Calibration, Precedents
from citesql.forecasting.citations.cases import HIGH, LOW, MEDIAN, SHARES, Cases
from citesql.forecasting.citations.cohorts import Cohort
from citesql.udfs import median_regression, threads
from citesql.udfs.likelihood import Prior
from citesql.udfs.lists import Floats, Integers, distinct_rows
from citesql.udfs.median_regression import Regression

MODELS = ("wsb", "blend", "regression")
MOST_REPLAYED_PAPERS = 20_000
# Errors are divided by a paper's citations plus this, so barely cited papers do not dominate.
CUSHION = 10


@dataclass(frozen=True)
class Forecast:
    """Further citations by paper, horizon and quantile, and which intervals had close precedents."""

    quantiles: Floats
    is_calibrated: np.ndarray


class Milestone:
    """What the past says about one horizon. With too few papers, only `wsb` can be judged."""

    def __init__(self, past: Cases) -> None:
        self.past, self.precedents = past, Precedents.among(past)
        self.is_learned = bool(self.precedents.papers.max() >= calibration.FEWEST_PAPERS)
        medians = {"wsb": past.wsb[:, MEDIAN]}
        if self.is_learned:
            self.busiest = max(np.quantile(past.recent[:, -1], 1 - calibration.TOP_SHARE), 1)
            self.regression = _learn(past)
            # The regression is judged on papers that it has not seen.
            unseen = np.empty(len(past))
            for is_held_out in (past.paper % 2 == 0, past.paper % 2 == 1):
                learned = _learn(past.only(~is_held_out))
                unseen[is_held_out] = learned.predict(_features(past.only(is_held_out)))
            medians = _medians(past, unseen)
            self.errors = {model: _error(past, medians[model]) for model in MODELS}
        self.calibrations = {
            model: Calibration(past, median, self.precedents) for model, median in medians.items()
        }

    def median(self, now: Cases, model: str) -> Floats:
        if model == "wsb":
            return now.wsb[:, MEDIAN]
        # A power law need not hold far beyond its data. So a paper busier than nearly all of the
        # past's is forecast as a scaled-up copy of one that was not.
        size = np.maximum(now.recent[:, -1] / self.busiest, 1)
        copies = replace(now, citations=now.citations / size, recent=now.recent / size[:, None])
        return _medians(now, size * self.regression.predict(_features(copies)))[model]

    def is_calibrated(self, now: Cases) -> np.ndarray:
        return np.asarray(self.precedents.are_close[calibration.cells(now)])


class Forecaster:
    """One model for every horizon: that with the least error over the first ten years."""

    def __init__(self, past: dict[int, Cases], m: float, prior: Prior) -> None:
        self.m, self.prior = m, prior
        self.milestones = dict(zip(past, threads.each(Milestone, past.values()), strict=True))
        near = list(self.milestones.values())[: len(paths.NEAR_MILESTONES)]
        self.top_from = calibration.top_from(near[0].past)
        judges = [milestone for milestone in near if milestone.is_learned]
        self.models = MODELS if judges else ("wsb",)
        self.best = min(self.models, key=lambda model: sum(one.errors[model] for one in judges))

    def resolved(self, model: str) -> str:
        """The model that stands in for `auto`, or for one that the past was too thin to teach."""
        return model if model in self.models else self.best

    def latest(self, cohort: Cohort) -> dict[int, Cases]:
        years = list(self.milestones)
        return dict(zip(years, cases.latest(cohort, years, self.m, self.prior), strict=True))

    def forecast(
        self,
        now: dict[int, Cases],
        horizons: Sequence[int],
        model: str,
        shares: Sequence[int] = range(len(SHARES)),
    ) -> Forecast:
        """For papers of one age. With a single milestone there is no path, and it is the horizon."""
        whole = self._at_milestones(now, self.resolved(model))
        found = {year: quantiles[:, list(shares)] for year, quantiles in whole.items()}
        following = [min(year for year in now if year >= horizon) for horizon in horizons]
        flags = np.column_stack([self.milestones[y].is_calibrated(now[y]) for y in following])
        if len(found) == 1:
            return Forecast(found[horizons[0]][:, None], flags)
        age, longevity = int(now[1].age[0]), np.exp(self.prior.log_longevity_mean)
        return Forecast(paths.through(found, age, longevity, horizons), flags)

    def totals(
        self, cohort: Cohort, horizons: Sequence[int], model: str
    ) -> tuple[Integers, np.ndarray]:
        """As stored: the low, median and high by paper and horizon, and which are calibrated."""
        distinct, places = distinct_rows(cohort.totals)
        papers = cohort.only(distinct)
        forecast = self.forecast(self.latest(papers), horizons, model, [LOW, MEDIAN, HIGH])
        further = forecast.quantiles.clip(max=calibration.MOST_CITATIONS)
        reached = np.rint(papers.citations[:, None, None] + further).astype(np.int64)
        return reached[places], forecast.is_calibrated[places]

    def _at_milestones(self, now: dict[int, Cases], model: str) -> dict[int, Floats]:
        found = {}
        distances, median, by_wsb = np.zeros(len(SHARES)), np.zeros(1), np.zeros(1)
        for year, milestone in self.milestones.items():
            papers = now[year]
            if milestone.is_learned:
                median = milestone.median(papers, model)
                # A shorter horizon was replayed on later years, so it knows of more recent growth.
                least = distances * (calibration.SIDES > 0)
                spread = milestone.calibrations[model].spread(papers, self.top_from).at_least(least)
            else:
                # Beyond the corpus's past, a forecast goes on growing as `wsb` does.
                median = median + (1 + median) / (1 + by_wsb) * (papers.wsb[:, MEDIAN] - by_wsb)
                spread = (
                    milestone.calibrations["wsb"].spread(papers, self.top_from).at_least(distances)
                )
            found[year] = spread.around(median)
            distances, by_wsb = spread.distances, papers.wsb[:, MEDIAN]
        return found


def learn(known: list[Cohort], longest: int, m: float, prior: Prior) -> Forecaster:
    """For horizons up to the longest."""
    return Forecaster(replay(known, paths.milestones(longest), m, prior), m, prior)


def replay(known: list[Cohort], horizons: list[int], m: float, prior: Prior) -> dict[int, Cases]:
    return cases.replayed(cohorts.sample(known, MOST_REPLAYED_PAPERS), horizons, m, prior)


def _medians(now: Cases, by_regression: Floats) -> dict[str, Floats]:
    wsb = now.wsb[:, MEDIAN]
    blend = np.sqrt((1 + wsb) * (1 + by_regression)) - 1
    return {"wsb": wsb, "blend": blend, "regression": by_regression}


def _features(now: Cases) -> Floats:
    return median_regression.features(now.age, now.citations, now.recent)


def _learn(past: Cases) -> Regression:
    """Fit the regression, weighting each case by how much a miss in it adds to `_error`."""
    expected = past.wsb[:, MEDIAN]
    weights = (1 + expected) / (CUSHION + past.citations + expected)
    return Regression.learn(_features(past), past.outcome, weights)


def _error(past: Cases, predicted: Floats) -> float:
    base = CUSHION + past.citations
    return float(np.abs(np.log((base + predicted) / (base + past.outcome))).mean())
