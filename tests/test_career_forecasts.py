"""Simulated careers as a user meets them: the views, the query and the studies."""

import shutil

import numpy as np
import pytest
from careers import LAST, load, tables
from forecast_parts import only_percentiles
from helpers import rows

import citesql

CUTS = [2004, 2007, 2010, 2013]


@pytest.fixture(scope="module")
def forecast(tmp_path_factory):
    """With benchmarks of several kinds, and s200 on leave."""
    given = tables()
    starts = given["authorships"].merge(given["papers"]).groupby("scholar_id").year.min()
    roster = given["scholars"]
    roster["hired"] = roster.scholar_id.map(starts) + 2
    roster["unit"] = np.arange(len(roster)) % 2
    roster["leave_years"] = np.where(roster.scholar_id == "s200", str(LAST), None)
    db = load(given, tmp_path_factory.mktemp("simulated") / "careers.duckdb")
    citesql.add_benchmark("hire", scholars="tenured", clock="hired", scholars_within="unit", db=db)
    citesql.add_benchmark("mean", aggregate="mean", db=db)
    with only_percentiles():
        citesql.forecast(db=db, horizons=[1, 4])
    return db


def test_the_forecasts_of_one_career_agree(forecast):
    paths = citesql.run_sql(
        "select paths.*, now.age as age_now, now.citations as citations_now, now.h_index as h_now "
        "from scholar_paths as paths join current_standings as now using (benchmark, scholar_id) "
        "order by benchmark, scholar_id, horizon",
        db=forecast,
    )
    assert set(paths.benchmark) == {"all", "tenured", "hire", "mean"}
    assert paths.is_member.nunique() == 2
    assert (
        paths.drop(columns=["reason", "recent_change"])
        .filter(regex="^(?!future)")
        .notna()
        .all(axis=None)
    )
    for rule in (
        "age == age_now + horizon",
        "0 <= low <= percentile <= high <= 1",
        "percentile_if_stopped <= percentile_if_steady",
        "citations_now <= citations_low <= citations <= citations_high",
        "h_now <= h_index_low <= h_index <= h_index_high",
        "h_index ** 2 <= citations",
        "low <= 0.5 or chance_above_median >= 0.9",
        "high >= 0.5 or chance_above_median <= 0.1",
        "not low < 0.5 < high or 0.1 <= chance_above_median <= 0.9",
    ):
        assert paths.eval(rule).all(), rule
    counts = paths.groupby(["benchmark", "scholar_id"])[["citations", "citations_high", "h_index"]]
    assert (counts.diff().dropna() >= 0).all(axis=None)


def test_the_model_that_erred_less_is_used_and_named(forecast):
    choices = citesql.run_sql("from forecast_choices", db=forecast)
    assert ((choices.model == "markov") == (choices.markov_error < choices.simulation_error)).all()
    assert rows(
        "select bool_and((used.model = 'simulation') = (chosen.model = 'simulation')) "
        "from scholar_outlooks as used "
        "join forecast_choices as chosen using (benchmark, horizon, learned_from)",
        forecast,
    ) == [(True,)]


def test_the_chance_of_any_percentile_at_any_age(forecast):
    who = {"db": forecast, "benchmark": "hire", "scholar": "s231"}
    age = int(citesql.query("scholar_percentiles", **who).age.max()) + 3
    found = [citesql.query("scholar_forecasts", age=age, above=p, **who) for p in (0.07, 0.5, 0.93)]
    assert [row.year.tolist() for row in found] == [[LAST + 3]] * 3
    assert not found[0].is_member[0]
    chances = [row.chance_above[0] for row in found]
    assert chances == sorted(chances, reverse=True) and chances[0] > chances[2]
    assert rows(
        "select chance_above_median from scholar_paths "
        f"where (benchmark, scholar_id, age) = ('hire', 's231', {age})",
        forecast,
    ) == [(chances[1],)]
    assert citesql.query("scholar_forecasts", **who).horizon.tolist() == [1, 4]
    for above in (50, 0.505):
        with pytest.raises(citesql.CitesqlError, match="--above takes"):
            citesql.query("scholar_forecasts", above=above, **who)


def test_totals_alone_give_a_standing_and_no_citations():
    given = tables()
    totals = given.pop("citations").groupby("paper_id").citations.sum()
    given["papers"]["times_cited"] = given["papers"].paper_id.map(totals).fillna(0).astype(int)
    citesql.load(given, last_year=LAST)
    said = str(citesql.forecast(horizons=[3]))
    assert "Citations and the h-index cannot be forecast" in said and "paper_fits" not in said
    found = citesql.run_sql("from scholar_outlooks")
    assert len(found) == 2 * 260 and set(found.model) == {"simulation"}
    assert found.eval("0 <= low <= percentile <= high <= 1 and chance_above_median >= 0").all()
    assert found[["citations", "h_index_high", "future_percentile"]].isna().all(axis=None)
    for study in ("percentile_backtest", "attrition"):
        with pytest.raises(citesql.CitesqlError, match="today's totals"):
            citesql.study(study)


def test_attrition_counts_those_who_stopped(careers):
    found = citesql.study("attrition", horizon=3).iloc[0]
    given = tables()
    years = given["authorships"].merge(given["papers"]).groupby("scholar_id").year.agg(set)
    cut = LAST - 3
    young = [own for own in years if 3 <= cut - min(own) + 1 <= 6]
    assert found.scholars == len(young)
    assert found.stopped == pytest.approx(np.mean([max(own) <= cut for own in young]))
    assert found.on_roster == sum(bool(own & {cut, cut - 1, cut - 2}) for own in young)


def test_a_roster_of_survivors_overstates_the_forecasts_of_a_real_field(acl):
    total, lowest, *_, highest = citesql.study("attrition", db=acl).itertuples()
    assert lowest.stopped_low > total.stopped > highest.stopped_high
    assert lowest.overstated_by > total.overstated_by > 0.1
    assert total.forecast == pytest.approx(total.later_percentile, abs=0.03)


@pytest.fixture(scope="module")
def physicists(shared, tmp_path_factory):
    db = tmp_path_factory.mktemp("physicists") / "physicists.duckdb"
    citesql.load(shared / "data/physicists", db=db)
    return db


def backtest(db, **options):
    scores = citesql.study("percentile_backtest", db=db, cut=CUTS, youngest=3, oldest=20, **options)
    return scores.query("task == 'scholar' and is_total").iloc[0]


def test_a_department_is_forecast_better_than_by_no_change_or_a_straight_line(physicists):
    total = backtest(physicists)
    assert total.not_forecast == 0 and total.rmse <= 0.9 * total.no_change_rmse
    assert 0.7 <= total.coverage <= 0.9
    for name in ("citations", "h_index"):
        assert total[f"{name}_rmse"] < total[f"{name}_line_rmse"]
        assert 0.7 <= total[f"{name}_coverage"] <= 0.9


def test_intervals_from_totals_allow_for_later_citations(acl):
    db = shutil.copy(acl, "acl.duckdb")
    citesql.add_benchmark("totals", paper_score="latest", db=db)
    scores = citesql.study("percentile_backtest", db=db, benchmark="totals", youngest=3, oldest=20)
    total = scores.query("task == 'scholar' and is_total").iloc[0]
    assert total.rmse < total.no_change_rmse and 0.7 <= total.coverage <= 0.9
