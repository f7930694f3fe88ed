"""Standings from totals alone: the paper score `latest`, and when a benchmark turns to it."""

import logging

import brute_force
import duckdb
import pandas as pd
import pytest
from helpers import rows

import citesql
from citesql.ingest.simulation import LAST_YEAR, simulate

STANDINGS = "select scholar_id, age, p5_score, p5_percentile, peers from scholar_standings"


@pytest.fixture(scope="module")
def tables():
    return {name: table.to_pandas() for name, table in simulate(20, seed=3).items()}


def with_totals(tables, papers=None):
    """These papers, or all, with their totals in place of their yearly counts."""
    listed, counts = tables["papers"], tables["citations"]
    is_reduced = listed.paper_id.isin(listed.paper_id if papers is None else papers)
    totals = listed.paper_id.map(counts.groupby("paper_id").citations.sum()).fillna(0)
    reduced = {
        "totals": listed.assign(times_cited=totals)[is_reduced],
        "papers": listed[~is_reduced],
        "citations": counts[counts.paper_id.isin(listed.paper_id[~is_reduced])],
    }
    return {name: table for name, table in (tables | reduced).items() if len(table)}


def test_latest_equals_brute_force_with_outsiders_from_histories_or_totals(tables):
    last_year = LAST_YEAR - 1
    papers = tables["papers"][tables["papers"].year <= last_year]
    years = dict(zip(papers.paper_id, papers.year, strict=True))
    authors = tables["authorships"][tables["authorships"].paper_id.isin(years)]
    works = authors.groupby("scholar_id").paper_id.apply(set).to_dict()
    members = set(tables["scholars"].query("tenured").scholar_id) & works.keys()
    inside = set().union(*map(works.get, members))

    def expected(counts):
        cited = counts.groupby("paper_id").citations.sum()
        totals = {(paper,): cited.get(paper, 0) for paper in years}
        ranked = brute_force.rank(totals, inside, years, brute_force.DEFAULTS)
        scores = {}
        for scholar, own in works.items():
            start = min(map(years.get, own))
            for year in range(start, last_year + 1):
                parts = [ranked[paper,][0] for paper in own if years[paper] <= year]
                scores[scholar, year - start + 1] = None if None in parts else round(sum(parts), 9)
        standings = brute_force.rank(scores, members, {}, brute_force.DEFAULTS)
        return {key: pytest.approx((scores[key], *standings[key])) for key in scores}

    def found(benchmark, db):
        return {r[:2]: r[2:] for r in rows(f"{STANDINGS} where benchmark = '{benchmark}'", db)}

    citesql.load(tables, db="whole.duckdb", last_year=last_year)
    citesql.add_benchmark("b", scholars="tenured", paper_score="latest", db="whole.duckdb")
    assert found("b", "whole.duckdb") == expected(tables["citations"].query("year <= @last_year"))
    # Beside totals, histories too are taken on the day of export, with the partial year.
    for name, reduced in (("none", None), ("half", tables["papers"].paper_id[::2])):
        summary = citesql.load(with_totals(tables, reduced), db=f"{name}.duckdb")
        assert summary.last_year == last_year
        assert "estimated from each paper's total" in str(summary)
        assert found("tenured", f"{name}.duckdb") == expected(tables["citations"])


def test_what_totals_cannot_give_stays_unknown(tables):
    summary = citesql.load(with_totals(tables))
    assert f"assumed to be from {LAST_YEAR}" in str(summary)
    assert rows("from paper_citations") == []
    known = "select distinct is_current, citations is null, h_index is null, citations_percentile"
    assert set(rows(f"{known} from scholar_standings")) == {
        (True, False, False, None),
        (False, True, True, None),
    }
    own = [
        n
        for (n,) in rows(
            "select stated_citations from papers join authorships using (paper_id) "
            f"where scholar_id = 'sim-s01' and year < {LAST_YEAR}"
        )
    ]
    assert rows(
        "select citations, h_index from current_standings where scholar_id = 'sim-s01' and benchmark = 'all'"
    ) == [(sum(own), brute_force.h_index(own))]
    with pytest.raises(citesql.CitesqlError, match=r"needs yearly counts.*Citation Report"):
        citesql.fit()


def test_a_benchmark_turns_to_totals_and_back_unless_its_score_was_stated(tables, caplog):
    caplog.set_level(logging.WARNING)
    citesql.load(tables, last_year=LAST_YEAR - 1)
    citesql.add_benchmark("exact", paper_score="p5")
    scores = (
        "select paper_score from benchmarks where benchmark in ('all', 'exact') order by benchmark"
    )

    def add(name, scholars):
        papers = pd.DataFrame(
            {"paper_id": [f"{name}{n}" for n in range(scholars)], "year": 2015, "title": "T"}
        )
        papers = papers.assign(scholar_id=papers.paper_id, times_cited=9)
        citesql.load({name: papers, f"{name} roster": papers[["scholar_id"]].assign(name="N")})

    add("one", 1)
    assert rows(scores) == [("p5",), ("p5",)]
    add("more", 3)
    assert rows(scores) == [("latest",), ("p5",)]
    assert "all changes its paper score from p5 to latest" in caplog.text
    citesql.unload("more")
    assert rows(scores) == [("p5",), ("p5",)]
    assert "from latest to p5" in caplog.text


@pytest.fixture(scope="module")
def physicists(shared, tmp_path_factory):
    """Their tables, and a database with their exact standings."""
    read = {
        name: pd.read_csv(shared / f"data/physicists/{name}.csv", dtype={"scholar_id": str})
        for name in ("papers", "authorships", "citations")
    }
    exact = tmp_path_factory.mktemp("physicists") / "exact.duckdb"
    citesql.load(read, db=exact)
    citesql.add_benchmark("exact", within="year", db=exact)
    return read, exact


@pytest.mark.parametrize("source", ["totals", "from 2015", "half"])
def test_the_physicists_estimates_are_near_their_exact_standings(physicists, source):
    read, exact = physicists
    people = sorted(set(read["authorships"].scholar_id))[::2]
    theirs = read["authorships"].query("scholar_id in @people").paper_id
    given = with_totals(read, theirs if source == "half" else None)
    if source == "from 2015":
        counts = read["citations"].query("year <= 2019")
        column = counts.year.astype(str).where(counts.year >= 2015, "<2015")
        wide = counts.pivot_table("citations", "paper_id", column.rename("column"), "sum")
        given["totals"] = read["papers"].merge(wide, on="paper_id", how="left")
    assert citesql.load(given, db="estimate.duckdb").last_year == 2018
    with duckdb.connect() as con:
        con.execute(f"attach '{exact}' (read_only); attach 'estimate.duckdb' (read_only)")
        gaps = con.sql(
            "select scholar_id, ours.p5_percentile - theirs.p5_percentile as gap, theirs.peers "
            "from estimate.v1.current_standings as ours join exact.v1.current_standings as theirs "
            "using (scholar_id) where theirs.benchmark = 'exact'"
        ).df()
    assert (len(gaps), gaps.gap.isna().sum()) == (56, 0)
    gaps = gaps.query("peers >= 20")
    assert gaps.gap.abs().mean() <= 0.03
    assert gaps.groupby(gaps.scholar_id.isin(people)).gap.mean().abs().max() <= 0.03


def test_the_study_measures_the_error_of_the_estimate(tables):
    citesql.load(tables, last_year=LAST_YEAR)
    citesql.add_benchmark("estimate", paper_score="latest")
    citesql.add_benchmark("exact", within="year")
    [(standings, distance)] = rows(
        "select count(*), avg(abs(a.p5_percentile - b.p5_percentile)) from current_standings as a "
        "join current_standings as b using (scholar_id) "
        "where a.benchmark = 'estimate' and b.benchmark = 'exact' and b.peers >= 5"
    )
    first = citesql.study("totals_only", peers=5).iloc[0]
    assert (first.compared_with, first.career_years) == ("within year", "current")
    assert (first.standings, first.mean_distance) == (standings, pytest.approx(distance, abs=1e-6))
