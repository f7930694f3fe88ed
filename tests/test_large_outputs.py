"""Outputs that are made a part at a time are those that one go would make."""

import io
from pathlib import Path

import duckdb
import pytest
from helpers import SMALL, rows, write_tables

import citesql
from citesql.api import whole_views
from citesql.cli import tables
from citesql.db import spreadsheets


@pytest.fixture(scope="module")
def varied(tmp_path_factory):
    folder = tmp_path_factory.mktemp("varied")
    db = folder / "varied.duckdb"
    files = {name: text.replace("s2", "=s'2") for name, text in SMALL.items()}
    citesql.load(write_tables(folder / "data", files), last_year=2006, db=db)
    citesql.add_benchmark("typical", aggregate="median", db=db)
    citesql.add_indicator("sleeping_beauty", "g_index", db=db)
    return db


@pytest.fixture(scope="module")
def views(varied):
    listing = "select view_name from duckdb_views() where schema_name = 'v1'"
    with duckdb.connect(varied, read_only=True) as con:
        names = [name for (name,) in con.execute(listing).fetchall()]
        return {name: contents(con, f"v1.{name}") for name in names}


def contents(con, source):
    found = con.sql(f"from {source} order by all")
    return found.columns, found.types, found.fetchall()


@pytest.fixture
def in_many_parts(varied, monkeypatch):
    monkeypatch.setattr(whole_views, "PART_SIZE", 1)
    with citesql.connect(varied) as con:
        parts = dict(whole_views.in_parts(con, ["scholar_papers", "paper_standings", "papers"]))
    assert [*map(len, parts.values())] == [3, 4, 1]


def test_parquet_files_in_parts_hold_each_view(varied, views, in_many_parts, caplog):
    caplog.set_level("INFO", "citesql")
    citesql.export("out", db=varied)
    assert f"Writing sources ({len(views)} of {len(views)})" in caplog.messages
    with duckdb.connect() as con:
        assert {name: contents(con, f"'out/{name}.parquet'") for name in views} == views


def test_a_public_snapshot_in_parts_holds_each_view(varied, views, in_many_parts):
    citesql.export("public.duckdb", public=True, db=varied)
    with duckdb.connect("public.duckdb") as con:
        assert {name: contents(con, f"v1.{name}") for name in views} == views


def test_csv_files_in_parts_have_one_heading_and_no_formula(varied, views, in_many_parts):
    written = citesql.export("out", format="csv", db=varied)
    assert set(Path("out").glob("[!.]*")) == set(written)
    columns, _, expected = views["scholar_papers"]
    heading, *lines = Path("out/scholar_papers.csv").read_text().splitlines()
    assert heading.split(",") == columns
    assert sorted(line.split(",")[:4] for line in lines) == sorted(
        [benchmark, scholar.replace("=", "'="), str(age), paper]
        for benchmark, scholar, age, paper, *_ in expected
    )


def test_a_view_too_long_for_a_sheet_is_named_before_any_is_written(small, monkeypatch):
    longest = max(
        len(rows(f"from {view}")) for view in ("paper_standings", "scholar_ranks", "scholar_papers")
    )
    monkeypatch.setattr(spreadsheets, "MOST_ROWS", longest - 1)
    with pytest.raises(citesql.CitesqlError, match=r"rows, and \w+ has more"):
        citesql.export("out", format="xlsx")
    assert not Path("out").exists()


@pytest.mark.parametrize("target", ["out", "snapshot.duckdb"])
def test_an_export_obeys_the_memory_limit(small, target):
    with pytest.raises(citesql.CitesqlError, match="at least 1GB"):
        citesql.export(target, memory_limit="10MB")
    with citesql.connect() as con:  # It shares the export's DuckDB.
        citesql.export(target, memory_limit="2GiB")
        assert con.sql("select current_setting('memory_limit')").fetchall() == [("1.0 GiB",)]
        with pytest.raises(citesql.CitesqlError, match="set memory_limit"):
            citesql.export(target, memory_limit="2GB", db=con)


def test_a_table_in_batches_is_aligned_as_a_whole(monkeypatch, caplog):
    monkeypatch.setattr(tables, "ROWS_AT_ONCE", 1)
    values = "from (values ('a', null, 50), ('漢字漢', 7, 3), ('b', 1234, 50)) as t (id, n, peers)"
    text = io.StringIO()
    tables.write_whole(duckdb.sql(values), text)
    assert text.getvalue().splitlines() == [
        "id         n  peers",
        "------  ----  -----",
        "a                50",
        "漢字漢     7      3  *",
        "b       1234     50",
    ]
    assert [message[:14] for message in caplog.messages] == ["* Ranked among"]


def test_a_plot_is_saved_in_the_home_folder(small, monkeypatch, tmp_path):
    monkeypatch.setenv("HOME", str(tmp_path))
    citesql.plot("papers_and_careers", output="~/figure.svg")
    assert "Papers published" in Path("figure.svg").read_text()
