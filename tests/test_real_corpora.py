import numpy as np
import pandas as pd
import pytest
from helpers import rows

import citesql


def assert_matches(ours, expected, keys):
    assert len(ours) == len(expected) > 0
    both = expected.merge(ours, on=keys, suffixes=("", "_ours"), validate="one_to_one")
    assert len(both) == len(expected)
    for column in expected.columns.difference(keys):
        np.testing.assert_allclose(
            both[f"{column}_ours"].astype(float),
            both[column].astype(float),
            rtol=0,
            atol=1e-9,
            err_msg=column,
        )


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


def test_published_layout_equals_the_authors_code(shared):
    citesql.load(shared / "data/published_layout", last_year=2016)
    papers = pd.read_parquet(shared / "expected/published_code_papers.parquet")
    ours = citesql.run_sql("from paper_percentiles")
    assert len(ours) == len(papers)
    assert_matches(
        ours.query("citations > 0"), papers.query("citations > 0"), ["benchmark", "paper_id", "age"]
    )
    scholars = pd.read_parquet(shared / "expected/published_code_scholars.parquet")
    ours = citesql.run_sql("from scholar_percentiles where benchmark = 'all' and year <= 2012")
    assert_matches(ours, scholars.drop(columns="p5_score_in_hindsight"), ["scholar_id", "age"])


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
