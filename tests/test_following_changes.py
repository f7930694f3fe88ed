"""A change builds only what it reaches, and leaves what building everything would."""

import os
import random
import shutil
from pathlib import Path

import duckdb
import pytest
from helpers import RESULTS, SMALL, results, rows, write_tables

import citesql
from citesql.build import fingerprints, in_file, rendering

VIEWS = (*RESULTS, "corpus", "benchmarks", "scholar_indicators", "corrections", "data_problems")
# CITESQL_EDIT_ORDERS=20 tries more.
ORDERS = int(os.environ.get("CITESQL_EDIT_ORDERS", 1))
ROSTER = """scholar_id,name,tenured,interests,unit,hired,career_start,leave_years
s1,Scholar One,true,Cell Biology,x,2001,,
s2,Schölar Two,true,economics,x,2002,,
s3,Scholar Three,false,genetics,y,2004,,
"""


def editing(name, old, new):
    def edit():
        file = Path("data", name)
        text = file.read_text("utf-8")
        assert old in text
        file.write_text(text.replace(old, new), "utf-8")
        citesql.load("data")

    return edit


def adding(name, text):
    return lambda: citesql.load(write_tables("data", {name: text}))


EDITS = {
    "a member more": editing("scholars.csv", "Three,false", "Three,true"),
    "a built-in benchmark's members": editing("scholars.csv", "economics", "cell biology"),
    "another group": editing("scholars.csv", "x,2002", "y,2002"),
    "another clock": editing("scholars.csv", ",2001,", ",2000,"),
    "a career start and leave": editing("scholars.csv", "2004,,", "2004,2005,2006"),
    "a scholar before the others": adding("more.csv", "scholar_id,name,rank\ns0,Nought,chair\n"),
    "a venue": editing("papers.csv", "Third,Nature", "Third,Cell"),
    "a count": editing("citations.csv", "p3,2002,1", "p3,2002,10"),
    "an author": editing("authorships.csv", "p4,s3", "p4,s3\np4,s1"),
    "a disowned paper": lambda: citesql.exclude("p3", scholar="s2", reason="a namesake's"),
    "a year": lambda: citesql.correct("007", year=2003, reason="online first"),
    "a last year": lambda: citesql.refresh(last_year=2005),
}


@pytest.fixture
def loaded():
    citesql.load(write_tables("data", SMALL | {"scholars.csv": ROSTER}), last_year=2006)


@pytest.fixture
def built(monkeypatch):
    """The models that are rendered from now on."""
    names, render = set(), rendering.render
    monkeypatch.setattr(
        rendering, "render", lambda con, model: names.add(model.name) or render(con, model)
    )
    return names


def rebuilt_whole():
    citesql.refresh(db=shutil.copy("citesql.duckdb", "whole.duckdb"))
    return results("whole.duckdb", VIEWS)


@pytest.mark.parametrize("seed", range(ORDERS))
def test_edits_in_any_order_leave_what_a_whole_rebuild_does(loaded, seed):
    citesql.add_benchmark("units", scholars_within="unit", clock="hired")
    citesql.add_benchmark("cell", papers="venue = 'Cell'", within="venue")
    citesql.add_indicator("g_index")
    before = results(views=VIEWS)
    for name in random.Random(seed).sample(sorted(EDITS), len(EDITS)):
        EDITS[name]()
        after = results(views=VIEWS)
        assert after == rebuilt_whole(), name
        assert after["scholar_standings"] != before["scholar_standings"] or "scholar before" in name
        before = after


def test_an_edited_roster_ranks_again_only_where_the_members_changed(loaded, built, monkeypatch):
    reranked, rerank = [], in_file.rerank
    monkeypatch.setattr(
        in_file, "rerank", lambda con, names: reranked.extend(names) or rerank(con, names)
    )
    editing("scholars.csv", "Scholar One", "Scholar Won")()
    assert rows("select distinct name from scholar_standings where scholar_id = 's1'") == [
        ("Scholar Won",)
    ]
    assert "career_scores" not in built
    EDITS["a member more"]()
    assert reranked == ["tenured"]
    assert built.isdisjoint({"listed_papers", "paper_columns", "authored", "paper_histories"})


def test_a_load_brings_back_a_view_that_was_dropped(loaded):
    with duckdb.connect("citesql.duckdb") as con:
        con.execute("drop view v1.paper_citations")
    EDITS["a member more"]()
    assert rows("select max(citations) from paper_citations") == [(1200,)]


@pytest.mark.parametrize(
    "rows_",
    [
        "(1, 20), (2, 10)",
        "(1, 10), (2, 20), (0, 0)",
        "(1, 10), (2, null)",
        "(1, 10), (2, 20::bigint)",
    ],
)
def test_a_fingerprint_tells_rows_apart_but_not_their_order(rows_):
    with duckdb.connect() as con:

        def of(values):
            con.execute(f"create or replace table t as values {values}")
            return fingerprints.of_table(con, "t")

        assert of("(1, 10), (2, 20)") == of("(2, 20), (1, 10)") != of(rows_)
