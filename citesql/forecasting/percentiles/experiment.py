"""Tian and Ipeirotis's experiment: each model, fitted for each pair of ages on one split."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from citesql import messages
from citesql.errors import counted
from citesql.forecasting.percentiles import models
from citesql.forecasting.percentiles.cohorts import RankedCohort
from citesql.forecasting.percentiles.fitting import Search
from citesql.udfs.lists import Floats

# Each task, and the indicator that it starts from.
TASKS = {"paper": "paper", "scholar": "scholar", "future": "scholar"}
TEST_SHARE = 0.1
# Fewer would leave under five cases to test on, or hardly two to each feature.
FEWEST_FOR_SIMPLE, FEWEST_FOR_FEATURES = 50, 100


class Problem(NamedTuple):
    task: str
    from_age: int
    age: int
    model: str


class Outcome(NamedTuple):
    """A job's test cases. Without `settings` there were too few cases, and nothing was fitted."""

    job: Problem
    cases: int
    settings: dict[str, Any] | None = None
    start: Floats = np.empty(0)
    actual: Floats = np.empty(0)
    predicted: Floats = np.empty(0)


def fewest_cases(model: str) -> int:
    return FEWEST_FOR_SIMPLE if model in models.SIMPLE else FEWEST_FOR_FEATURES


def run(cohort: RankedCohort, jobs: Sequence[Problem], search: Search) -> Iterator[Outcome]:
    """The outcome of each job, all of whose tasks start from this cohort's indicator."""
    yield from (Outcome(job, len(cohort)) for job in jobs if len(cohort) < fewest_cases(job.model))
    jobs = [job for job in jobs if len(cohort) >= fewest_cases(job.model)]

    feature_ages = sorted({job.from_age for job in jobs if job.model not in models.SIMPLE})
    if feature_ages:
        messages.progress(f"Building the features of {counted(len(cohort), 'cases')}")
    features = cohort.features(feature_ages) if feature_ages else {}
    future_ages = sorted({job.from_age for job in jobs if job.task == "future"})
    later_work = cohort.later_work(future_ages) if future_ages else {}

    places = np.random.default_rng(search.seed).permutation(len(cohort))
    is_test = places < round(len(cohort) * TEST_SHARE)
    for job in jobs:
        start, before = (cohort.percentiles[:, job.from_age - back] for back in (1, 3))
        targets = later_work[job.from_age] if job.task == "future" else cohort.percentiles
        actual = targets[:, job.age - 1]
        is_simple = job.model in models.SIMPLE
        x = np.column_stack([start, start - before]) if is_simple else features[job.from_age]
        fit = models.fit(job.model, x[~is_test], (actual - start)[~is_test], search)
        predicted = (start[is_test] + fit.predict(x[is_test])).clip(0, 1)
        yield Outcome(job, len(cohort), fit.settings, start[is_test], actual[is_test], predicted)
