"""Further indicators: their values, their ranks, and how they follow the data."""

import random
import shutil
from pathlib import Path

import brute_force
import networkx
import pandas as pd
import pytest
from brute_indicators import Network, beauty
from helpers import results, rows

import citesql
from citesql import CitesqlError
from citesql.build import models
from citesql.build.scratch import Scratch
from citesql.ranking_options import INDICATORS
from citesql.spark import plan
from citesql.udfs import disruption

OF_PAPERS, OF_SCHOLARS = ("pagerank", "disruption", "sleeping_beauty"), ("g_index", "i10", "q")
VIEWS = ("paper_indicators", "scholar_indicators")
LAST = 2012


def made_network():
    """With uncited papers, papers without references, and references within a year and to the next."""
    rng = random.Random(22)
    years = {f"p{number:03}": 1998 + number // 8 for number in range(128)}
    papers = list(years)
    links = {
        (citing, papers[int(min(number + 10, len(papers)) * rng.random() ** 2)])
        for number, citing in enumerate(papers)
        for _ in range(rng.randrange(8))
    }
    works = {
        f"s{number:02}": set(rng.sample(papers[:110], rng.randint(1, 9))) for number in range(24)
    }
    return Network(years, {(a, b) for a, b in links if a != b}, works, LAST)


NETWORK = made_network()
SENIOR = set(list(NETWORK.works)[:15])
# The clock of some starts before their first paper.
HIRED = {scholar: 1997 + number % 7 for number, scholar in enumerate(NETWORK.works)}
LEAVE = {"s03": 2005, "s20": 2008}
VENUES = {paper: "AB"[number % 2] for number, paper in enumerate(NETWORK.years)}
DEPARTMENTS = {scholar: "xy"[number % 2] for number, scholar in enumerate(NETWORK.works)}


def tables(through=9999):
    kept = [paper for paper, year in NETWORK.years.items() if year <= through]
    return {
        "papers": pd.DataFrame(
            [(paper, NETWORK.years[paper], VENUES[paper]) for paper in kept],
            columns=["paper_id", "year", "venue"],
        ),
        "references": pd.DataFrame(
            sorted(link for link in NETWORK.links if set(link) <= set(kept)),
            columns=["citing_id", "cited_id"],
        ),
        "authorships": pd.DataFrame(
            [(p, who) for who, works in NETWORK.works.items() for p in sorted(works) if p in kept],
            columns=["paper_id", "scholar_id"],
        ),
        "scholars": pd.DataFrame(
            [(s, s in SENIOR, HIRED[s], DEPARTMENTS[s], str(LEAVE.get(s, ""))) for s in HIRED],
            columns=["scholar_id", "senior", "hired", "department", "leave_years"],
        ),
    }


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    """Read it only. One benchmark was there before the indicators, and two came after."""
    path = tmp_path_factory.mktemp("indicators") / "network.duckdb"
    citesql.load(tables(), db=path, last_year=LAST)
    groups = {"within": "venue", "scholars_within": "department"}
    citesql.add_benchmark(
        "senior", scholars="senior", clock="hired", uncited="zero", **groups, db=path
    )
    citesql.add_indicator(*INDICATORS, db=path)
    citesql.add_benchmark("walk", scholars="senior", within="venue", indicator="pagerank", db=path)
    citesql.add_benchmark(
        "late", indicator="sleeping_beauty", paper_score="max", uncited="zero", db=path
    )
    return path


@pytest.fixture
def copy(db):
    return Path(shutil.copy(db, "citesql.duckdb"))


def ranked(db, entity, benchmark, indicator):
    found = rows(
        f"select {entity}_id, age, value, percentile, peers from {entity}_indicators "
        f"where benchmark = '{benchmark}' and indicator = '{indicator}'",
        db,
    )
    assert len(found) == len({row[:2] for row in found})
    return {row[:2]: row[2:] for row in found}


def assert_ranked(found, values, members, groups, rules=brute_force.DEFAULTS):
    ranks = brute_force.rank(values, members, groups, rules)
    assert found.keys() == values.keys() and len(set(values.values())) > 2
    for key, value in values.items():
        assert found[key] == pytest.approx((value, *ranks[key]), abs=2e-9), key


def senior_papers():
    return set().union(*(NETWORK.works[scholar] for scholar in SENIOR))


def ages_of(scholar, start):
    """Age -> the last year that has it."""
    years = range(start, LAST + 1)
    return {year - start + 1 - (start <= LEAVE.get(scholar, 0) <= year): year for year in years}


@pytest.mark.parametrize("indicator", OF_PAPERS)
def test_papers_have_the_values_and_ranks_of_brute_force(db, indicator):
    values = NETWORK.paper_values(indicator)
    assert_ranked(ranked(db, "paper", "all", indicator), values, NETWORK.years, {})
    assert_ranked(ranked(db, "paper", "senior", indicator), values, senior_papers(), VENUES)


@pytest.mark.parametrize("indicator", OF_SCHOLARS)
def test_scholars_have_the_values_and_ranks_of_brute_force(db, indicator):
    first_papers = {scholar: NETWORK.corpus.start(scholar) for scholar in NETWORK.works}
    for benchmark, starts, members, groups, rules in (
        ("all", first_papers, NETWORK.works, {}, brute_force.DEFAULTS),
        ("senior", HIRED, SENIOR, DEPARTMENTS, brute_force.Rules(uncited="zero")),
    ):
        values = {
            (scholar, age): value
            for scholar, start in starts.items()
            for age, year in ages_of(scholar, start).items()
            if age > 0 and (value := NETWORK.scholar_value(indicator, scholar, year)) is not None
        }
        assert_ranked(ranked(db, "scholar", benchmark, indicator), values, members, groups, rules)


def test_the_year_of_awakening_is_that_of_brute_force(db):
    found = rows(
        "select paper_id, year, awakening_year - year + age from paper_indicators "
        "where benchmark = 'all' and indicator = 'sleeping_beauty'",
        db,
    )
    assert {age for *_, age in found} > {None, 1, 2, 3}
    for paper, year, age in found:
        assert age == beauty(NETWORK.yearly_counts(paper, year))[1]


@pytest.mark.parametrize(
    ("benchmark", "indicator", "members", "rules"),
    [
        ("walk", "pagerank", senior_papers(), brute_force.Rules(within=VENUES)),
        ("late", "sleeping_beauty", NETWORK.years, brute_force.Rules(paper_score="max")),
    ],
)
def test_careers_are_scored_from_the_indicator(db, benchmark, indicator, members, rules):
    values = NETWORK.paper_values(indicator)
    ranks = brute_force.rank(values, members, rules.within, rules)
    is_zero = {key: benchmark == "late" and not NETWORK.corpus.totals[key] for key in ranks}
    papers = {key: (None, 0 if is_zero[key] else rank) for key, (rank, _) in ranks.items()}
    own = f"where benchmark = '{benchmark}'"
    scores = rows(f"select scholar_id, year, p5_score from scholar_standings {own}", db)
    parts = rows(
        f"select scholar_id, year, sum(contribution) from scholar_papers {own} group by all", db
    )
    assert len(scores) > 200
    for scholar, year, score in scores + parts:
        written = [paper for paper in NETWORK.works[scholar] if NETWORK.years[paper] <= year]
        assert score == pytest.approx(
            brute_force.score(NETWORK.corpus, papers, written, year, rules)
        )


def test_nothing_after_a_year_affects_its_values_nor_does_the_order_of_rows(copy):
    earlier = {name: table.iloc[::-1] for name, table in tables(through=2008).items()}
    citesql.load(earlier, db="earlier.duckdb", last_year=2008)
    citesql.add_indicator(*INDICATORS, db="earlier.duckdb")
    for view in VIEWS:
        values = f"select * exclude (percentile, peers) from {view} where benchmark = 'all'"
        assert rows(f"{values} order by all", "earlier.duckdb") == rows(
            f"{values} and year <= 2008 order by all"
        )


def test_a_replay_of_an_earlier_year_is_the_ranking_of_that_year(copy):
    standings = "from v1.scholar_standings where benchmark = 'walk' order by all"
    with citesql.connect() as con, Scratch(con, ["walk"]) as scratch:
        replayed = scratch.rank(2008).sql(standings).fetchall()
    citesql.refresh(last_year=2008)
    assert replayed == rows(standings)
    assert rows("select max(year) from paper_indicators") == [(2008,)]


def test_indicators_follow_loads_and_unloads():
    for name, table in tables().items():
        table.to_csv(f"{name}.csv", index=False)
    citesql.load(["papers.csv", "references.csv"], last_year=LAST)
    citesql.add_indicator("pagerank", "i10")
    before = results(views=VIEWS)
    Path("more.csv").write_text("citing_id,cited_id,year\nelsewhere,p100,2011\n")
    citesql.load(["more.csv", "authorships.csv"])
    after = results(views=VIEWS)
    values = [{row[1:3]: row[4] for row in each["paper_indicators"]} for each in (before, after)]
    assert values[0]["p100", 1] == values[1]["p100", 1]
    assert values[0]["p100", 2] + 0.2 < values[1]["p100", 2]
    assert after["scholar_indicators"] and not before["scholar_indicators"]
    summary = citesql.unload("more.csv", "references.csv")
    assert "No pagerank can be computed without references" in repr(summary)
    assert results(views=VIEWS)["paper_indicators"] == []


def test_papers_whose_citations_come_from_counts_are_outside_the_network(copy):
    before = ranked(copy, "paper", "all", "pagerank")
    Path("counted").mkdir()
    Path("counted/papers.csv").write_text("paper_id,year\ncited,2005\nuncited,2005\n")
    Path("counted/citations.csv").write_text(
        "paper_id,year,citations\ncited,2005,1\ncited,2012,9\n"
    )
    citesql.load("counted")
    assert ranked(copy, "paper", "all", "pagerank") == before
    assert ("cited", 8) in ranked(copy, "paper", "all", "sleeping_beauty")


def test_only_what_was_added_is_built(small, cli):
    def built():
        names = rows("select table_schema || '.' || table_name from information_schema.tables")
        known = models.in_build_order()
        return {name[11:] for (name,) in names if name in known and known[name].is_optional}

    types = [rows(f"describe {view}") for view in VIEWS]
    assert built() == set() and not any(results(views=VIEWS).values())
    assert "has i10 for 3 of 3 scholars" in cli("indicator", "add", "i10").stderr
    assert built() == {"i10", "record_citations", "scholar_indicator_ranks"}
    assert citesql.query("scholar_indicators", scholar="s2").value.tolist() == [0, 0, 0, 1, 1, 1, 1]
    citesql.add_benchmark("late", indicator="sleeping_beauty")
    assert [rows(f"describe {view}") for view in VIEWS] == types
    assert citesql.query("paper_indicators", age=4).iloc[0][["paper_id", "value"]].tolist() == [
        "p2",
        1200,
    ]
    assert citesql.list_indicators().query("is_added").indicator.tolist() == [
        "sleeping_beauty",
        "i10",
    ]
    with pytest.raises(CitesqlError, match="'late' scores papers by sleeping_beauty"):
        citesql.drop_indicator("sleeping_beauty")
    citesql.drop_benchmark("late")
    citesql.drop_indicator("sleeping_beauty", "i10")
    assert built() == set() and not any(results(views=VIEWS).values())


@pytest.mark.parametrize(
    ("work", "message"),
    [
        (lambda: citesql.add_indicator("pagerang"), "Did you mean 'pagerank'"),
        (lambda: citesql.add_indicator("i10", "disruption"), "without references"),
        (lambda: citesql.add_benchmark("b", indicator="pagerank"), "without references"),
        (lambda: citesql.add_benchmark("b", indicator="disruption"), "cannot score careers"),
        (
            lambda: citesql.add_benchmark("b", indicator="pagerank", paper_score="latest"),
            "cannot go",
        ),
        (lambda: citesql.drop_indicator("q"), "was not added"),
        (lambda: citesql.query("paper_indicators", indicator="pagerank"), "was not added"),
        (lambda: citesql.query("scholar_indicators", indicator="g"), "was not added"),
        (lambda: citesql.study("indicators"), "citesql indicator add"),
        (lambda: plan.read(plan.new_mirror(), None, {"b": {"indicator": "pagerank"}}), "Spark"),
    ],
)
def test_what_cannot_be_done_is_refused(small, work, message):
    with pytest.raises(CitesqlError, match=message):
        work()
    assert not citesql.list_indicators().is_added.any()


def test_other_databases_and_invented_papers_are_not_ranked_by_an_indicator(copy):
    with pytest.raises(CitesqlError, match="scores papers by pagerank"):
        citesql.export_benchmark("walk", "walk.benchmark")
    with pytest.raises(CitesqlError, match="Invented papers have no pagerank"):
        citesql.study("artificial_scholars", benchmark="walk", years=5)
    with citesql.connect() as con:
        unset = dict.fromkeys(plan.SETTINGS)
        assert list(plan.read(plan.new_mirror(), con, None, **unset)) == ["senior"]
    citesql.export_benchmark("all", "theirs.benchmark")
    citesql.import_benchmark("theirs.benchmark")
    for view in VIEWS:
        assert rows(f"from {view} where benchmark = 'theirs'") == []


def test_a_report_and_a_forecast_use_the_indicator_s_standing(copy):
    citesql.report("s03", benchmark="walk", output="page.html")
    page = Path("page.html").read_text("utf-8")
    assert "percentile by pagerank" in page and "percentile by citations" not in page
    for name in ("senior", "late"):
        citesql.drop_benchmark(name)
    citesql.forecast(horizons=1)
    own = "where benchmark = 'walk'"
    starts = (
        f"select subject_id, level from cs_results.forecast_starts {own} and indicator = 'scholar'"
    )
    standings = f"select scholar_id, p5_percentile from current_standings {own}"
    assert dict(rows(starts)) == dict(rows(standings)) != {}


def test_the_study_correlates_the_percentiles_of_the_views(db):
    found = citesql.study("indicators", db=db, from_age=3, age=8, min_citations=2)
    found = found.set_index(["ranks", "indicator", "other", "from_age", "age"])
    counts = NETWORK.corpus.totals
    usual = brute_force.paper_percentiles(NETWORK.corpus, NETWORK.years)
    walk = ranked(db, "paper", "all", "pagerank")
    cited = [paper for paper in NETWORK.years if counts.get((paper, 3), 0) >= 2]
    for key, pairs in (
        (("citations", "pagerank", 3, 3), [(usual[p, 3][1], walk[p, 3][1]) for p in cited]),
        (
            ("pagerank", "pagerank", 3, 8),
            [(walk[p, 3][1], walk[p, 8][1]) for p in cited if (p, 8) in walk],
        ),
    ):
        row, both = found.loc["papers", *key], pd.DataFrame(pairs)
        assert [row.cases, row.correlation, row.mean_distance] == pytest.approx(
            [len(both), both[0].corr(both[1]), (both[0] - both[1]).abs().mean()]
        )


def test_a_second_act_is_shown_with_its_coefficient():
    counts = [20, 40, 30, 15, 8, 3, 1, 0, 0, 1, 0, 30, 60, 90, 80]
    years = range(2000, 2015)
    citations = pd.DataFrame({"paper_id": "revived", "year": years, "citations": counts})
    faded = citations.assign(paper_id="faded", citations=counts[:11] + [0] * 4)
    papers = pd.DataFrame({"paper_id": ["revived", "faded"], "year": 2000})
    citesql.load({"papers": papers, "citations": pd.concat([citations, faded])}, last_year=2014)
    citesql.fit()
    fits = citesql.query("paper_fits").set_index("paper_id")
    shown = fits.loc["revived", ["status", "sleeping_beauty", "awakening_year"]]
    assert shown.tolist() == ["second act", pytest.approx(beauty(counts)[0]), 2010]
    assert pd.isna(fits.sleeping_beauty["faded"])


@pytest.mark.parametrize(("hubs", "pairs"), [(1, 50), (3, 10**6)])
def test_disruption_is_the_same_however_the_work_is_divided(db, monkeypatch, hubs, pairs):
    monkeypatch.setattr(disruption, "HUBS", hubs)
    monkeypatch.setattr(disruption, "PAIRS_AT_ONCE", pairs)
    again = citesql.run_sql(citesql.model_sql("disruption", db=db) + " order by all", db=db)
    assert list(map(tuple, again.to_numpy())) == rows("from cs_derived.disruption order by all", db)


def test_on_a_real_corpus_pagerank_is_networkx_s_and_the_others_are_brute_force_s(acl, shared):
    shutil.copy(acl, "citesql.duckdb")
    citesql.add_indicator(*OF_PAPERS)
    years = dict(rows("select paper_id, year from papers"))
    listed = pd.read_csv(shared / "data/acl/references.csv")
    links = {(a, b) for a, b in zip(listed.citing_id, listed.cited_id, strict=True) if a != b}
    network = Network(years, links, {}, 2010)

    def stored(indicator, year):
        table = f"cs_derived.{indicator} as stored join cs_derived.kept_papers using (paper_key)"
        return dict(rows(f"select paper_id, value from {table} where stored.year = {year}"))

    for year in (1995, 2010):
        graph = networkx.DiGraph(links).subgraph(paper for paper in years if years[paper] <= year)
        graph = networkx.DiGraph(graph)
        graph.add_nodes_from(paper for paper in years if years[paper] <= year)
        theirs = networkx.pagerank(graph, alpha=0.5, tol=1e-16, max_iter=200)
        scaled = {paper: value * len(graph) for paper, value in theirs.items()}
        assert stored("pagerank", year) == pytest.approx(scaled, abs=1e-8)
    papers = [paper for paper in years if years[paper] <= 2004]
    indices = {paper: network.disruption(paper, 2004) for paper in papers}
    known = {paper: value for paper, value in indices.items() if value is not None}
    assert stored("disruption", 2004) == pytest.approx(known, abs=1e-9)
    coefficients = {paper: beauty(network.yearly_counts(paper, 2004))[0] for paper in papers}
    assert stored("sleeping_beauty", 2004) == pytest.approx(coefficients, abs=1e-9)
