"""Forecasting over one horizon with the model that did best on the past."""

from dataclasses import dataclass

import numpy as np

from citesql.forecasting.citations import calibration, cases, cohorts
from citesql.forecasting.citations.calibration import Calibration
from citesql.forecasting.citations.cases import MEDIAN, Cases
from citesql.forecasting.citations.cohorts import Cohort
from citesql.udfs import median_regression, threads
from citesql.udfs.likelihood import Prior
from citesql.udfs.lists import Floats
from citesql.udfs.median_regression import Regression

MODELS = ("wsb", "blend", "regression")
MOST_REPLAYED_PAPERS = 20_000
# Errors are divided by a paper's citations plus this, so barely cited papers do not dominate.
CUSHION = 10


@dataclass(frozen=True)
class Forecast:
    """Quantiles of further citations. A paper without precedent gets the citation model's own."""

    quantiles: Floats
    is_calibrated: np.ndarray


class Forecaster:
    def __init__(self, past: Cases) -> None:
        self.past = past
        self.precedents = calibration.precedents(past)
        self.best = "wsb"
        self.calibrations: dict[str, Calibration] = {}
        if not self.precedents:
            return
        self.regression = _learn(past)
        # The regression is judged on papers that it has not seen.
        unseen = np.empty(len(past))
        for is_held_out in (past.paper % 2 == 0, past.paper % 2 == 1):
            learned = _learn(past.only(~is_held_out))
            unseen[is_held_out] = learned.predict(_features(past.only(is_held_out)))
        medians = _medians(past, unseen)
        self.best = min(MODELS, key=lambda model: _error(past, medians[model]))
        for model in MODELS:
            self.calibrations[model] = Calibration.learn(past, medians[model], self.precedents)

    def forecast(self, now: Cases, model: str) -> Forecast:
        if not self.precedents:
            return Forecast(now.wsb, np.zeros(len(now), bool))
        median = _medians(now, self.regression.predict(_features(now)))[model]
        quantiles = self.calibrations[model].quantiles(now, median)
        is_calibrated = np.isin(calibration.cells(now), list(self.precedents))
        return Forecast(np.where(is_calibrated[:, None], quantiles, now.wsb), is_calibrated)


def learn(
    known: list[Cohort], horizons: list[int], m: float, prior: Prior
) -> dict[int, Forecaster]:
    past = cases.replayed(cohorts.sample(known, MOST_REPLAYED_PAPERS), horizons, m, prior)
    return dict(zip(past, threads.each(Forecaster, past.values()), strict=True))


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
