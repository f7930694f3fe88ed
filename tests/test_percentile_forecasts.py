import shutil

import numpy as np
import pandas as pd
import pytest
from careers import LAST, load, tables
from forecast_parts import only_percentiles, watch_replays
from helpers import results, rows

import citesql
from citesql.db import database
from citesql.forecasting.percentiles import replay, simulated, stored
from citesql.udfs import threads

VIEWS = (
    "paper_forecasts",
    "scholar_paths",
    "forecast_coefficients",
    "forecast_margins",
    "forecast_choices",
)


@pytest.fixture(scope="module", autouse=True)
def without_citation_forecasts():
    with only_percentiles():
        yield


@pytest.fixture(scope="module")
def forecast(careers_original, tmp_path_factory):
    db = shutil.copy(careers_original, tmp_path_factory.mktemp("forecast"))
    citesql.forecast(db=db, scholar_model="markov")
    return db


@pytest.fixture(scope="module")
def next_year_original(careers_original, tmp_path_factory):
    db = shutil.copy(careers_original, tmp_path_factory.mktemp("next_year"))
    citesql.forecast(db=db, horizons=[1], scholar_model="markov")
    return db


@pytest.fixture
def next_year(next_year_original):
    """The default database, forecast one year ahead, which takes the shortest replay."""
    shutil.copy(next_year_original, "citesql.duckdb")


@pytest.mark.parametrize(("corpus", "last_year"), [("acl", 2010), ("vis", 2023)])
def test_scholar_forecasts_beat_no_change_on_real_corpora(shared, corpus, last_year):
    citesql.load(shared / "data" / corpus, last_year=last_year)
    truths = citesql.run_sql(
        "select scholar_id, age, year, p5_percentile, citations as actual_citations, "
        f"h_index as actual_h_index from scholar_percentiles where year = {last_year}"
    )
    backtest = citesql.study("percentile_backtest", youngest=3, oldest=20)
    citesql.refresh(last_year=last_year - 5)
    citesql.forecast(horizons=[5])
    found = citesql.run_sql("from scholar_forecasts").merge(
        truths, on=["scholar_id", "age", "year"]
    )
    found = found[(found.age - 5).between(3, 20)]
    assert len(found) == (truths.age - 5).between(3, 20).sum()

    error, no_change = (
        np.sqrt(np.mean((found[column] - found.p5_percentile) ** 2))
        for column in ("percentile", "current_percentile")
    )
    coverage = found.p5_percentile.between(found.low, found.high).mean()
    assert error < no_change
    assert 0.7 <= coverage <= 0.9
    total = backtest.query("task == 'scholar' and is_total").iloc[0]
    assert total["cases":"coverage"].tolist() == pytest.approx(
        [len(found), error, no_change, coverage]
    )

    assert total.citations_rmse < total.citations_line_rmse
    assert total.h_index_rmse < total.h_index_line_rmse
    for name in ("citations", "h_index"):
        actual = found[f"actual_{name}"]
        assert total[f"{name}_rmse"] == pytest.approx(np.sqrt(np.mean((found[name] - actual) ** 2)))
    assert 0.7 <= total.citations_coverage <= 0.9
    # On vis most h-indices stand still, and an interval of one whole number holds all of those.
    assert 0.7 <= total.h_index_coverage <= {"acl": 0.9, "vis": 0.95}[corpus]


def test_every_member_is_forecast_within_bounds(forecast):
    for view, ranks, subject, column in [
        ("paper_forecasts", "paper_percentiles", "paper_id", "percentile"),
        ("scholar_forecasts", "scholar_percentiles", "scholar_id", "p5_percentile"),
    ]:
        found = citesql.run_sql(f"from {view}", db=forecast)
        today = citesql.run_sql(
            f"select benchmark, {subject}, age as now, {column} as level from {ranks} where year = {LAST}",
            db=forecast,
        )
        found = found.merge(today)
        assert found.year.value_counts().to_dict() == {LAST + n: len(today) for n in (1, 3, 5, 10)}
        assert found.eval("age - now == year - @LAST and current_percentile == level").all()
        assert found.eval("0 <= low <= percentile <= high <= 1").all()
        assert (found.model == np.where(found.now < 3, "baseline", "markov")).all()
    assert found.eval("0 <= future_low <= future_percentile <= future_high <= 1").all()
    widths = found.eval("high - low").groupby(found.horizon).mean()
    assert widths.is_monotonic_increasing


def test_chances_agree_with_the_markov_models_interval(forecast):
    found = citesql.run_sql(
        "select model, shown.low, shown.high, quantiles from scholar_outlooks as shown "
        "join (select *, subject_id as scholar_id from cs_results.career_forecasts) "
        "using (benchmark, scholar_id, horizon)",
        db=forecast,
    )
    assert len(found) > 1500 and "simulation" not in set(found.model)
    quantiles = np.stack(found.quantiles)
    assert quantiles[:, [2, -3]] == pytest.approx(found[["low", "high"]].to_numpy(), abs=1e-6)
    assert (np.diff(quantiles) >= 0).all()


def test_an_analyst_can_rebuild_an_outsiders_forecast_from_the_views(forecast):
    options = {"db": forecast, "benchmark": "tenured", "scholar": "s150"}
    career = citesql.query("scholar_percentiles", **options)
    age, (before, _, now) = career.age.iloc[-1], career.p5_percentile.iloc[-3:]
    found = citesql.query("scholar_forecasts", horizon=5, **options).iloc[0]
    assert not found.is_member and found.learned_from == "everyone"
    assert (
        rows("from scholar_forecasts where benchmark = 'tenured' and scholar_id = 's150'", forecast)
        == []
    )

    for task, population, prefix in (("scholar", "everyone", ""), ("future", "members", "future_")):
        [(intercept, level, change, below, above)] = rows(
            f"""select intercept, level, change, below, above
            from forecast_coefficients as models
            join forecast_margins using (benchmark, task, horizon, learned_from, model, youngest)
            where (benchmark, task, horizon, learned_from) = ('tenured', '{task}', 5, '{population}')
            and {age} between youngest and models.oldest and {now} >= lowest and {now} < highest""",
            forecast,
        )
        expected = np.clip(now + intercept + level * now + change * (now - before), 0, 1)
        assert [found[prefix + name] for name in ("percentile", "low", "high")] == pytest.approx(
            np.clip([expected, expected - below, expected + above], 0, 1)
        )


def test_a_paper_from_outside_the_benchmark_gets_a_reason(forecast):
    options = {"db": forecast, "benchmark": "tenured", "scholar": "s000"}
    papers = citesql.query("paper_forecasts", horizon=1, **options).set_index("paper_id")
    is_member = citesql.query("paper_percentiles", **options).set_index("paper_id").is_member
    assert is_member.nunique() == 2
    assert (
        papers.percentile.notna().to_dict() == papers.reason.isna().to_dict() == is_member.to_dict()
    )


def test_forecasts_follow_the_last_year_and_ignore_what_came_after(next_year, monkeypatch):
    monkeypatch.setattr(replay, "MOST_PAPERS", 500)
    monkeypatch.setattr(replay, "MOST_SCHOLARS", 150)
    citesql.refresh(last_year=2008)
    assert rows("select distinct year from scholar_forecasts") == [(2009,)]

    given = {name: table.sample(frac=1, random_state=1) for name, table in tables().items()}
    given["citations"].loc[given["citations"].year > 2008, "citations"] *= 3
    load(given, "other.duckdb", last_year=2008)
    citesql.forecast(db="other.duckdb", horizons=[1], scholar_model="markov")
    assert results("other.duckdb", VIEWS) == results(views=VIEWS)


def test_a_sample_teaches_much_the_same_whatever_other_benchmarks_there_are(next_year, monkeypatch):
    forecasts = "from scholar_outlooks where benchmark = 'tenured' order by scholar_id"
    whole = citesql.run_sql(forecasts)
    monkeypatch.setattr(replay, "MOST_SCHOLARS", 150)
    citesql.forecast()
    sampled = citesql.run_sql(forecasts)
    assert (sampled.precedents < whole.precedents)[~whole.is_member].mean() > 0.5
    assert (sampled.percentile - whole.percentile).abs().mean() < 0.03
    citesql.add_benchmark("tenured", scholars="tenured", replace=True)
    assert citesql.run_sql(forecasts).equals(sampled)


def test_benchmarks_with_options_are_forecast_or_say_why_not(careers):
    citesql.add_benchmark("late", scholars="tenured", hindsight=True)
    citesql.add_benchmark("fair", scholars="true", within="field", uncited="zero", aggregate="mean")
    citesql.export_benchmark("tenured", "tenured.benchmark")
    citesql.import_benchmark("tenured.benchmark", name="away")
    assert "hindsight" in str(citesql.forecast(horizons=[1]))

    away = citesql.query("scholar_forecasts", benchmark="away")
    assert away.percentile.isna().all() and set(away.reason.str.contains("imported")) == {True}
    late = citesql.query("scholar_forecasts", benchmark="late")
    assert late.percentile.isna().all() and late.reason.str.contains("hindsight").all()
    assert len(citesql.query("paper_forecasts", benchmark="late").dropna(subset="low")) > 1000
    fair = citesql.query("scholar_forecasts", benchmark="fair").set_index("scholar_id")
    today = citesql.query("scholar_percentiles", benchmark="fair").set_index("scholar_id")
    assert fair.percentile.notna().all()
    assert fair.current_percentile.to_dict() == today.p5_percentile.to_dict()


def test_too_little_past_gives_a_reason_and_no_number(small):
    with pytest.raises(citesql.CitesqlError, match="Run `citesql forecast`"):
        citesql.query("scholar_forecasts", scholar="s1")
    assert "too few" in str(citesql.forecast(horizons=[1, 50]))
    found = citesql.query("scholar_forecasts", scholar="s1")
    assert found.year.tolist() == [2007, 2056]
    assert found[["percentile", "low", "high", "future_percentile"]].isna().all(axis=None)
    assert found.reason.str.contains("too few").all()
    assert rows("from paper_forecasts") == rows("from scholar_forecasts") == []


def test_the_young_are_not_forecast_from_the_old(next_year):
    """No member was under 10 in the replayed years, so a newcomer's later work has no precedent."""
    citesql.add_benchmark("senior", scholars="scholar_id < 's080'")
    found = citesql.query("scholar_forecasts", benchmark="senior", scholar="s259").iloc[0]
    assert np.isnan(found.future_percentile) and "too few" in found.reason
    assert 0 <= found.percentile <= 1


def test_a_change_of_benchmark_forecasts_only_that_one(next_year, monkeypatch):
    before, started = results(views=VIEWS), watch_replays(monkeypatch)
    citesql.add_benchmark("senior", scholars="scholar_id < 's150'")
    assert started == [["senior"]]
    added = results(views=VIEWS)
    citesql.drop_benchmark("senior")
    assert results(views=VIEWS) == before != added
    citesql.add_benchmark("senior", scholars="scholar_id < 's150'")
    citesql.forecast()
    assert results(views=VIEWS) == added


def test_benchmarks_are_forecast_alike_however_many_are_replayed_at_once(next_year, monkeypatch):
    together = results(views=VIEWS)
    monkeypatch.setattr(stored, "BENCHMARKS_AT_ONCE", 1)
    monkeypatch.setattr(threads, "WORKERS", 1)
    citesql.forecast()
    assert results(views=VIEWS) == together


def test_scholars_are_simulated_alike_however_many_go_at_once(next_year, monkeypatch):
    paths = "select * exclude (quantiles) from cs_results.career_forecasts order by all"
    together = citesql.run_sql(paths)
    monkeypatch.setattr(simulated, "SCHOLARS_AT_ONCE", 100)
    with database.transaction(None) as transaction:
        con = transaction.con
        con.execute("delete from cs_results.career_forecasts")
        simulated.store(con, simulated.read(con, ["all", "tenured"]), [1], "markov")
    # Values are rounded to six decimals, and one that lies halfway can go either way.
    pd.testing.assert_frame_equal(citesql.run_sql(paths), together, rtol=0, atol=1.1e-6)


def test_an_empty_database_has_no_forecasts():
    citesql.migrate()
    with database.transaction(None) as transaction:
        stored.build(transaction.con, {"horizons": [1]})
        assert stored.summary(transaction.con) == []
