import shutil

import pandas as pd
import pytest
from comparing import assert_matches
from helpers import rows

import citesql


def test_acl_papers(acl, shared):
    expected = pd.read_parquet(shared / "expected/acl_paper_percentiles.parquet")
    assert_matches(
        citesql.run_sql("from paper_percentiles", db=acl),
        expected,
        ["benchmark", "paper_id", "age"],
    )


@pytest.mark.parametrize(
    ("view", "subset"),
    [
        ("scholar_standings", "age > 0"),
        ("scholar_percentiles", "is_member"),
        ("current_standings", "year == 2010"),
    ],
)
def test_acl_scholars(acl, shared, view, subset):
    expected = pd.read_parquet(shared / "expected/acl_scholar_percentiles.parquet").query(subset)
    if view == "scholar_percentiles":
        expected = expected.drop(columns="is_member")
    assert_matches(
        citesql.run_sql(f"from {view}", db=acl), expected, ["benchmark", "scholar_id", "age"]
    )


def test_acl_outsider_by_named_query(acl, shared):
    expected = pd.read_parquet(shared / "expected/acl_scholar_percentiles.parquet")
    expected = expected.query("benchmark == 'prolific' and scholar_id == 'a00165'")
    assert not expected.is_member.any()
    ours = citesql.query("scholar_percentiles", benchmark="prolific", scholar="a00165", db=acl)
    assert_matches(ours, expected, ["benchmark", "scholar_id", "age"])


@pytest.fixture(scope="module")
def published_layout(shared, tmp_path_factory):
    db = tmp_path_factory.mktemp("published") / "published.duckdb"
    citesql.load(shared / "data/published_layout", db=db, last_year=2016)
    return db


def test_published_layout_equals_the_authors_code(shared, published_layout):
    shutil.copy(published_layout, "citesql.duckdb")
    papers = pd.read_parquet(shared / "expected/published_code_papers.parquet")
    ours = citesql.run_sql("from paper_percentiles")
    assert len(ours) == len(papers)
    assert_matches(
        ours.query("citations > 0"), papers.query("citations > 0"), ["benchmark", "paper_id", "age"]
    )
    scholars = pd.read_parquet(shared / "expected/published_code_scholars.parquet")
    ours = citesql.run_sql("from scholar_percentiles where benchmark = 'all' and year <= 2012")
    assert_matches(ours, scholars.drop(columns="p5_score_in_hindsight"), ["scholar_id", "age"])


def test_uncited_zero_in_hindsight_is_the_authors_code(shared, published_layout):
    shutil.copy(published_layout, "citesql.duckdb")
    for name, condition in (("all", None), ("tenured", "tenured"), ("biology", "biology")):
        citesql.add_benchmark(f"r_{name}", scholars=condition, uncited="zero", hindsight=True)
    assert_matches(
        citesql.run_sql(
            "select * replace (benchmark[3:] as benchmark) from paper_percentiles "
            "where benchmark like 'r_%'"
        ),
        pd.read_parquet(shared / "expected/published_code_papers.parquet"),
        ["benchmark", "paper_id", "age"],
    )
    assert_matches(
        citesql.run_sql(
            "select *, p5_score as p5_score_in_hindsight from scholar_percentiles "
            "where benchmark = 'r_all' and p5_score is not null"
        ),
        pd.read_parquet(shared / "expected/published_code_scholars.parquet"),
        ["scholar_id", "age"],
    )


@pytest.mark.parametrize(
    ("corpus", "last_year", "papers", "scholars"),
    [
        ("acl", 2010, 18_041, 13_939),
        ("vis", 2022, 3_733, 6_918),
        ("physicists", 2018, 12_777, 56),
        ("scotus", 2001, 30_288, 0),
    ],
)
def test_last_year_is_found_and_every_year_is_known(shared, corpus, last_year, papers, scholars):
    summary = citesql.load(shared / "data" / corpus, all_types=True)
    assert (summary.last_year, summary.papers, summary.scholars) == (last_year, papers, scholars)
    assert rows("select count(*) from data_problems where kind like '%unknown years'") == [(0,)]
    if corpus == "physicists":  # A roster, without its co-authors.
        with pytest.raises(citesql.CitesqlError, match="number of authors is unknown for 12,"):
            citesql.add_benchmark("b", counting="fractional")
