import shutil

import pandas as pd
import pytest
from helpers import results

import citesql
from citesql.build.scratch import Scratch
from citesql.db import database

VIEWS = ("benchmarks", "paper_standings", "scholar_standings", "scholar_future_percentiles")


def ranked(con):
    return {view: con.execute(f"from {view} order by all").fetchall() for view in VIEWS}


def test_earlier_years_equal_a_refresh_and_leave_the_file_alone(small):
    citesql.add_benchmark(
        "cited",
        papers="paper_id in (select paper_id from paper_citations where citations > 4)",
        within="venue",
        paper_score="max",
        hindsight=True,
    )
    shutil.copy(small, "other.duckdb")
    before = small.read_bytes()
    with citesql.connect() as con, Scratch(con) as scratch:
        assert ranked(scratch.rank()) == ranked(con)
        for year in (2003, 2005):
            citesql.refresh(last_year=year, db="other.duckdb")
            assert ranked(scratch.rank(year)) == results("other.duckdb", VIEWS)
        assert ranked(scratch.rank()) == ranked(con)
        with pytest.raises(citesql.CitesqlError, match="not complete that far"):
            scratch.rank(2007)
    assert small.read_bytes() == before


def test_further_benchmarks_and_records_equal_loaded_ones(small):
    more = {
        "papers": pd.DataFrame({"paper_id": ["x1", "x2"], "year": [2001, 2003], "venue": "Cell"}),
        "scholars": pd.DataFrame({"scholar_id": ["x"], "tenured": [True]}),
        "authorships": pd.DataFrame({"paper_id": ["x1", "x2"], "scholar_id": "x"}),
        "citations": pd.DataFrame({"paper_id": "x1", "year": [2002, 2006], "citations": [3, 1]}),
    }
    with database.transaction(None) as transaction, Scratch(transaction.con) as scratch:
        scratch.add_benchmark("typical", like="tenured", aggregate="median", within="venue")
        scratch.rank(2004)
        scratch.add_records(**more)
        found = ranked(scratch.rank())
        with pytest.raises(citesql.CitesqlError, match="already"):
            scratch.add_records(**more)
    assert "x" not in citesql.query("scholar_percentiles").scholar_id.tolist()
    citesql.load(more)
    citesql.add_benchmark("typical", scholars="tenured", aggregate="median", within="venue")
    assert found == results(views=VIEWS)


def test_only_the_chosen_benchmarks_are_ranked(small):
    with citesql.connect() as con, Scratch(con, benchmarks=["tenured"]) as scratch:
        scratch.add_benchmark("zero", like="biology", uncited="zero")
        names = scratch.rank(2005).sql("select distinct benchmark from scholar_standings")
        assert sorted(names.fetchall()) == [("tenured",), ("zero",)]
