"""Two papers or people are not taken for one, nor one for two."""

import json

import pytest
from helpers import load, problems, rows, write_tables
from made_exports import Paper, scholarly, web_of_science
from made_tables import counts, papers

import citesql


@pytest.mark.parametrize(
    ("byline", "expected"), [("Bo Second and Cy Third", 2), ("A First and B Second", 1)]
)
def test_papers_of_one_title_are_told_apart_by_their_authors(byline, expected):
    paper = Paper("A preface to this collection of papers", 2015, {2016: 4, 2017: 4})
    files = {}
    for profile, authors in (("one", "Ann First"), ("two", byline)):
        (entry,) = scholarly(profile, [paper])
        entry["bib"]["author"] = authors
        files[f"{profile}.json"] = json.dumps([entry])
    assert load(files).papers == expected


def test_an_author_id_in_another_case_is_the_same_person_unless_both_are_mixed():
    written = {
        "a": "x7",
        "b": "x7",
        "c": "X7",
        "d": "Kim Lee",
        "e": "KIM LEE",
        "f": "aB",
        "g": "Ab",
    }
    listed = "".join(f"{paper},2000,{author}\n" for paper, author in written.items())
    load({"p.csv": "paper_id,year,scholar_id\n" + listed})
    assert dict(rows("select scholar_id, count(*) from authorships group by 1")) == {
        "x7": 3,
        "Kim Lee": 2,
        "aB": 1,
        "Ab": 1,
    }
    assert problems() >= {("id spelled differently", "X7"), ("authors spelled alike", "Ab")}


@pytest.mark.parametrize(("scholar", "owner"), [("candidate", "candidate"), (None, "r1")])
def test_a_rosters_namesake_does_not_capture_a_named_scholar(scholar, owner):
    load({"roster.csv": 'scholar_id,name,tenured\nr1,"Family, Given",yes\n'})
    report = web_of_science([Paper("Only paper", 2015, {2016: 3, 2017: 3})], 2017)
    citesql.load(write_tables("export", {"savedrecs.txt": report}), scholar=scholar)
    assert rows("select scholar_id from authorships") == [(owner,)]


@pytest.mark.parametrize("roster", [{}, {"s.csv": "scholar_id,name\ns0,A\ns1,B\ns2,C\n"}])
def test_colleagues_who_publish_together_are_not_whole_author_lists(roster):
    published = {f"p{n}": 2000 for n in range(9)}
    pairs = "".join(f"p{n},s{(n + step) % 3}\n" for n in range(9) for step in (0, 1))
    tables = {
        "p.csv": papers(published),
        "a.csv": "paper_id,scholar_id\n" + pairs,
        "c.csv": counts({"p0": {2000: 1, 2001: 1}}),
    }
    load(tables | roster)
    with pytest.raises(citesql.CitesqlError, match="number of authors is unknown"):
        citesql.add_benchmark("shared", counting="fractional")


def test_several_early_papers_are_as_doubtful_as_one():
    years = {"old1": 1990, "old2": 1991, "a": 2010, "b": 2011, "c": 2012}
    listed = "".join(f"{paper},{year},s\n" for paper, year in years.items())
    load({"p.csv": "paper_id,year,scholar_id\n" + listed})
    doubted = "select paper_id from data_problems where kind = 'lone early paper' order by 1"
    assert rows(doubted) == [("old1",), ("old2",)]
