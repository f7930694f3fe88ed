import json

import numpy as np
import pytest
from careers import load, tables
from helpers import rows

import citesql
from citesql.forecasting.percentiles import models

SHORT = {"years": 12, "from_age": 5, "age": [6, 12]}


@pytest.fixture
def fits(monkeypatch):
    """The models fitted so far. With `fits.limit` set, the next after that many is interrupted."""

    class Fits(list):
        limit = None

    def counting(model, *arguments):
        if len(made) == made.limit:
            raise KeyboardInterrupt
        made.append(model)
        return fit(model, *arguments)

    made, fit = Fits(), models.fit
    monkeypatch.setattr(models, "fit", counting)
    return made


@pytest.mark.parametrize("task", ["paper", "scholar", "future"])
def test_scores_are_those_of_a_regression_on_the_held_out_tenth(careers, task):
    found = citesql.study("prediction", task=task, model="markov", seed=3, **SHORT).iloc[-1]
    view = "select paper_id as id, age, percentile from paper_percentiles"
    if task != "paper":
        view = "select scholar_id as id, age, p5_percentile as percentile from scholar_percentiles"
    series = citesql.run_sql(f"{view} where benchmark = 'all'").pivot(index="id", columns="age")
    series = series.percentile.loc[:, :12].dropna()
    if task == "future":
        later = (
            "from scholar_future_percentiles where benchmark = 'all' and from_age = 5 and age = 12"
        )
        series[12] = citesql.run_sql(later).set_index("scholar_id").p5_percentile

    is_test = np.random.default_rng(3).permutation(len(series)) < round(len(series) / 10)
    x = np.column_stack([np.ones(len(series)), series[5], series[5] - series[3]])
    line = np.linalg.lstsq(x[~is_test], (series[12] - series[5])[~is_test])[0]
    errors = ((series[5] + x @ line).clip(0, 1) - series[12])[is_test]
    assert (found.cases, found.test_cases) == (len(series), is_test.sum())
    assert list(json.loads(found.settings).values()) == pytest.approx(line, abs=1e-7)
    assert found["r_squared":"mae"].tolist() == pytest.approx(
        [
            1 - np.mean(errors**2) / np.var(series[12][is_test]),
            np.sqrt(np.mean(errors**2)),
            np.sqrt(np.median(errors**2)),
            np.abs(errors).mean(),
        ],
        abs=1e-7,
    )


def test_the_75_pairs_are_reported_and_not_fitted_without_a_cohort(small, fits):
    found = citesql.study("prediction")
    assert len(found) == 75 * 3 * 2
    assert set(found.status) == {"too few cases"}
    assert found.rmse.isna().all() and not fits


def test_an_interrupted_run_goes_on(careers, fits):
    fits.limit = 5
    with pytest.raises(KeyboardInterrupt):
        citesql.study("prediction", **SHORT)
    assert rows("select count(*) from prediction_scores") == [(5,)]
    fits.limit = None
    resumed = citesql.study("prediction", **SHORT)
    assert len(fits) == len(resumed) == 12
    assert citesql.study("prediction", refit=True, **SHORT).equals(resumed)
    assert len(fits) == 24 and rows("select count(*) from prediction_scores") == [(12,)]
    assert not citesql.study("prediction", seed=1, **SHORT).rmse.equals(resumed.rmse)


def test_scores_are_dropped_when_the_data_changes(careers):
    before = citesql.study("prediction", benchmark="tenured", **SHORT)
    citesql.add_benchmark("tenured", scholars="not tenured", replace=True)
    assert rows("from prediction_scores") == []
    assert citesql.study("prediction", benchmark="tenured", **SHORT).cases[0] < before.cases[0]
    citesql.refresh(last_year=2010)
    assert rows("from prediction_scores") == []


def test_scores_do_not_depend_on_the_order_of_rows(careers):
    shuffled = {name: table.sample(frac=1, random_state=1) for name, table in tables().items()}
    options = SHORT | {"age": 12, "task": "paper,future", "model": "markov,lasso,boosted_trees"}
    found = citesql.study("prediction", **options)
    assert set(found.status) == {"fitted"}
    assert citesql.study("prediction", db=load(shuffled, "other.duckdb"), **options).equals(found)


def test_bad_options_are_explained(careers):
    citesql.add_benchmark("late", scholars="tenured", hindsight=True)
    for options, message in [
        ({"model": "laso"}, "Did you mean 'lasso'"),
        ({"from_age": 2}, "--from-age must be from 3 to 29"),
        ({"age": 4}, "--age above 5"),
        ({"benchmark": "late"}, "hindsight"),
    ]:
        with pytest.raises(citesql.CitesqlError, match=message):
            citesql.study("prediction", **options)
