import gzip
from pathlib import Path

import pytest
from helpers import SMALL, history, problems, results, rows, write_tables

import citesql

COUNTS = "paper_id,year,citations\n"
REFUSED = {
    "text for a count": (
        COUNTS + "p1,2002,1\n\np1,2003,many\n",
        "line 4, column citations: 'many' is not a number",
    ),
    "negative": (COUNTS + "p1,2002,-1\n", "line 2, column citations: '-1' is negative"),
    "fraction": (COUNTS + "p1,2002,2.5\n", "line 2, column citations: '2.5' is not a whole number"),
    "dotted thousands": (
        COUNTS + "p1,2002,1.000\n",
        "line 2, column citations: '1.000' is ambiguous",
    ),
    "comma beside semicolons": ("paper_id;year;citations\np1;2002;1,200\n", "'1,200' is ambiguous"),
    "huge": (COUNTS + "p1,2002,1e12\n", "line 2, column citations: '1e12' is over the limit"),
    "no count": (
        COUNTS + "p1,2002,NA\n",
        "line 2, column citations: a value is needed, but it is 'NA'",
    ),
    "no id": (COUNTS + "p1,2002,1\n,2003,1\n", "line 3, column paper_id: a value is needed"),
    "long year": ("paper_id,year\nq,20155\n", "line 2, column year: '20155' is not a year from"),
    "short year": ("paper_id,year\nq,15\n", "line 2, column year: '15' is not a year from"),
    "short date": ("paper_id,year\nq,01/02/15\n", "line 2, column year: .* four-digit year"),
    "flag": (
        "scholar_id,tenured\nq,maybe\n",
        "line 2, column tenured: 'maybe' is not true or false",
    ),
    "open quote": (
        'paper_id,year,title\nq,2000,"A\nr,2001,B "C" D\n',
        "line 2: a quoted value is not closed",
    ),
    "open quote at the end": (
        'paper_id,year,title\nq,2000,"A\nr,2001,B\n',
        "line 2: a quoted value is not closed",
    ),
    "extra cell": (
        "paper_id,year,title\nq,2000,A, B\n",
        "line 2: the header has 3 columns, but this row has 4",
    ),
    "cut row": (
        COUNTS + "p1,2002,1\np1,20",
        "line 3: the header has 3 columns, but this row has 2",
    ),
    "repeated column": ("paper_id,year,Year\nq,2000,2001\n", "two columns are called year"),
    "counts in one file": (
        COUNTS + "p1,2002,1\np2,2002,1\np1,2002,2\n",
        "p1 in 2002, column citations: bad.csv, line 2 has '1', and bad.csv, line 4 has '2'",
    ),
    "counts in two files": (
        COUNTS + "p1,2001,5\n",
        "citations.csv, line 3 has '4', and bad.csv, line 2 has '5'",
    ),
    "a wide zero": ("paper_id,2000,2001\np1,1,0\n", "p1 in 2001, column citations"),
    "years": (
        "paper_id,year\np1,1999\n",
        "paper p1, column year: .*papers.csv, line 2 has '2000', and bad.csv, line 2",
    ),
    "tenure": ("scholar_id,tenured\ns1,no\n", "scholar s1, column tenured"),
    "broken json": (
        '{"paper_id": "q", "year": 2000}\n\n{"paper_id": \n',
        "line 3: this is not a whole JSON object",
    ),
    "cut gzip": (gzip.compress(SMALL["papers.csv"].encode())[:-12], "cannot be read"),
    "cut parquet": (b"PAR1 and no more", "cannot be read"),
    "not a workbook": (b"PK\x03\x04 and no more", "not a workbook"),
    "no author": ("paper_id,scholar_id\np1,NA\n", "line 2, column scholar_id: a value is needed"),
    "totals": ("Paper ID,Year,Times Cited\nq,2000,9\nr,2001,8\n", "may be a total"),
    "totals and more": (
        "paper_id,year,citations,funder\nq,2000,9,x\nr,2001,8,y\n",
        "may be a total",
    ),
    "skipped year": ("paper_id,2010,2011,2015\nq,1,2,3\n", "between 2011 and 2015"),
    "lumps": ("paper_id,<2004,2004\np1,5,0\np1,90,0\n", "paper p1, column <2004"),
    "empty": ("", "is empty"),
}
VIEWS = ("papers", "scholar_standings", "sources", "corpus")


@pytest.fixture(scope="module")
def before(small_original):
    return results(small_original, VIEWS)


@pytest.mark.parametrize("case", REFUSED)
def test_refusal_names_the_place_and_changes_nothing(case, small, before):
    content, message = REFUSED[case]
    write_tables(".", {"good.csv": "paper_id,year\nnew,2001\n", "bad.csv": content})
    with pytest.raises(citesql.CitesqlError, match=message) as refusal:
        citesql.load("good.csv", "bad.csv", last_year=2005)
    assert "bad.csv" in str(refusal.value)
    assert results(views=VIEWS) == before


def test_a_failed_first_load_leaves_no_file():
    write_tables(".", {"bad.csv": "paper_id,year\nq,soon\n"})
    with pytest.raises(citesql.CitesqlError):
        citesql.load("bad.csv")
    assert [path.name for path in Path().iterdir()] == ["bad.csv"]


def test_rows_that_agree_count_once(small):
    before = results()
    write_tables(
        ".",
        {"c.csv": COUNTS + "p1,2001,4\np1,2001,4.0\n", "p.csv": "paper_id,year\np1,\np1,2000\n"},
    )
    citesql.load("c.csv", "p.csv")
    assert results() == before


def test_odd_rows_load_and_are_listed():
    tables = {
        "papers.csv": "paper_id,year\nlone,1980\na,2000\nb,2001\nundated,\nnamesake,1970\nc,1990\n",
        "scholars.csv": "scholar_id,career_start\ns1,\ns2,2001\nidle,\n",
        "authorships.csv": "paper_id,scholar_id\nlone,s1\na,s1\nundated,s1\nnamesake,s2\nb,s2\nb,guest\n",
        "references.csv": "citing,cited\nb,a\nb,a\nc,a\na,a\nb,ghost\nundated,a\n",
    }
    summary = citesql.load(write_tables("data", tables), last_year=2001)
    assert problems() == {
        ("paper with no year", "undated"),
        ("undated references", "undated"),
        ("unknown paper", "ghost"),
        ("early citations", "a"),
        ("paper cites itself", "a"),
        ("lone early paper", "s1"),
        ("paper before career start", "s2"),
        ("scholar with no papers", "idle"),
        ("author not ranked", "guest"),
    }
    assert "paper before career start" in str(summary)
    assert history("a") == {2000: 1, 2001: 2}
    assert rows("select scholar_id, age, papers from current_standings order by 1") == [
        ("s1", 22, 2),
        ("s2", 1, 1),
    ]
    citesql.refresh(all_authors=True)
    assert rows("select papers from current_standings where scholar_id = 'guest'") == [(1,)]
