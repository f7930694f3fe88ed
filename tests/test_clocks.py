"""Career years that count from a column of the roster, and stand still during leave."""

import random

import brute_force
import pandas as pd
import pytest
from helpers import rows

import citesql

LAST_YEAR = 2015
LEAVE = {
    "s1": "2009",
    "s2": "2006-2007; 2012",
    "s3": "2015",
    "s4": "2014 - 2016",
    "s5": "2003, 2004",
}
ON_LEAVE = {
    "s1": {2009},
    "s2": {2006, 2007, 2012},
    "s3": {2015},
    "s4": {2014, 2015},
    "s5": {2003, 2004},
}


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    draw = random.Random(4)
    works = {f"s{n}": {f"p{n}_{k}" for k in range(draw.randint(2, 7))} for n in range(14)}
    years = {p: draw.randint(2002, LAST_YEAR) for own in works.values() for p in sorted(own)}
    counts = {
        (paper, year): draw.randint(1, 6)
        for paper, first in years.items()
        for year in range(first, LAST_YEAR + 1)
        if draw.random() < 0.6
    }
    hired = {scholar: draw.randint(2000, 2013) for scholar in works if scholar != "s6"}
    hired |= {"s5": 2003, "s7": 2016}
    roster = pd.DataFrame({"scholar_id": list(works)})
    tables = {
        "papers": pd.DataFrame(years.items(), columns=["paper_id", "year"]),
        "authorships": pd.DataFrame(
            [(p, s) for s, own in works.items() for p in own], columns=["paper_id", "scholar_id"]
        ),
        "citations": pd.DataFrame(
            [(*key, n) for key, n in counts.items()], columns=["paper_id", "year", "citations"]
        ),
        "roster": roster.assign(
            hired=roster.scholar_id.map({s: f"{year}-09-01" for s, year in hired.items()}),
            leave_years=roster.scholar_id.map(LEAVE),
            remark="new",
            tenured=roster.index % 3 != 0,
        ),
    }
    db = tmp_path_factory.mktemp("clocks") / "clocks.duckdb"
    citesql.load(tables, db=db, last_year=LAST_YEAR)
    citesql.add_benchmark("hire", scholars="tenured", clock="Hired", db=db)
    return db, brute_force.Corpus(years, counts, works, LAST_YEAR), hired


def expected(corpus, starts):
    members = {scholar for scholar in corpus.works if int(scholar[1:]) % 3}
    ranked = brute_force.paper_percentiles(corpus, set().union(*map(corpus.works.get, members)))
    scores, years = {}, {}
    for scholar, start in starts.items():
        age = 0
        for year in range(start, LAST_YEAR + 1):
            age += year not in ON_LEAVE.get(scholar, ())
            so_far = [paper for paper in corpus.works[scholar] if corpus.years[paper] <= year]
            parts = [
                brute_force.part(corpus, ranked, p, year, brute_force.DEFAULTS) for p in so_far
            ]
            if age:
                scores[scholar, age], years[scholar, age] = round(sum(parts), 9), year
    standings = brute_force.rank(scores, members, {}, brute_force.DEFAULTS)
    return {key: pytest.approx((years[key], scores[key], *standings[key])) for key in scores}


def found(db, benchmark):
    columns = "scholar_id, age, year, p5_score, p5_percentile, peers"
    standings = rows(f"select {columns} from scholar_standings where benchmark = '{benchmark}'", db)
    return {row[:2]: row[2:] for row in standings}


def test_leave_stops_the_clock_in_every_benchmark(world):
    db, corpus, _ = world
    assert found(db, "tenured") == expected(corpus, {s: corpus.start(s) for s in corpus.works})


def test_a_clock_counts_from_its_column_and_keeps_earlier_papers(world):
    db, corpus, hired = world
    assert any(corpus.start(s) < year for s, year in hired.items())
    assert any(corpus.start(s) > year for s, year in hired.items())
    assert found(db, "hire") == expected(corpus, hired)


def test_every_view_keeps_the_same_clock(world):
    db, *_ = world
    assert rows(
        "select count(*), count_if(abs(p5_score - total) > 1e-8) from scholar_standings join ("
        "select benchmark, scholar_id, age, sum(contribution) as total from scholar_papers group by all"
        ") using (benchmark, scholar_id, age) where benchmark = 'hire'",
        db,
    ) == rows(
        "select count(*), 0 from scholar_standings where benchmark = 'hire' and papers > 0", db
    )
    assert rows(
        "select count(*) > 100, bool_and(future.papers = later.papers - earlier.papers) "
        "from scholar_future_percentiles as future "
        "join scholar_percentiles as later using (benchmark, scholar_id, age) "
        "join scholar_percentiles as earlier on (earlier.benchmark, earlier.scholar_id, earlier.age) "
        "= (future.benchmark, future.scholar_id, future.from_age) where future.benchmark = 'hire'",
        db,
    ) == [(True, True)]
    shown = citesql.query("scholar_percentiles", benchmark="hire", db=db)
    assert set(shown.age_counts_from) == {"hired"}
    assert "s4" in set(shown.scholar_id)


def test_a_portable_benchmark_keeps_its_clock(world, tmp_path):
    db = tmp_path / "copy.duckdb"
    db.write_bytes(world[0].read_bytes())
    citesql.export_benchmark("hire", "hire.benchmark", db=db)
    citesql.import_benchmark("hire.benchmark", name="brought", db=db)
    assert found(db, "brought") == found(db, "hire")
    citesql.forecast(db=db, horizons=1)
    assert rows(
        "select count(*) > 0, bool_and(outlook.age = now.age + 1) from scholar_outlooks as outlook "
        "join current_standings as now using (benchmark, scholar_id) where benchmark = 'hire'",
        db,
    ) == [(True, True)]


@pytest.mark.parametrize(
    ("clock", "message"), [("hire", "Did you mean 'hired'"), ("remark", "'new' is not a year")]
)
def test_a_clock_needs_a_column_of_years(world, clock, message):
    with pytest.raises(citesql.CitesqlError, match=message):
        citesql.add_benchmark("bad", clock=clock, db=world[0])


@pytest.mark.parametrize("leave", ["2015-16", "2016-2015", "2", "spring 2015"])
def test_leave_that_cannot_be_read_is_refused(leave):
    with pytest.raises(citesql.CitesqlError, match="for leave_years on line 1"):
        citesql.load(pd.DataFrame({"scholar_id": ["s"], "name": "S", "leave_years": leave}))
