"""Large results come out right whatever the connection's settings, and within bounded memory."""

import sys

import duckdb
from helpers import SMALL, write_tables

import citesql
from citesql.api import whole_views
from citesql.cli import tables


def test_parquet_in_parts_keeps_its_types_and_the_users_settings(monkeypatch):
    monkeypatch.setattr(whole_views, "PART_SIZE", 1)
    settings = "select name, value from duckdb_settings() order by all"
    with duckdb.connect(config={"arrow_lossless_conversion": True}) as con:
        citesql.load(write_tables("data", SMALL), last_year=2006, db=con)
        before = con.sql(settings).fetchall()
        citesql.export("out", db=con)
        assert con.sql(settings).fetchall() == before
        view = con.sql("from v1.paper_standings order by all")
        file = con.sql("from 'out/paper_standings.parquet' order by all")
        assert file.types == view.types
        assert file.fetchall() == view.fetchall()


def test_a_terminal_counts_the_rows_that_it_does_not_hold(monkeypatch, capsys, caplog):
    monkeypatch.setattr(tables, "MOST_HELD", 50)
    monkeypatch.setattr(sys.stdout, "isatty", lambda: True)
    tables.show(duckdb.sql("from range(1000) as t (n) order by n desc"))
    assert capsys.readouterr().out.split()[2:] == [str(n) for n in range(999, 959, -1)]
    assert "showing 40 of 1,000 rows" in caplog.text
