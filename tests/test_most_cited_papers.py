"""Statuses, paths and intervals for histories that the citation model did not make."""

import shutil

import numpy as np
import pandas as pd
import pytest
import shapes
import simulated
from forecast_parts import only_citations

import citesql
from citesql.forecasting.citations import fits
from citesql.forecasting.citations.cohorts import Cohort
from citesql.udfs.likelihood import Prior

LAST_YEAR = simulated.LAST_YEAR
BOUNDS = ["low", "citations", "high"]


@pytest.fixture(scope="module", autouse=True)
def without_percentile_forecasts():
    with only_citations():
        yield


@pytest.fixture(scope="module")
def classics_db(tmp_path_factory):
    db = tmp_path_factory.mktemp("classics") / "classics.duckdb"
    citesql.load(shapes.classics(100, LAST_YEAR), db=db, last_year=LAST_YEAR)
    citesql.forecast(db=db, horizons=range(1, 16))
    return db


def fitted(counts, first_age=1):
    totals = np.array(counts, float).cumsum(axis=1)[:, first_age - 1 :]
    ages = first_age + np.arange(totals.shape[1])
    cohort = Cohort(0, ages, np.arange(len(totals)), totals)
    return fits.table([cohort], "prior", 30, Prior()).to_pandas()


def drawn(shape, highest):
    rng = np.random.default_rng(1)
    return pd.concat(
        fitted([shapes.yearly_counts(rng, shape, years, highest) for _ in range(40)])
        for years in (15, 30, 60)
    )


@pytest.mark.parametrize("highest", [50, 3000])
@pytest.mark.parametrize(
    ("shape", "status"),
    [
        ("linear rise", "not peaked"),
        ("exponential rise", "not peaked"),
        ("sleeper", "not peaked"),
        ("plateau", "not peaked"),
        ("early peak", "ok"),
        ("peak after a slow start", "ok"),
        ("two peaks", "second act"),
    ],
)
def test_a_status_names_the_shape(shape, status, highest):
    found = drawn(shape, highest)
    assert (found.status == status).mean() > 0.85
    assert status == "second act" or (found.status == "second act").mean() < 0.02
    is_ok = found.status == "ok"
    assert found[~is_ok].filter(like="ultimate").isna().all().all()
    assert (found.ultimate_impact[is_ok] <= 4 * found.citations[is_ok]).all()


def test_a_history_that_the_curve_cannot_follow_is_a_poor_fit():
    assert fitted([[2000] + [0] * 9 + [60] * 20]).status[0] == "second act"
    assert fitted([[900] * 30 + [0] * 3]).status[0] == "poor fit"


def test_a_peak_in_the_unknown_early_years_counts():
    counts = [[600] * 20 + [100] * 10]
    assert fitted(counts, first_age=21).status[0] != "not peaked"
    assert fitted([[20] * 20 + [100] * 10], first_age=21).status[0] == "not peaked"


def test_each_paper_has_one_smooth_path(classics_db):
    found = citesql.query("citation_forecasts", db=classics_db)
    assert found.model.nunique() == 1
    busy = found.query("citations - citations_so_far > 100 * (year - 2020)")
    paths = [path for _, path in busy.groupby("paper_id") if len(path) == 15]
    assert len(paths) > 30
    for path in paths:
        start = path.citations_so_far.iloc[0]
        low, median, high = np.diff(path[BOUNDS].to_numpy(float), axis=0, prepend=start).T
        assert (low >= 0).all() and (low <= median + 1).all() and (median <= high + 1).all()
        peak = median.argmax()
        assert (np.diff(median[: peak + 1]) >= -2).all() and (np.diff(median[peak:]) <= 2).all()
        assert np.median(np.abs(np.diff(np.log(median + 10), 2))) < 0.03
        assert (high > 0).all()
    assert (found.citations - found.citations_so_far > 1500).groupby(found.year).mean().min() > 0.3


def test_a_forecast_does_not_depend_on_the_other_horizons(classics_db):
    shutil.copy(classics_db, "citesql.duckdb")
    citesql.forecast(horizons=[4, 7])
    for year in (LAST_YEAR + 4, LAST_YEAR + 7):
        pd.testing.assert_frame_equal(
            citesql.query("citation_forecasts", year=year),
            citesql.query("citation_forecasts", year=year, db=classics_db),
        )


def test_intervals_hold_for_the_classics(classics_db):
    found = citesql.study("citation_coverage", db=classics_db).query("papers == 'all'")
    assert found.horizon.tolist() == [1, 3, 5, 10]
    assert found.coverage.between(0.7, 0.95).all()


def test_the_study_of_coverage_scores_the_stored_forecasts(classics_db):
    shutil.copy(classics_db, "citesql.duckdb")
    citesql.forecast(horizons=[4])
    actual = citesql.query("paper_fits").set_index("paper_id").citations
    citesql.refresh(last_year=LAST_YEAR - 4)
    then = citesql.query("citation_forecasts").set_index("paper_id")
    then["held"] = actual[then.index].between(then.low, then.high)
    found = citesql.study("citation_coverage", horizon=4, db=classics_db).set_index("papers")
    for papers, rows in {
        "all": then,
        "top 1%": then.nlargest(1, "citations_so_far"),
        "age 20 to 39": then[(then.age - 4).between(20, 39)],
    }.items():
        assert found.cases[papers] == len(rows)
        assert found.coverage[papers] == pytest.approx(rows.held.mean())
    pooled = citesql.study("citation_coverage", horizon=4, cut=[2015, 2016], db=classics_db)
    assert pooled.cases[0] == 2 * len(then)


def test_a_giant_among_ordinary_papers_goes_on_at_about_its_own_rate():
    tables = simulated.tables(*simulated.corpus(papers=1000))
    giant = pd.DataFrame({"paper_id": "giant", "year": range(1991, 2021), "citations": 5000})
    tables["papers"] = pd.concat([tables["papers"], giant[["paper_id", "year"]][:1]])
    tables["citations"] = pd.concat([tables["citations"], giant])
    citesql.load(tables, last_year=LAST_YEAR)
    citesql.forecast(model="regression", horizons=[5])
    (found,) = citesql.query("citation_forecasts", paper="giant").itertuples()
    assert (found.model, found.is_calibrated) == ("regression", False)
    assert 0.5 < (found.citations - 150_000) / 25_000 < 1.2
    assert found.low < 175_000 < found.high


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"cut": LAST_YEAR}, "earlier --cut"),
        ({"cut": 1800}, "No paper can be followed from 1800"),
        ({"horizon": 0}, "--horizon must be"),
    ],
)
def test_coverage_that_cannot_be_measured_is_refused(classics_db, options, message):
    with pytest.raises(citesql.CitesqlError, match=message):
        citesql.study("citation_coverage", db=classics_db, **options)
