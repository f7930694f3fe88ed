import shutil

import numpy as np
import pandas as pd
import pytest
import simulated
from forecast_parts import only_citations
from helpers import results, rows, write_tables

import citesql
from citesql.forecasting.citations import cohorts, fits, forecasts

STORED = ("paper_fits", "citation_prior", "citation_forecasts")
TRUTH, CITATIONS = simulated.corpus()


@pytest.fixture(scope="module", autouse=True)
def without_percentile_forecasts():
    with only_citations():
        yield


@pytest.fixture(scope="module")
def model_db(tmp_path_factory):
    db = tmp_path_factory.mktemp("model") / "model.duckdb"
    citesql.load(simulated.tables(TRUTH, CITATIONS), db=db, last_year=simulated.LAST_YEAR)
    citesql.forecast(db=db)
    return db


def totals_by(year):
    known = CITATIONS[CITATIONS.year <= year].groupby("paper_id").citations.sum()
    return known.reindex(TRUTH.paper_id, fill_value=0)


def test_the_prior_and_the_parameters_are_recovered(model_db):
    prior = citesql.run_sql("from citation_prior", db=model_db).iloc[0]
    assert prior.fitness_shape / prior.fitness_rate == pytest.approx(1.5, rel=0.05)
    assert list(prior.iloc[3:8]) == pytest.approx([1.3, 0.4, -0.1, 0.2, 0], abs=0.06)
    found = citesql.run_sql("from paper_fits where status = 'ok'", db=model_db).merge(TRUTH)
    for name, true, least in (
        ("fitness", "f", 0.95),
        ("immediacy", "i", 0.85),
        ("longevity", "l", 0.75),
    ):
        assert found[name].corr(found[true]) > least
    assert np.allclose(found.ultimate_impact, 30 * np.expm1(found.fitness))
    assert np.allclose(found.impact_time, np.exp(found.immediacy))


def test_the_udf_with_the_stored_prior_repeats_a_stored_fit(model_db):
    paper = TRUTH[TRUTH.year == 2005].paper_id.iloc[0]
    counts = citesql.study("paper_fit", paper=paper, db=model_db).yearly_citations.dropna().tolist()
    sql = "select unnest(wsb_fit(?, 'prior', m, citation_prior)) from citation_prior"
    found = citesql.run_sql(sql, [counts], db=model_db)
    stored = citesql.query("paper_fits", paper=paper, db=model_db)
    pd.testing.assert_frame_equal(found, stored[found.columns])


def test_intervals_hold_what_the_process_goes_on_to_do(model_db):
    found = citesql.query("citation_forecasts", db=model_db)
    assert sorted(set(found.year)) == [2021, 2023, 2025, 2030]
    assert found.groupby("paper_id").size().tolist() == [4] * len(TRUTH)
    assert (found.citations_so_far <= found.low).all()
    assert ((found.low <= found.citations) & (found.citations <= found.high)).all()
    assert (
        (found.groupby("paper_id")[["citations", "low", "high"]].diff().fillna(0) >= 0).all().all()
    )
    busy = found[(found.year == 2030) & (found.citations - found.citations_so_far >= 10)]
    truth = totals_by(2030)[busy.paper_id].values
    assert 0.76 < np.mean((busy.low <= truth) & (truth <= busy.high)) < 0.88
    assert 0.44 < np.mean(truth < busy.citations) < 0.56
    assert busy.is_calibrated.mean() > 0.9


@pytest.mark.parametrize("most", [1, 7, 500, 10**6])
def test_the_sample_drawn_in_sql_is_the_one_that_studies_draw(model_db, most):
    with citesql.connect(model_db) as con:
        found, expected = (
            [(cohort.published, row) for cohort in sample for row in cohort.totals.tolist()]
            for sample in (cohorts.read_sample(con, most), cohorts.sample(cohorts.read(con), most))
        )
    assert found == expected
    assert 0 < len(found) <= most


def test_samples_and_batches_hold_each_papers_latest_run_alone(monkeypatch):
    con = citesql.connect(":memory:")
    con.execute(
        """create schema cs_derived;
        create table cs_derived.paper_histories as from (values
            (7, 2000, 1, 2, [1, 2]), (7, 2000, 5, 6, [8, 9]), (8, 2000, 1, 1, [3]), (9, 2001, 2, 2, [4])
        ) as runs (paper_key, published, first_age, last_age, totals)"""
    )
    monkeypatch.setattr(cohorts, "BATCH_PAPERS", 1)
    batched = [cohort for batch in cohorts.read_batches(con) for cohort in batch]
    for found in (batched, cohorts.read_sample(con, 3)):
        ends = sorted((cohort.year, cohort.totals.tolist()) for cohort in found)
        assert ends == [(2000, [[3]]), (2002, [[4]]), (2005, [[8, 9]])]


def test_later_years_batches_and_the_order_of_rows_change_nothing(model_db, monkeypatch):
    monkeypatch.setattr(cohorts, "BATCH_PAPERS", 700)
    later = simulated.tables(TRUTH, CITATIONS, through=2025)
    shuffled = {name: table.sample(frac=1, random_state=1) for name, table in later.items()}
    citesql.load(shuffled, last_year=simulated.LAST_YEAR)
    citesql.forecast()
    assert results(views=STORED) == results(model_db, STORED)


def test_a_change_of_last_year_rebuilds_and_matches_the_backtest(model_db):
    shutil.copy(model_db, "citesql.duckdb")
    citesql.forecast(horizons=[10])
    citesql.refresh(last_year=2010)
    tested = citesql.study("citation_backtest", cut=2010, papers=200, show="papers", db=model_db)
    stored = citesql.query("citation_forecasts").set_index("paper_id")
    assert set(stored.year) == {2020}
    default = tested[tested.model == "default"].set_index("paper_id")
    assert len(default) > 100
    same = stored.loc[default.index, ["citations", "low", "high"]].values
    assert (same == default[["predicted", "low", "high"]].values).all()
    assert (default.actual == totals_by(2020)[default.index]).all()


def test_a_corpus_that_defies_the_model_gets_another():
    rng = np.random.default_rng(1)
    papers = pd.DataFrame(
        {"paper_id": np.arange(1500).astype(str), "year": rng.integers(1996, 2021, 1500)}
    )
    years = (
        papers.assign(rate=rng.lognormal(2, 0.5, 1500))
        .merge(pd.DataFrame({"cited": range(1996, 2021)}), how="cross")
        .query("cited >= year")
    )
    steady = pd.DataFrame(
        {
            "paper_id": years.paper_id,
            "year": years.cited,
            "citations": rng.poisson(years.rate * 0.4 * (years.cited - years.year + 1)),
        }
    )
    citesql.load(papers, steady, last_year=2020)
    citesql.forecast(horizons=5)
    assert rows("select mode(model) from citation_forecasts") == [("regression",)]
    citesql.forecast(model="wsb")
    assert rows("select distinct model, year from citation_forecasts") == [("wsb", 2025)]


def test_results_follow_loads_only_once_asked_for(small, monkeypatch):
    assert results(views=STORED) == {view: [] for view in STORED}
    citesql.fit(m=10)
    extra = write_tables(
        "more",
        {
            "p.csv": "paper_id,year\nnew,2005\nlater,2007\n",
            "c.csv": "paper_id,year,citations\nnew,2006,9\n",
        },
    )
    citesql.load(extra)
    assert rows(
        "select citations, status from paper_fits where paper_id in ('new', 'later') order by 1"
    ) == [(9, "too short"), (None, "unknown")]
    assert rows("select m from citation_prior") == [(10,)]
    assert rows("from citation_forecasts") == []

    citesql.forecast(horizons="2", ultimate=True)
    citesql.unload(extra)
    assert rows(
        "select year, count(*), bool_or(is_calibrated) from citation_forecasts group by 1 order by 1"
    ) == [(2008, 5, False), (None, 5, False)]
    before = results(views=STORED)
    with monkeypatch.context() as patch:
        patch.setattr(fits, "build", None)
        citesql.add_benchmark("cell", papers="venue = 'Cell'")
    assert results(views=STORED) == before
    citesql.fit(m=30)
    assert results(views=STORED)["citation_forecasts"] not in ([], before["citation_forecasts"])

    citesql.fit(drop=True)
    citesql.refresh()
    assert results(views=STORED) == {view: [] for view in STORED}


def test_a_load_whose_forecasts_fail_leaves_all_as_it_was(small, monkeypatch):
    citesql.forecast()
    before = results(views=("papers", *STORED))
    monkeypatch.setattr(forecasts, "build", lambda *_: 1 / 0)
    with pytest.raises(ZeroDivisionError):
        citesql.load(pd.DataFrame({"paper_id": ["new"], "year": [2005]}))
    assert results(views=("papers", *STORED)) == before


@pytest.mark.filterwarnings("error")
def test_odd_histories_are_forecast_and_everything_can_be_unloaded():
    folder = write_tables(
        "data",
        {
            "papers.csv": "paper_id,year\nzero,1900\nhuge,2000\nburst,2010\nundated,\nstops,2000\n",
            "citations.csv": "paper_id,year,citations\n"
            "huge,2000,1000000\nhuge,2010,90000000\nburst,2010,99000000\n",
            "old.csv": "paper_id,2000,2001,2002,2003,2004\nstops,1,8,9,7,2\n",
        },
    )
    citesql.load(folder, last_year=2010)
    citesql.forecast(horizons=[1, 100], ultimate=True)
    found = citesql.query("paper_fits").set_index("paper_id")
    assert found.status["undated"] == "unknown"
    assert found.age["stops"] < 11
    numbers = found.drop("undated").select_dtypes("number").astype(float)
    is_given = found.status.isin(["ok", "few citations"])
    assert (
        np.isfinite(numbers.drop(columns=numbers.filter(regex="ultimate|beauty|awakening")))
        .all()
        .all()
    )
    assert found.ultimate_impact.notna().equals(is_given)
    ahead = citesql.query("citation_forecasts")
    assert set(ahead.paper_id) == set(found.index) - {"undated"}
    assert ahead[ahead.paper_id == "stops"].age.tolist()[:2] == [12, 111]
    ultimate, dated = ahead[ahead.year.isna()], ahead[ahead.year.notna()]
    assert (dated.low >= dated.citations_so_far).all()
    for column in ("citations", "low", "high"):
        assert ultimate[column].notna().tolist() == is_given[ultimate.paper_id].tolist()
    citesql.unload(folder)
    assert rows("from paper_fits") == rows("from citation_forecasts") == []


def test_the_demo_comes_with_fits_and_forecasts():
    citesql.demo(scholars=5)
    ((papers,),) = rows("select count(*) from papers")
    assert len(rows("from paper_fits")) == len(rows("from citation_forecasts")) / 4 == papers


def test_the_command_line(small, cli):
    assert "`citesql forecast`" in cli("query", "citation_forecasts").stderr
    assert "too few past outcomes" in cli("forecast", "--horizons", "2,4").stderr
    assert rows("select distinct year from citation_forecasts order by 1") == [(2008,), (2010,)]
    cli("study", "paper_fit", "--paper", "p1", "--until-age", "9", "--output", "fit.csv")
    assert pd.read_csv("fit.csv").forecast.notna().tolist() == [False] * 8 + [True]


@pytest.mark.parametrize(
    ("call", "options", "message"),
    [
        (citesql.forecast, {"horizons": [0]}, "whole years from 1 to 100"),
        (citesql.forecast, {"horizons": []}, "whole years"),
        (citesql.forecast, {"model": "blnd"}, "Did you mean 'blend'"),
        (citesql.forecast, {"memory_limit": "1MB"}, "at least 1GB"),
        (citesql.fit, {"memory_limit": "lots"}, "a size such as 4GB"),
        (citesql.fit, {"m": float("nan")}, "--m must be"),
    ],
)
def test_bad_options_are_refused(small, call, options, message):
    with pytest.raises(citesql.CitesqlError, match=message):
        call(**options)


@pytest.mark.parametrize(
    ("corpus", "last_year", "least", "most"),
    [
        ("physicists", 2018, 0.75, 0.85),
        ("acl", 2010, 0.7, 0.9),
        ("vis", 2023, 0.7, 0.9),
        ("scotus", 2001, 0.7, 0.9),
    ],
)
def test_real_forecasts_beat_the_baselines_and_hold_their_level(
    shared, corpus, last_year, least, most
):
    files = (shared / "data" / corpus).glob("*.csv")
    wanted = [file for file in files if file.stem in ("papers", "citations", "references")]
    citesql.load(wanted, last_year=last_year)
    scores = citesql.study("citation_backtest", horizon=10).set_index("model")
    best_baseline = scores[scores.kind == "baseline"].mean_pct_error.min()
    assert scores.mean_pct_error["default"] < 0.8 * best_baseline
    assert least <= scores.coverage["default"] <= most
    groups = citesql.study("citation_coverage").query(
        "cases >= 25 and papers != 'top 1% in hindsight'"
    )
    assert (groups.papers == "top 1%").sum() == 4
    assert groups.coverage.min() >= 0.7
