"""The ways of counting, why a standing moved, and what the report's opening makes of them."""

import random
import shutil

import pandas as pd
import pytest
from report_text import read

import citesql
from citesql.reports.numbers import ordinal

OPTIONS = {
    "within year": {"within": "year"},
    "uncited zero": {"uncited": "zero"},
    "shared credit": {"counting": "fractional"},
    "per paper": {"aggregate": "mean"},
    "contemporaries": {"scholars_within": "is_recent"},
}


def tables():
    """Sixty members, of whom the later publish more, and outsiders who began in 2013.

    `padded` is `plain` with 30 new uncited papers, and `totals` is `plain` with no yearly counts.
    """
    chance = random.Random(3)

    def career(began, papers):
        years = [began, *(chance.randint(began, min(began + 9, 2020)) for _ in range(papers))]
        return [(year, chance.randint(0, 9), chance.randint(1, 6)) for year in years]

    careers = {f"m{n}": career(1983 + n // 2, 8 + n // 3) for n in range(60)}
    careers["plain"] = careers["totals"] = career(2013, 14)
    careers["padded"] = careers["plain"] + [(2020, 0, 1)] * 30
    careers["star"] = [(2013 + n % 8, 30, 1) for n in range(60)]
    rows = [
        (f"{id_}-{n}", id_, *paper) for id_, own in careers.items() for n, paper in enumerate(own)
    ]
    papers = pd.DataFrame(rows, columns=["paper_id", "scholar_id", "year", "rate", "author_count"])
    listed, is_reduced = papers[["paper_id", "year", "author_count"]], papers.scholar_id == "totals"
    counts = [
        (paper.paper_id, year, paper.rate)
        for paper in papers[~is_reduced].itertuples()
        for year in range(paper.year, 2021)
    ]
    began = papers.groupby("scholar_id", as_index=False).year.min()
    return {
        "papers": listed[~is_reduced],
        "totals": listed.assign(times_cited=papers.rate * (2021 - papers.year))[is_reduced],
        "citations": pd.DataFrame(counts, columns=["paper_id", "year", "citations"]),
        "authorships": papers[["paper_id", "scholar_id"]],
        "scholars": began[["scholar_id"]].assign(
            tenured=began.scholar_id.str.startswith("m"),
            is_recent=began.year >= 2003,
            hire_year=began.year + 2,
            leave_years=began.scholar_id.map({"star": "2016", "m59": "2015"}),
        ),
    }


@pytest.fixture(scope="module")
def db(tmp_path_factory):
    path = tmp_path_factory.mktemp("ways") / "ways.duckdb"
    citesql.load(tables(), db=path, last_year=2020)
    further = {"latest": {"paper_score": "latest"}, "hired": {"clock": "hire_year"}}
    for name, options in (OPTIONS | further).items():
        citesql.add_benchmark(name.replace(" ", "_"), scholars="tenured", db=path, **options)
    path.chmod(0o444)
    return path


def standing(db, scholar, benchmark, age=None):
    found = citesql.query(
        "scholar_percentiles", scholar=scholar, benchmark=benchmark, age=age, db=db
    )
    return found.iloc[-1]


def opening(db, scholar, benchmark="tenured"):
    return read(scholar, benchmark=benchmark, db=db).partition("How much was published")[0]


def test_each_way_equals_a_benchmark_with_that_option(db):
    people = ["padded", "star", "m20"]
    found = citesql.query("ways_of_counting", scholar=people, benchmark="tenured", db=db)
    assert len(found) == 18
    for row in found.itertuples():
        if (row.scholar_id, row.way) != ("m20", "contemporaries"):
            name = "tenured" if row.way == "as defined" else row.way.replace(" ", "_")
            own = standing(db, row.scholar_id, name)
            expected = own[["age", "p5_percentile", "peers", "p5_score"]].tolist()
            assert [row.age, row.percentile, row.peers, row.score] == pytest.approx(expected)


def test_padding_is_shown_up_in_the_opening(db):
    padded, plain = (
        standing(db, scholar, "tenured").p5_percentile for scholar in ("padded", "plain")
    )
    assert padded > plain + 0.1
    without = standing(db, "plain", "uncited_zero").p5_percentile
    text = opening(db, "padded")
    assert f"{ordinal(without)} without credit for 3" in text
    assert "the 6 ways of counting disagree" in text


def test_the_opening_says_when_the_ways_agree_and_names_the_generation(db):
    assert (
        "In career year 7, this record ranks at the 100th percentile of 60 tenured scholars at the "
        "same stage (100th among the nearest generation), and the 6 ways of counting agree."
    ) in opening(db, "star")


def test_totals_are_set_against_histories_by_scoring_both_as_latest(db):
    assert pd.isna(standing(db, "totals", "tenured").p5_percentile)
    found = citesql.query(
        "ways_of_counting", scholar=["totals", "plain"], benchmark="tenured", db=db
    )
    estimated, exact = found[found.way == "as defined"].itertuples()
    assert estimated.percentile == standing(db, "plain", "latest").p5_percentile
    assert (estimated.is_estimated, exact.is_estimated) == (True, False)
    text = read("totals", benchmark="tenured", db=db)
    assert f"As defined (SP5) {ordinal(estimated.percentile)} 60" in text
    for words in ("is estimated to rank", "off by about 2 points", "export a Citation Report"):
        assert words in text


def test_a_clock_and_leave_set_the_first_year(db):
    whose = {"scholar": "star", "benchmark": "hired", "db": db}
    everyone = citesql.query("scholar_peers", **whose).iloc[0]
    assert everyone[["age", "own_start", "first_start", "last_start"]].tolist() == [
        5,
        2015,
        1985,
        2014,
    ]
    starts = citesql.query("stationarity", benchmark="hired", age=3, db=db)
    assert dict(zip(starts.first_year, starts.scholars, strict=True)) == dict.fromkeys(
        range(1985, 2015), 2
    )
    assert (
        "Career year 1 is 2015, from hire_year, and year 5 is 2020; the clock stood still in 2016"
        " for leave"
    ) in opening(db, "star", "hired")
    label = citesql.plot("career", **whose).axes[0].get_xlabel()
    assert label == "Career year, from hire_year (1 is 2015), without leave"


@pytest.mark.parametrize("benchmark", ["tenured", "per_paper", "uncited_zero", "latest", "hired"])
def test_the_move_since_last_year_is_split_in_three(db, benchmark):
    whose = {"scholar": "padded", "benchmark": benchmark, "db": db}
    change = citesql.query("standing_change", **whose).iloc[0]
    before, now = (standing(db, "padded", benchmark, int(change.age) - back) for back in (1, 0))
    peers = citesql.query("scholar_percentiles", benchmark=benchmark, age=now.age, db=db).p5_score
    older = citesql.query("scholar_papers", **whose).query("year < 2020").percentile
    still, with_older = (
        (peers < score).mean()
        for score in (before.p5_score, older.mean() if benchmark == "per_paper" else older.sum())
    )
    assert change.change == pytest.approx(now.p5_percentile - before.p5_percentile)
    assert change.from_peers == pytest.approx(still - before.p5_percentile)
    assert change.from_new_papers == pytest.approx(now.p5_percentile - with_older)
    if benchmark == "latest":
        assert pd.isna(change.from_older_papers) and still == with_older
    else:
        assert change.from_older_papers == pytest.approx(with_older - still)


def test_credit_is_not_shared_without_author_counts(small):
    found = citesql.query("ways_of_counting", scholar="s3", benchmark="tenured").set_index("way")
    assert (found.percentile.isna() == found.reason.notna()).all()
    assert "number of authors" in found.reason["shared credit"]


def test_the_ways_keep_a_benchmarks_other_options(db):
    shutil.copyfile(db, "citesql.duckdb")
    options = {
        "scholars": "tenured",
        "clock": "hire_year",
        "aggregate": "median",
        "hindsight": True,
    }
    citesql.add_benchmark("own", **options)
    citesql.add_benchmark("summed", **options | {"aggregate": "sum"})
    found = citesql.query("ways_of_counting", scholar="m40", benchmark="own", age=4)
    assert (
        found.set_index("way").percentile["summed"]
        == standing(None, "m40", "summed", 4).p5_percentile
    )
