"""Excluding, including and redating papers, and what those corrections outlast."""

import re
from dataclasses import replace
from pathlib import Path

import pytest
from helpers import SMALL, history, problems, results, rows, write_tables
from made_exports import Paper, web_of_science

import citesql
from citesql import CitesqlError

STRAY = Paper("A namesake's study of something else", 1995, {1996: 2, 2019: 1})
OWN = [
    Paper(f"Own paper number {number}", 2010 + number, {2015: 3, 2019: 2}, f"10.1000/own{number}")
    for number in range(4)
]
LOST = "correction matches no paper"


def export(papers, name="doe.txt", through=2019):
    write_tables("data", {name: web_of_science(papers, through)})
    return citesql.load("data", scholar_per_file=True)


def id_of(paper):
    return citesql.run_sql("select paper_id from papers where title = ?", [paper.title]).paper_id[0]


def record():
    return {
        title for (title,) in rows("select title from authorships join papers using (paper_id)")
    }


def corrections():
    return rows(
        "select paper_id, scholar_id, change, reason, is_applied from corrections order by all"
    )


def test_excluding_from_a_record_is_deleting_the_authorship(small, cli):
    before = results()
    done = cli("exclude", "P3", "--scholar", "Scholar One", "--reason", "a namesake's")
    assert "Excluded p3 from the record of s1." in done.stdout + done.stderr
    edited = SMALL | {"authorships.csv": SMALL["authorships.csv"].replace("p3,s1\n", "")}
    citesql.load(write_tables("edited", edited), last_year=2006, db="edited.duckdb")
    assert results() == results("edited.duckdb") != before
    assert corrections() == [("p3", "s1", "excluded", "a namesake's", True)]
    assert ("authorships", 6, 5, 0, 1) in citesql.refresh(last_year=2006).balance
    cli("include", "p3")
    assert (results(), corrections()) == (before, [])


def test_excluding_from_everything_is_deleting_the_paper(small):
    citesql.exclude("p3", scholar="s1", reason="first thought")
    citesql.exclude("p3", reason="not a paper")
    edited = {
        name: "".join(line for line in text.splitlines(True) if not line.startswith("p3,"))
        for name, text in SMALL.items()
    }
    citesql.load(write_tables("edited", edited), last_year=2006, db="edited.duckdb")
    assert results() == results("edited.duckdb")
    assert problems() - problems("edited.duckdb") == {("corrected by you", "the view corrections")}
    balance = citesql.refresh(last_year=2006).balance
    assert [sum(kind.merged for kind in balance), sum(kind.set_aside for kind in balance)] == [0, 5]


def test_a_papers_id_may_be_given_as_a_number():
    numbered = {name: re.sub(r"^p(?=\d)", "", text, flags=re.M) for name, text in SMALL.items()}
    citesql.load(write_tables("numbered", numbered), last_year=2006)
    citesql.exclude(1, [2, "3"], reason="not papers")
    assert rows("select paper_id from papers order by all") == [("007",), ("4",)]


def test_a_corrected_year_is_as_if_the_file_said_so(small):
    before = results()
    citesql.correct("p1", year=2001, reason="in print")
    edited = SMALL | {"papers.csv": SMALL["papers.csv"].replace("p1,2000", "p1,2001")}
    citesql.load(write_tables("edited", edited), last_year=2006, db="edited.duckdb")
    assert results() == results("edited.duckdb")
    assert corrections() == [("p1", None, "year 2001 instead of 2000", "in print", True)]
    citesql.correct("p1", year=2000, reason="it was right")
    assert (results(), corrections()) == (before, [])


@pytest.mark.parametrize(
    ("papers", "options", "message"),
    [
        (["p1", "p9"], {}, "No paper has the id or DOI 'p9'"),
        (["p1", "p2"], {"scholar": "s1"}, "No file gives the paper p2 to s1"),
        (["p1"], {"reason": " "}, "Say why"),
        ([], {}, "Name at least one"),
    ],
)
def test_a_mistaken_exclusion_changes_nothing(small, papers, options, message):
    with pytest.raises(CitesqlError, match=message):
        citesql.exclude(papers, **{"reason": "why"} | options)
    assert corrections() == []


def test_corrections_outlast_new_exports_dois_names_and_unloading():
    own = {paper.title for paper in OWN}
    export([STRAY, *OWN])
    citesql.exclude(id_of(STRAY), scholar="doe", reason="a namesake's")
    citesql.correct(OWN[1].doi, year=2009, reason="online first")
    assert history(OWN[1].doi) == dict.fromkeys(range(2009, 2015), 0) | dict.fromkeys(
        range(2015, 2019), 3
    )

    stray = replace(STRAY, doi="10.1000/stray", year=1996)
    export([stray, *OWN], through=2020)
    assert record() == own

    citesql.unload("data")
    assert {(LOST, OWN[1].doi)} < problems()
    Path("data/doe.txt").rename("data/jane_doe.txt")
    citesql.load("data", scholar_per_file=True)
    assert record() == own
    assert min(history(OWN[1].doi)) == 2009
    assert corrections() == [
        (OWN[1].doi, None, "year 2009 instead of 2011", "online first", True),
        (stray.doi, "jane_doe", "excluded", "a namesake's", True),
    ]


def test_a_correction_never_passes_to_another_paper_of_that_title():
    first, second = (Paper("Editorial", 2012, page=page) for page in "12")
    export([first, second, *OWN])
    [(gone,)] = rows(
        "select paper_id from cs_base.paper_rows where locator = '1:1' and paper_id like '2012-%'"
    )
    citesql.exclude(gone, reason="not research")
    export([second, *OWN], through=2020)
    assert "Editorial" in record()
    assert (LOST, gone) in problems()
    citesql.include(gone)
    assert corrections() == []


def test_a_correction_follows_its_paper_when_a_table_is_numbered_afresh():
    titles = ["The first of two long titles", "The second of two long titles"]
    for order in (titles, titles[::-1]):
        table = "paper_id,year,title\n1,2000,{}\n2,2000,{}\n".format(*order)
        citesql.load(write_tables("data", {"papers.csv": table}))
        if order == titles:
            citesql.exclude("1", reason="a mistake")
    assert rows("select paper_id, title from papers") == [("1", titles[1])]
