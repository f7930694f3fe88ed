"""Rows as people get them: in a workbook, and on a terminal."""

from datetime import datetime
from pathlib import Path

import duckdb
import openpyxl
import pytest
from commands import on_terminal
from helpers import SMALL, results, write_tables
from python_calamine import CalamineWorkbook

import citesql
from citesql.db import spreadsheets


def test_a_workbook_has_headings_formats_and_text_that_stays_text(cli, small):
    texts = ["=1+1", "007", "#N/A", "1-2", "a\x1bb", "_x0041_"]
    columns = ", ".join(f"'{text}' as t{place}" for place, text in enumerate(texts))
    sql = f"""select {columns}, 9007199254740993 as "=big", [1, 2] as list, 'inf'::double as inf,
        2020 as year, 1234 as citations, 0.25 as percentile, date '2020-02-03' as day, null as nothing"""
    cli("sql", sql, "--output", "rows.xlsx")
    headings, cells = openpyxl.load_workbook("rows.xlsx").active.rows
    assert all(cell.font.bold and cell.data_type == "s" for cell in headings)
    assert [cell.data_type for cell in cells[:9]] == ["s"] * 9
    assert [(cell.value, cell.number_format) for cell in cells[9:]] == [
        (2020, "0"),
        (1234, "#,##0"),
        (0.25, "#,##0.0000"),
        (datetime(2020, 2, 3), "yyyy-mm-dd"),
        (None, "General"),
    ]
    book = CalamineWorkbook.from_path("rows.xlsx")
    read = book.get_sheet_by_name("Rows", load_merged_cells=False).to_python()
    assert read[1][:9] == [*texts, "9007199254740993", "[1, 2]", "inf"]


@pytest.mark.parametrize("sql", ["from range(1048576)", "select repeat('x', 32768)"])
def test_a_workbook_refuses_what_it_would_lose(sql):
    with pytest.raises(citesql.CitesqlError, match="at most"):
        spreadsheets.save(duckdb.sql(sql), Path("rows.xlsx"))


def test_a_workbook_saved_beside_the_data_is_not_loaded(cli):
    citesql.load(write_tables("data", SMALL), last_year=2006)
    before = results()
    cli("query", "ways_of_counting", "--scholar", "s1", "--output", "data/ways.xlsx")
    cli("query", "outsiders", "--output", "data/outsiders.xlsx")
    citesql.load("data")
    assert results() == before


def test_the_views_can_be_exported_as_workbooks(small):
    citesql.export("views", format="xlsx")
    ids = openpyxl.load_workbook("views/papers.xlsx").active["A"]
    assert {cell.value for cell in ids} == {"paper_id", "p1", "p2", "p3", "p4", "007"}


def test_a_terminal_prints_a_name_once(small):
    career = on_terminal("query", "scholar_percentiles", "--scholar", "s1", columns=100)
    assert career.count("Scholar One") == 1
    assert "age_counts_from: first paper" in career
    assert max(map(len, career.splitlines()[:-1])) <= 100
    sql = """select *, true as is_estimated
        from (values ('Lee, Ann', 'Ann Lee'), ('s2', 'Bo Li')) as people(scholar_id, name)"""
    people = on_terminal("sql", sql, columns=100)
    assert (people.count("Ann"), people.count("Bo Li")) == (1, 1)
    assert "~ The standing is estimated" in people
