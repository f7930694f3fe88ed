"""Benchmark options against brute force on acl, and against the authors' code."""

import itertools
import os
import shutil
from collections import Counter

import brute_force
import numpy as np
import pandas as pd
import pytest
from helpers import rows
from test_real_corpora import assert_matches

import citesql
from citesql.build.scratch import Scratch

DEFAULTS = {
    "within": None,
    "scholars_within": None,
    "counting": "full",
    "uncited": "tied",
    "hindsight": False,
    "paper_score": "p5",
    "aggregate": "sum",
}
OTHERS = {
    "within": ["venue,decade"],
    "scholars_within": ["start_decade"],
    "counting": ["fractional"],
    "uncited": ["zero"],
    "hindsight": [True],
    "paper_score": ["p10", "mean", "median", "max"],
    "aggregate": ["mean", "median"],
}
SINGLES = [(name, value) for name, values in OTHERS.items() for value in values]
PAIRS = [pair for pair in itertools.combinations(SINGLES, 2) if pair[0][0] != pair[1][0]]


def covering_every_pair():
    """Few sets of options, in which any two choices meet, defaults included."""
    choices = ([(name, value) for value in (DEFAULTS[name], *OTHERS[name])] for name in DEFAULTS)
    pairs_of = {case: set(itertools.combinations(case, 2)) for case in itertools.product(*choices)}
    unmet = set().union(*pairs_of.values())
    while unmet:
        case = max(pairs_of, key=lambda case: len(pairs_of[case] & unmet))
        unmet -= pairs_of[case]
        yield {name: value for name, value in case if value != DEFAULTS[name]}


CASES = list(covering_every_pair())
MEMBERS = "prolific and scholar_id < 'a02500'"
if os.environ.get("CITESQL_EVERY_PAIR"):  # This takes minutes.
    MEMBERS = "prolific"
    CASES += [dict([single]) for single in SINGLES] + [dict(pair) for pair in PAIRS]


@pytest.fixture(scope="module")
def tables(shared):
    return {
        path.stem: pd.read_csv(path, keep_default_na=False)
        for path in (shared / "data/acl").glob("*.csv")
    }


@pytest.fixture(scope="module")
def members(tables):
    return set(tables["scholars"].query(MEMBERS).scholar_id)


def read_corpus(tables, scholars, links):
    years = dict(zip(tables["papers"].paper_id, tables["papers"].year.tolist(), strict=True))
    authorships = tables["authorships"].drop_duplicates()
    works = authorships[authorships.scholar_id.isin(scholars)].groupby("scholar_id").paper_id
    return brute_force.Corpus(
        years,
        Counter((cited, years[citing]) for citing, cited in links),
        {scholar: set(papers) for scholar, papers in works},
        2010,
        Counter(authorships.paper_id),
    )


@pytest.fixture(scope="module")
def links(tables):
    return {(a, b) for a, b in tables["references"].itertuples(index=False) if a != b}


@pytest.fixture(scope="module")
def corpus(tables, members, links):
    """Every paper; the members, and every two hundredth scholar as an outsider."""
    return read_corpus(tables, members | set(tables["scholars"].scholar_id[::200]), links)


def assert_same(con, sql, key_length, expected, tolerance=1.1e-9):
    found = {row[:key_length]: row[key_length:] for row in con.sql(sql).fetchall()}
    assert found.keys() == expected.keys()
    ours = np.array([found[key] for key in expected], dtype=float)
    np.testing.assert_allclose(ours, np.array(list(expected.values()), float), 0, tolerance)


@pytest.fixture(scope="module")
def paper_ranks():
    """Only two of the options bear on papers, so each pair of those is worked out once."""
    return {}


@pytest.mark.parametrize("options", CASES, ids=lambda case: "-".join(map(str, case.values())))
def test_options_equal_brute_force(acl, tables, corpus, members, paper_ranks, options):
    venues = zip(tables["papers"].paper_id, tables["papers"].venue, strict=True)
    groups = {
        "within": {paper: (venue, corpus.years[paper] // 10) for paper, venue in venues},
        "scholars_within": {scholar: corpus.start(scholar) // 10 for scholar in corpus.works},
    }
    rules = brute_force.Rules(**{name: groups.get(name, value) for name, value in options.items()})
    theirs = set().union(*(corpus.works[scholar] for scholar in members))
    checked = f"benchmark = 'b' and scholar_id in {tuple(corpus.works)}"
    with citesql.connect(acl) as source, Scratch(source, benchmarks=[]) as scratch:
        scratch.add_benchmark("b", scholars=MEMBERS, **options)
        con = scratch.rank()
        on_papers = (options.get("within"), rules.uncited)
        if on_papers not in paper_ranks:
            paper_ranks[on_papers] = brute_force.paper_percentiles(corpus, theirs, rules)
            assert_same(
                con,
                "select paper_id, age, citations, percentile, peers from paper_standings "
                "where benchmark = 'b'",
                2,
                paper_ranks[on_papers],
            )
        ranked = paper_ranks[on_papers]
        assert_same(
            con,
            "select scholar_id, age, papers, citations, h_index, p5_score, citations_percentile, "
            f"h_index_percentile, p5_percentile, peers from scholar_standings where {checked}",
            2,
            brute_force.scholar_standings(corpus, ranked, members, rules),
        )
        assert_same(
            con,
            "select scholar_id, from_age, age, p5_score, p5_percentile, peers "
            "from scholar_future_percentiles where benchmark = 'b' and from_age = 5",
            3,
            brute_force.future_percentiles(corpus, ranked, members, rules, from_ages=[5]),
        )


def test_self_citations_are_left_out_as_by_brute_force(acl, tables, links):
    authors = tables["authorships"].groupby("paper_id").scholar_id.agg(set).to_dict()
    others = {(a, b) for a, b in links if not authors.get(a, set()) & authors.get(b, set())}
    assert 0.7 < len(others) / len(links) < 0.9
    shutil.copy(acl, "citesql.duckdb")
    citesql.set_self_citations("exclude")
    found = rows("select paper_id, age, citations from paper_citations")
    assert {row[:2]: row[2] for row in found} == read_corpus(tables, [], others).totals


@pytest.mark.parametrize("view", ["paper", "scholar"])
def test_top_shares_are_exactly_that_share_of_the_benchmark(acl, view):
    means = rows(
        f"select avg(top_1_share), avg(top_10_share), avg(citation_ratio) from {view}_percentiles "
        "where age <= 30 group by benchmark, age",
        acl,
    )
    np.testing.assert_allclose(means, [(0.01, 0.1, 1)] * 60, rtol=0, atol=1e-11)


def test_uncited_zero_in_hindsight_is_the_authors_code(shared):
    citesql.load(shared / "data/published_layout", last_year=2016)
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


def test_fractional_counting_is_refused_for_a_roster_without_co_authors(shared):
    citesql.load(shared / "data/physicists", all_types=True)
    with pytest.raises(citesql.CitesqlError, match="number of authors is unknown for 12,"):
        citesql.add_benchmark("b", counting="fractional")
