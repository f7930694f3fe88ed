"""Benchmark options against brute force on acl."""

import itertools
import os
import shutil
from collections import Counter

import brute_force
import numpy as np
import pandas as pd
import pytest
from comparing import FUTURE_COLUMNS, STANDING_COLUMNS, assert_keyed_rows
from helpers import rows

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
            found = con.sql(
                "select paper_id, age, citations, percentile, peers from paper_standings "
                "where benchmark = 'b'"
            )
            assert_keyed_rows(found.fetchall(), paper_ranks[on_papers])
        ranked = paper_ranks[on_papers]
        standings = con.sql(f"select {STANDING_COLUMNS} from scholar_standings where {checked}")
        assert_keyed_rows(
            standings.fetchall(), brute_force.scholar_standings(corpus, ranked, members, rules)
        )
        future = con.sql(
            f"select {FUTURE_COLUMNS} from scholar_future_percentiles "
            "where benchmark = 'b' and from_age = 5"
        )
        assert_keyed_rows(
            future.fetchall(),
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
