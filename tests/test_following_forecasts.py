"""After a change, stored fits and forecasts equal fresh ones, and only those that it reaches are redone."""

import shutil

import pytest
from careers import load, tables
from forecast_parts import watch_replays
from helpers import results, rows

import citesql
from citesql.build import models
from citesql.db import database
from citesql.forecasting import stored_results

VIEWS = (
    *("citation_prior", "paper_fits", "citation_forecasts", "paper_forecasts", "scholar_paths"),
    *("forecast_margins", "forecast_choices"),
)
# Today it holds every cited paper whatever its field, but earlier it did not.
CITED_OR_IN_A = (
    "field = 'A' or paper_id in (select paper_id from paper_citations where citations > 0)"
)


def forecast_afresh(given, db):
    load(given, db)
    citesql.add_benchmark("cited", papers=CITED_OR_IN_A, db=db)
    citesql.forecast(horizons=[1], db=db)
    return db


@pytest.fixture(scope="module")
def original(tmp_path_factory):
    return forecast_afresh(tables(), tmp_path_factory.mktemp("following") / "careers.duckdb")


def tables_read(name):
    """The stored tables that a model reads, directly or through views."""
    known, found = models.in_build_order(), set()
    for read in known[name].reads:
        found |= {read} if read not in known or known[read].is_stored else tables_read(read)
    return found


def test_results_follow_the_numbers_and_not_the_descriptions():
    followed = {
        name: tables_read(f"cs_results.{name}")
        for name in ("citation_prior", "paper_fits", "citation_forecasts", "forecast_starts")
    }
    for read in followed.values():
        assert "cs_derived.paper_histories" in read
        assert not read & {"cs_derived.scholars_with_columns", "cs_derived.paper_columns"}
    # The last year can move on while every history has stopped.
    assert "cs_derived.calendar" in followed["citation_forecasts"] & followed["forecast_starts"]
    assert "cs_derived.authored" not in followed["paper_fits"] | followed["citation_forecasts"]


def test_an_edited_column_forecasts_again_the_benchmarks_whose_past_it_may_change(
    original, monkeypatch
):
    shutil.copy(original, "citesql.duckdb")
    started = watch_replays(monkeypatch)
    with database.transaction(None) as transaction:
        stored_results.refill(transaction.con, {"v1.papers"})
    assert started == [["cited"]]
    assert results(views=VIEWS) == results(original, VIEWS)


def test_a_benchmark_that_a_change_reaches_in_two_ways_is_replayed_once(original, monkeypatch):
    shutil.copy(original, "citesql.duckdb")
    started = watch_replays(monkeypatch)
    with database.transaction(None) as transaction:
        stored_results.refill(transaction.con, {"v1.papers"}, reranked={"cited"})
    assert started == [["cited"]]


def test_edited_files_give_the_results_of_a_fresh_database(original):
    db = shutil.copy(original, "citesql.duckdb")
    given = tables()
    late = rows("select paper_id from paper_citations where year = 2010 and citations = 0")
    cited = rows("select paper_id from paper_citations where citations > 0")
    papers = given["papers"]
    papers.loc[papers.paper_id.isin(paper for (paper,) in {*late} & {*cited}), "field"] = "A"
    given["scholars"].loc[:20, "tenured"] = True
    for name in ("papers", "scholars"):
        given[name].to_csv(original.with_suffix("") / f"{name}.csv", index=False)
    citesql.load(original.with_suffix(""))
    edited = results(db, VIEWS)
    assert edited == results(forecast_afresh(given, "fresh.duckdb"), VIEWS)
    assert edited["paper_forecasts"] != results(original, VIEWS)["paper_forecasts"]
