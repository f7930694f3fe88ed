"""The review file: its doubts, and loading it back."""

import random
import shutil
from pathlib import Path

import openpyxl
import pandas as pd
import pytest
from helpers import SMALL, results, rows, write_tables

import citesql
from citesql import CitesqlError


def edit(path, paper, scholar, **cells):
    workbook = openpyxl.load_workbook(path)
    header, *body = workbook.active.rows
    [row] = [row for row in body if (row[0].value, row[1].value) == (scholar, paper)]
    for heading, cell in zip(header, row, strict=True):
        cell.value = cells.get(heading.value, cell.value)
    workbook.save(path)


def corrections():
    return rows("select paper_id, scholar_id, change, reason from corrections order by all")


def test_edits_become_corrections_and_can_be_taken_back(small, cli):
    before = results()
    cli("review", "--output", "review.xlsx")
    assert list(citesql.load("review.xlsx").files.status) == ["unchanged"]
    edit("review.xlsx", "007", "s3", keep="No", reason="a namesake's")
    edit("review.xlsx", "p3", "s2", year=2001)
    with pytest.raises(CitesqlError, match="edits that are not loaded"):
        citesql.review("review.xlsx")
    assert "1 paper excluded" in cli("load", "review.xlsx").stderr
    made = [
        ("007", "s3", "excluded", "a namesake's"),
        ("p3", None, "year 2001 instead of 2002", None),
    ]
    assert corrections() == made
    assert (list(citesql.load("review.xlsx").files.status), corrections()) == (["unchanged"], made)
    edit("review.xlsx", "007", "s3", keep="yes")
    edit("review.xlsx", "p3", "s2", year=2002)
    citesql.load("review.xlsx")
    assert (corrections(), results()) == ([], before)


def test_a_year_that_was_put_back_does_not_hold_against_newer_data():
    citesql.load(write_tables("data", SMALL), last_year=2006)
    citesql.review("data/review.xlsx")
    for year in (2001, 2002):
        edit("data/review.xlsx", "p3", "s2", year=year)
        citesql.load("data")
    write_tables("data", {"papers.csv": SMALL["papers.csv"].replace("p3,2002", "p3,2000")})
    citesql.load("data")
    assert rows("select year from papers where paper_id = 'p3'") == [(2000,)]


def test_old_reviews_in_a_folder_undo_nothing(small):
    Path("reviews").mkdir()
    citesql.review("reviews/unedited.xlsx")
    shutil.copy("reviews/unedited.xlsx", "reviews/edited.xlsx")
    edit("reviews/edited.xlsx", "p1", "s1", keep="no")
    edit("reviews/edited.xlsx", "p2", "s2", keep="no")
    edit("reviews/edited.xlsx", "p4", "s3", year=2003)
    citesql.correct("p4", year=2005, reason="later")
    citesql.load("reviews")
    citesql.include("p1")
    citesql.exclude("007", scholar="s3", reason="later")
    made = corrections()
    assert [row[:3] for row in made] == [
        ("007", "s3", "excluded"),
        ("p2", "s2", "excluded"),
        ("p4", None, "year 2005 instead of 2004"),
    ]
    shutil.copy("reviews/edited.xlsx", "reviews/renamed.xlsx")
    assert "2 papers not applied" in repr(citesql.load("reviews"))
    assert corrections() == made


def test_a_shared_paper_that_is_brought_back_stays(small):
    citesql.exclude("p3", reason="a mistake")
    review = citesql.review()
    review.loc[(review.paper_id == "p3") & (review.scholar_id == "s1"), "keep"] = "yes"
    for _ in range(2):
        citesql.load(review)
        assert corrections() == []


def test_a_csv_from_a_spreadsheet_loads_with_the_data_into_a_new_database(small):
    citesql.review("review.csv", scholar="s3")
    review = pd.read_csv("review.csv").assign(paper_id=lambda table: table.paper_id.str.lstrip("0"))
    review.loc[review.paper_id == "7", "keep"] = "no"
    review.to_csv(write_tables("data", SMALL) / "checked.csv", sep=";", index=False)
    citesql.load("data", db="new.duckdb", last_year=2006)
    assert rows("select paper_id from authorships where scholar_id = 's3'", "new.duckdb") == [
        ("p4",)
    ]


@pytest.mark.parametrize(
    ("cells", "message"),
    [
        ({"keep": "maybe"}, "column keep: write yes or no"),
        ({"year": "20o1"}, "column year"),
        ({"year": 1999}, "Two rows disagree on paper p3"),
        ({"as_written": "checked"}, "column as_written"),
    ],
)
def test_a_bad_cell_is_named_and_changes_nothing(small, cells, message):
    citesql.review("review.xlsx")
    edit("review.xlsx", "p3", "s1", year=2001)
    edit("review.xlsx", "p3", "s2", **cells)
    with pytest.raises(CitesqlError, match=message):
        citesql.load("review.xlsx")
    assert corrections() == []


def test_a_review_that_lost_a_column_is_not_taken_for_data(small):
    review = citesql.review()
    assert list(citesql.load(review.drop(columns="doubt")).files.status) == ["unchanged"]
    with pytest.raises(CitesqlError, match="a review without its column scholar_id"):
        citesql.load(review.drop(columns="scholar_id"))


def test_text_stays_text():
    papers = pd.DataFrame({"paper_id": ["-x"], "year": [2000], "title": ["=1+1\x0b"]})
    citesql.load(papers, pd.DataFrame({"paper_id": ["-x"], "scholar_id": ["@s"]}))
    citesql.review("review.xlsx")
    assert {cell.data_type for cell in openpyxl.load_workbook("review.xlsx").active[2][:3]} == {"s"}
    citesql.review("review.csv")
    text = Path("review.csv").read_text("utf-8")
    assert "'@s,'-x,'=1+1" in text
    Path("review.csv").write_text(text.replace(",yes,", ",no,"), "utf-8")
    citesql.load("review.csv")
    assert rows("select paper_id, scholar_id, is_applied from corrections") == [("-x", "@s", True)]


def test_each_kind_of_doubt():
    usual = [(f"u{n}", 2010 + n % 2, f"Usual {n}", "Cell", 2) for n in range(12)]
    odd = [
        ("early", 2001, "Early", "Cell", 2),
        ("stranger", 2012, "Stranger", "Cell", 2),
        ("article", 2013, "The structure of a protein in water", "Cell", 2),
        ("preprint", 2012, "The structure of a protein in waters", "bioRxiv", 2),
        ("crowd", 2012, "Crowd", "Cell", 300),
        ("preface", 2012, "Preface", "Cell", 2),
    ]
    papers = pd.DataFrame(
        usual + odd, columns=["paper_id", "year", "title", "venue", "author_count"]
    )
    authorships = pd.DataFrame(
        [
            (id_, name)
            for id_ in papers.paper_id
            for name in ("me", "other" if id_ == "stranger" else "friend")
        ],
        columns=["paper_id", "scholar_id"],
    )
    citesql.load(papers, authorships, pd.DataFrame({"scholar_id": ["me"], "name": ["Me"]}))
    doubts = citesql.query("doubts")
    expected = {"early": "early", "stranger": "co-authors", "preprint": "duplicate"}
    expected |= {"crowd": "many authors", "preface": "not research"}
    assert dict(zip(doubts.paper_id, doubts.kind, strict=True)) == expected
    citesql.exclude("early", scholar="me", reason="a namesake's")
    review = citesql.review().set_index("paper_id")
    assert set(review.index[:5]) == expected.keys() - {"early"} | {"u0"}
    assert "12 papers in two years" in review.doubt["u0"]
    assert list(review.iloc[-1][["title", "keep", "reason"]]) == ["Early", "no", "a namesake's"]


def test_papers_planted_in_the_physicists_records_are_doubted(shared):
    citesql.load(shared / "formats/web_of_science/physicists", scholar_per_file=True)
    records = dict(
        rows(
            "select scholar_id, list(paper_id order by paper_id) from authorships group by all order by all"
        )
    )
    chance, planted = random.Random(0), []
    for scholar, own in records.items():
        donor = chance.choice([other for other in records if other != scholar])
        foreign = sorted(set(records[donor]) - set(own))
        planted += [(scholar, paper) for paper in chance.sample(foreign, 3)]
    citesql.load(pd.DataFrame(planted, columns=["scholar_id", "paper_id"]))
    review = citesql.review().query("keep == 'yes'").set_index(["scholar_id", "paper_id"])
    is_doubted = review.doubt.notna()
    assert is_doubted[planted].mean() >= 0.75
    assert is_doubted.drop(planted).mean() <= 0.05
