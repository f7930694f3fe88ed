from random import Random

import brute_force
import duckdb
import pandas as pd
import pytest
from comparing import FUTURE_COLUMNS, STANDING_COLUMNS, assert_keyed_rows
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

import citesql
from citesql.ingest.simulation import simulate

LAST_YEAR = 2010


@st.composite
def corpora(draw):
    """Few distinct counts, so that ties and uncited scholars are common."""
    drawn = draw(st.lists(st.integers(2001, LAST_YEAR + 1), min_size=6, max_size=14))
    years = {f"p{number}": year for number, year in enumerate(drawn)} | {"first": 2001}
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
    return {
        " ".join(names): pd.DataFrame(random.sample(data, len(data)), columns=names)
        for names, data in content.items()
    }


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    """Each example's tables replace the last one's, so the benchmarks are added only once."""
    db = tmp_path_factory.mktemp("properties") / "ranked.duckdb"
    first = brute_force.Corpus({"p": 2001}, {("p", LAST_YEAR): 1}, {"s": {"p"}}, LAST_YEAR)
    citesql.load(tables(first, {"s"}, Random(0)), db=db, last_year=LAST_YEAR)
    citesql.add_benchmark("old", papers="year <= 2005", db=db)
    citesql.add_benchmark("both", scholars="tenured", papers="year <= 2005", db=db)
    return db


@settings(max_examples=12, phases=[Phase.generate])
@given(corpora(), st.randoms(use_true_random=False), st.booleans())
def test_every_percentile_equals_brute_force(db, corpus, random, is_rebuilt):
    tenured = set(random.sample(sorted(corpus.works), 3))
    theirs = set().union(*(corpus.works[scholar] for scholar in tenured))
    old = {paper for paper, year in corpus.years.items() if year <= 2005}
    benchmarks = {
        "all": (set(corpus.works), set(corpus.years)),
        "tenured": (tenured, theirs),
        "old": ({scholar for scholar, own in corpus.works.items() if own & old}, old),
    }
    if theirs & old:
        benchmarks["both"] = (tenured, theirs & old)
    citesql.load(tables(corpus, tenured, random), db=db)
    if is_rebuilt:  # The load has built only what its changes reach.
        citesql.refresh(db=db)

    with duckdb.connect(db, read_only=True) as con:
        for name, (scholars, papers) in benchmarks.items():
            ranked = brute_force.paper_percentiles(corpus, papers)
            expected = {
                "paper_id, age, citations, percentile, peers from paper_percentiles": {
                    key: values for key, values in ranked.items() if key[0] in papers
                },
                f"{STANDING_COLUMNS} from scholar_standings": brute_force.scholar_standings(
                    corpus, ranked, scholars
                ),
                f"{FUTURE_COLUMNS} from scholar_future_percentiles": brute_force.future_percentiles(
                    corpus, ranked, scholars
                ),
            }
            for selection, values in expected.items():
                found = con.sql(f"select {selection} where benchmark = '{name}'").fetchall()
                assert_keyed_rows(found, values)


def test_results_are_identical_for_shuffled_rows_on_one_thread_and_two():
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
            views = ("scholar_standings", "citation_percentiles")
            outcomes.append(
                [con.sql(f"from {view} order by all").to_arrow_table() for view in views]
            )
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
