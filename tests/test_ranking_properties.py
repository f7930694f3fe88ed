import tempfile
from pathlib import Path

import brute_force
import duckdb
import pandas as pd
import pytest
from helpers import results, rows
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import citesql

LAST_YEAR = 2010


@st.composite
def corpora(draw):
    """Few distinct counts, so that ties and uncited scholars are common."""
    years = dict(
        enumerate(draw(st.lists(st.integers(2001, LAST_YEAR + 1), min_size=6, max_size=14)))
    )
    years = {f"p{number}": year for number, year in years.items()} | {"first": 2001}
    papers = st.sampled_from(sorted(years))
    counts = draw(
        st.dictionaries(
            st.tuples(papers, st.integers(2000, LAST_YEAR + 1)), st.integers(0, 3), min_size=10
        )
    )
    counts["first", LAST_YEAR] = 1
    works = draw(st.lists(st.sets(papers, min_size=1, max_size=5), min_size=4, max_size=7))
    return brute_force.Corpus(
        years, counts, {f"s{n}": own for n, own in enumerate(works)}, LAST_YEAR
    )


def tables(corpus, tenured, random):
    content = {
        ("paper_id", "year"): list(corpus.years.items()),
        ("scholar_id", "tenured"): [(scholar, scholar in tenured) for scholar in corpus.works],
        ("scholar_id", "paper_id"): [
            (s, paper) for s, own in corpus.works.items() for paper in sorted(own)
        ],
        ("paper_id", "year", "citations"): [(*key, count) for key, count in corpus.counts.items()],
    }
    return [
        pd.DataFrame(random.sample(data, len(data)), columns=names)
        for names, data in content.items()
    ]


def assert_same(db, sql, key_length, expected):
    found = {row[:key_length]: row[key_length:] for row in rows(sql, db)}
    assert found.keys() == expected.keys()
    for key, values in expected.items():
        assert found[key] == pytest.approx(values, abs=1.1e-9), key


@settings(max_examples=12, phases=[Phase.generate])
@given(corpora(), st.randoms(use_true_random=False))
def test_every_percentile_equals_brute_force(corpus, random):
    tenured = set(random.sample(sorted(corpus.works), 3))
    theirs = set().union(*(corpus.works[scholar] for scholar in tenured))
    old = {paper for paper, year in corpus.years.items() if year <= 2005}
    benchmarks = {
        "all": (set(corpus.works), set(corpus.years)),
        "tenured": (tenured, theirs),
        "old": ({scholar for scholar, own in corpus.works.items() if own & old}, old),
    }
    with tempfile.TemporaryDirectory() as folder:
        db = Path(folder, "ranked.duckdb")
        citesql.load(tables(corpus, tenured, random), db=db, last_year=LAST_YEAR)
        citesql.add_benchmark("old", papers="year <= 2005", db=db)
        if theirs & old:
            citesql.add_benchmark("both", scholars="tenured", papers="year <= 2005", db=db)
            benchmarks["both"] = (tenured, theirs & old)

        for name, (scholars, papers) in benchmarks.items():
            chosen = f"where benchmark = '{name}'"
            ranked = brute_force.paper_percentiles(corpus, papers)
            assert_same(
                db,
                f"select paper_id, age, citations, percentile, peers from paper_percentiles {chosen}",
                2,
                {key: values for key, values in ranked.items() if key[0] in papers},
            )
            assert_same(
                db,
                "select scholar_id, age, papers, citations, h_index, p5_score, citations_percentile, "
                f"h_index_percentile, p5_percentile, peers from scholar_standings {chosen}",
                2,
                brute_force.scholar_standings(corpus, ranked, scholars),
            )
            assert_same(
                db,
                "select scholar_id, from_age, age, p5_score, p5_percentile, peers "
                f"from scholar_future_percentiles {chosen}",
                3,
                brute_force.future_percentiles(corpus, ranked, scholars),
            )


def test_results_are_identical_for_shuffled_rows_on_one_thread_and_two():
    from citesql.ingest.simulation import simulate

    # Enough rows for DuckDB to split the work between threads.
    corpus = {name: table.to_pandas() for name, table in simulate(3500, seed=5).items()}
    outcomes = []
    for threads in (1, 2):
        db = f"threads_{threads}.duckdb"
        citesql.migrate(db=db)
        with duckdb.connect(db) as con:
            con.execute(f"set threads = {threads}")
            shuffled = {
                name: table.sample(frac=1, random_state=threads) for name, table in corpus.items()
            }
            citesql.load(shuffled, db=db, last_year=2024)
        outcomes.append(results(db, ["scholar_standings", "citation_percentiles"]))
    assert len(corpus["papers"]) > 122_880
    assert outcomes[0] == outcomes[1]


@given(st.lists(st.lists(st.integers(0, 30) | st.integers(0, 10**12), max_size=25), min_size=1))
@settings(max_examples=30)
def test_indices_equal_brute_force(lists):
    found = citesql.connect(":memory:").execute(
        "select h_index(counts), g_index(counts) from unnest($1::bigint[][]) as lists (counts)",
        [lists],
    )
    assert found.fetchall() == [(brute_force.h_index(x), brute_force.g_index(x)) for x in lists]


def test_indices_of_unknown_counts_are_unknown():
    con = citesql.register(citesql.register(duckdb.connect()))
    found = con.sql("select h_index(null), h_index([3, null]), g_index([9, null]), h_index([])")
    assert found.fetchall() == [(None, None, None, 0)]
