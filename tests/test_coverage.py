"""Which year is the last, and which years are unknown."""

import datetime

import pytest
from helpers import history, load, problems, rows, write_tables
from made_tables import counts, papers

import citesql


@pytest.mark.parametrize(
    ("yearly", "last_year"),
    [
        ({2001: 1000, 2002: 100}, 2001),
        ({2001: 1000, 2002: 99}, 2000),
        ({2001: 1000, 2002: 1000, 2009: 1}, 2001),
        ({2001: 1000, 2002: 1000, 2003: 7, 2004: 1}, 2001),
        ({2001: 2, 2003: 2}, 2002),
    ],
)
def test_the_partial_year_is_not_ranked(yearly, last_year):
    summary = load({"p.csv": papers({"a": 2000}), "c.csv": counts({"a": yearly})})
    assert summary.last_year == max(history("a")) == last_year
    assert f"Last year: {last_year}, because" in str(summary)


def test_a_stated_year_persists_and_later_data_is_kept():
    load(
        {"p.csv": papers({"a": 2000}), "c.csv": counts({"a": dict.fromkeys(range(2000, 2006), 1)})},
        last_year=2002,
    )
    assert "complete through 2004, goes unused" in str(load({"q.csv": papers({"b": 2001})}))
    assert max(history("a")) == 2002
    citesql.refresh(last_year="auto")
    assert history("a")[2004] == 5


@pytest.mark.parametrize(
    ("year", "message"),
    [
        (2015, "reaches only 2006"),
        (datetime.date.today().year, "not over"),
        (15, "must be a year"),
        ("x", "must be a year"),
    ],
)
def test_impossible_last_years_are_refused(small, year, message):
    with pytest.raises(citesql.CitesqlError, match=message):
        citesql.refresh(last_year=year)
    assert rows("select last_year from corpus") == [(2006,)]


def test_papers_without_any_source_of_citations_are_not_ranked():
    load({"p.csv": papers({"a": 2000})}, last_year=2000)
    assert rows("from paper_percentiles") == []


def test_an_older_file_covers_less_and_so_do_its_uncited_papers():
    load(
        {
            "old/papers.csv": papers({"a": 2000, "uncited": 2000}),
            "old/counts.csv": counts({"a": dict.fromkeys(range(2000, 2008), 1)}),
            "new/papers.csv": papers({"b": 2000}),
            "new/counts.csv": counts({"b": dict.fromkeys(range(2000, 2012), 1)}),
            "authors.csv": "paper_id,scholar_id\na,early\nb,late\n",
        }
    )
    assert (max(history("a")), max(history("uncited")), max(history("b"))) == (2006, 2006, 2010)
    assert rows(
        "select peers from paper_percentiles where paper_id = 'b' and age in (7, 8) order by age"
    ) == [(3,), (1,)]
    assert rows(
        "select scholar_id, citations, p5_percentile, peers from current_standings order by 1"
    ) == [
        ("early", None, None, 1),
        ("late", 11, 0.5, 1),
    ]
    assert ("scholar with unknown years", "early") in problems()


def test_a_table_split_by_year_is_one_table():
    slices = {
        "2000.csv": counts({"a": {2000: 2}, "b": {2000: 1}}),
        "later.csv": counts({"a": {2001: 1, 2003: 1}}),
    }
    load({"p.csv": papers({"a": 2000, "b": 2000}), **slices})
    assert history("a") == {2000: 2, 2001: 3, 2002: 3}
    assert history("b") == {2000: 1, 2001: 1, 2002: 1}


def test_years_before_the_first_column_are_unknown_unless_a_lump_gives_their_total():
    load({"w.csv": "paper_id,year,2010,2011\nold,2000,0,0\nnew,2010,1,2\n"}, last_year=2011)
    assert (history("old"), history("new")) == ({}, {2010: 1, 2011: 3})
    load({"w.csv": "paper_id,year,<2010,2010,2011\nold,2000,7,0,1\nnew,2010,1,1,2\n"})
    assert (history("old"), history("new")) == ({2009: 7, 2010: 7, 2011: 8}, {2010: 2, 2011: 4})


BUSY = {f"p{number}": 2000 + number % 12 for number in range(60)}


def busy_counts(years):
    return counts(
        {paper: {year: 3 for year in years if year >= start} for paper, start in BUSY.items()}
    )


def test_a_busy_table_does_not_cover_the_years_around_it():
    load({"p.csv": papers(BUSY), "c.csv": busy_counts(range(2006, 2010))}, last_year=2011)
    assert history("p0") == {}
    assert history("p8") == {2008: 3, 2009: 6}


def test_a_year_missing_from_a_busy_table_is_unknown():
    load(
        {"p.csv": papers(BUSY), "c.csv": busy_counts(set(range(2000, 2012)) - {2008})},
        last_year=2011,
    )
    assert (max(history("p0")), history("p8"), max(history("p9"))) == (2007, {}, 2011)
    assert ("missing years", "2008") in problems()


def test_counts_win_over_references():
    load(
        {
            "p.csv": papers({"a": 2000, "b": 2000, "c": 2001}),
            "c.csv": counts({"a": {2001: 5}}),
            "r.csv": "citing_id,cited_id,year\nc,a,\nc,b,\noutside,b,2000\n",
        },
        last_year=2001,
    )
    assert (history("a"), history("b")) == ({2000: 0, 2001: 5}, {2000: 1, 2001: 2})


def test_a_newer_table_of_other_papers_does_not_carry_an_older_one_on():
    old, new = dict.fromkeys(range(2010, 2016), 5), dict.fromkeys(range(2015, 2021), 5)
    load(
        {
            "p.csv": papers({"a": 2010, "b": 2015}),
            "old.csv": counts({"a": old}),
            "new.csv": counts({"b": new}),
        }
    )
    assert (max(history("a")), max(history("b"))) == (2014, 2019)


def test_counts_that_start_late_in_one_cohorts_life_are_a_window():
    cohort = {f"p{number}": 2000 for number in range(30)}
    yearly = dict.fromkeys(range(2012, 2021), 2)
    load({"p.csv": papers(cohort), "c.csv": counts(dict.fromkeys(cohort, yearly))})
    assert history("p0") == {}


def test_spellings_of_one_doi_are_one_paper():
    load(
        {
            "p.csv": papers({"10.1000/ABC": 2000, "https://doi.org/10.1000/abc": 2000}),
            "r.csv": "citing,cited,year\n10.2000/X,10.1000/abc,2000\n10.2000/x,10.1000/ABC,2000\n",
        },
        last_year=2000,
    )
    assert rows("select paper_id, citations from paper_citations") == [("10.1000/ABC", 1)]


@pytest.mark.parametrize(("exported", "last_year"), [(2003, 2002), (2004, 2003), (2010, 2003)])
def test_a_snapshots_references_are_whole_in_each_year_before_its_date(exported, last_year):
    tables = {
        "papers.csv": "paper_id,year\na,2001\nb,2002\nc,2003\n",
        "references.csv": "citing_id,cited_id\nb,a\nc,a\n",
    }
    citesql.load(write_tables("data", tables))
    citesql.run_sql(
        "update cs_base.sources set layout = 'OpenAlex references', provider = 'OpenAlex', "
        f"export_year = {exported} where layout = 'references'",
        write=True,
    )
    assert citesql.refresh().last_year == last_year
    assert history("a") == {year: year - 2001 for year in range(2001, last_year + 1)}
