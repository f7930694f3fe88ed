"""Every way of forecasting that a backtest compares."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from scipy.special import ndtri

from citesql.forecasting.citations import cases
from citesql.forecasting.citations.calibration import Calibration, Precedents
from citesql.forecasting.citations.cases import SHARES, Cases
from citesql.forecasting.citations.cohorts import Cohort
from citesql.forecasting.citations.forecaster import MODELS, Forecaster
from citesql.udfs import least_squares, median_regression, posterior, scoring
from citesql.udfs.lists import Floats, Integers, to_floats, to_lists

QUANTILES = ("low", "p16", "predicted", "p84", "high")


def _recent_rate(years: int) -> Callable[[Cases], Floats]:
    return lambda now: (
        now.recent[:, median_regression.SPANS.index(years)] / np.minimum(now.age, years)
    )


# The yearly rate at which each plain baseline expects citations to go on.
BASELINES: dict[str, Callable[[Cases], Floats]] = {
    "no further citations": lambda now: np.zeros(len(now)),
    "rate of the last year": _recent_rate(1),
    "rate of the last three years": _recent_rate(3),
    "rate since publication": lambda now: now.citations / now.age,
}


@dataclass(frozen=True)
class Prediction:
    """One model's quantiles of further citations, and its curve's distance from each history."""

    model: str
    kind: str
    quantiles: Floats
    weighted_ks: Floats | float = np.nan


class Contenders:
    """All that was learned for one horizon. The baselines' intervals are calibrated like ours."""

    def __init__(self, forecaster: Forecaster, horizon: int, past: Cases) -> None:
        self.forecaster, self.horizon = forecaster, horizon
        self.m, self.prior = forecaster.m, forecaster.prior
        precedents = Precedents.among(past)
        self.calibrations = {
            name: Calibration(past, horizon * rate(past), precedents)
            for name, rate in BASELINES.items()
        }

    def table(self, cohort: Cohort) -> pa.Table:
        """Forecasts of the cohort's last year, made `horizon` years before, beside the truth."""
        then = cohort.until(cohort.year - self.horizon)
        parts = []
        for place, entry in enumerate(self._entries(cohort, then)):
            totals = np.rint(then.citations[:, None] + entry.quantiles)
            numbers = {
                "age": then.age,
                "citations": then.citations,
                "actual": cohort.citations,
                **dict(zip(QUANTILES, totals.T, strict=True)),
                "weighted_ks": entry.weighted_ks,
            }
            labels = {"place": place, "model": entry.model, "kind": entry.kind}
            columns = {
                name: pa.array(np.full(len(cohort), values), from_pandas=True)
                for name, values in {"paper_key": cohort.keys, **labels, **numbers}.items()
            }
            parts.append(pa.table(columns))
        return pa.concat_tables(parts)

    def _entries(self, cohort: Cohort, then: Cohort) -> Iterator[Prediction]:
        (now,) = cases.latest(then, [self.horizon], self.m, self.prior)
        wsb = least_squares.wsb_model(self.m)
        fitted = posterior.fit(cohort.ages, cohort.totals, self.m, self.prior).parameters()
        distance = _weighted_ks(cohort, wsb.at(cohort.ages, fitted))
        at_milestones = self.forecaster.latest(then)
        for name in ("default", *MODELS):
            model = self.forecaster.best if name == "default" else name
            forecast = self.forecaster.forecast(at_milestones, [self.horizon], model)
            quantiles = forecast.quantiles[:, 0]
            yield Prediction(name, "learned", quantiles, distance if name == "wsb" else np.nan)
        yield Prediction("wsb uncalibrated", "learned", now.wsb, distance)
        for name, curve in {"wsb least squares": wsb, **least_squares.RIVALS}.items():
            whole = curve.at(cohort.ages, least_squares.fit(curve, cohort.ages, cohort.totals))
            quantiles = extrapolated(curve, then, cohort.ages[-1:])[:, 0]
            yield Prediction(name, "least squares", quantiles, _weighted_ks(cohort, whole))
        for name, rate in BASELINES.items():
            spread = self.calibrations[name].spread(now, self.forecaster.top_from)
            yield Prediction(name, "baseline", spread.around(self.horizon * rate(now)))


def extrapolated(curve: least_squares.Model, then: Cohort, later: Integers) -> Floats:
    """Further citations by paper, later age and quantile: the curve, give or take its error and chance."""
    parameters = least_squares.fit(curve, then.ages, then.totals)
    rows = ~np.isnan(parameters[:, 0])
    quantiles = np.full((len(then), len(later), len(SHARES)), np.nan)
    if rows.any():
        further = curve.at(later, parameters[rows]) - then.citations[rows, None]
        errors = least_squares.standard_errors(
            curve, then.ages, then.totals[rows], parameters[rows], later
        )
        spread = np.sqrt(errors**2 + np.maximum(further, 0))
        quantiles[rows] = np.maximum(further[..., None] + spread[..., None] * ndtri(SHARES), 0)
    return quantiles


def _weighted_ks(cohort: Cohort, fitted: Floats) -> Floats:
    lengths = np.full(len(cohort), len(cohort.ages))
    observed, curve = (to_lists(values.ravel(), lengths) for values in (cohort.totals, fitted))
    return to_floats(scoring.weighted_ks(observed, curve))
