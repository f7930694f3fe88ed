"""The same tables, saved the ways that people save them, give the same result."""

import gzip
import io
import re
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from helpers import SMALL, history, problems, results, rows, write_tables

import citesql
from citesql.ingest.readers import counts, delimited


def frame(text):
    return pd.read_csv(io.StringIO(text), dtype={"paper_id": str})


def resaved(**options):
    return lambda text: frame(text).to_csv(index=False, **options)


def with_header(change):
    return lambda text: change(text.partition("\n")[0]) + "\n" + text.partition("\n")[2]


def excel(text):
    saved = io.BytesIO()
    with pd.ExcelWriter(saved, engine="openpyxl") as book:
        pd.DataFrame({"Read me": ["Exported by hand"]}).to_excel(book, sheet_name="About")
        frame(text).to_excel(book, sheet_name="Data", index=False, startrow=2, startcol=1)
    return saved.getvalue()


def years_as(pattern):
    return lambda text: re.sub(r",(200\d)\b", pattern, text)


FORMS = {
    "semicolons": resaved(sep=";"),
    "tabs": resaved(sep="\t"),
    "all quoted": resaved(quoting=1),
    "space before quotes": lambda text: resaved(quoting=1)(text).replace('","', '", "'),
    "row numbers": lambda text: frame(text).to_csv(),
    "sep line": lambda text: "sep=;\n" + resaved(sep=";")(text),
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: resaved(sep="\t")(text).encode("utf-16"),
    "windows-1252 and CRLF": lambda text: text.replace("\n", "\r\n").encode("cp1252"),
    "CR": lambda text: text.replace("\n", "\r"),
    "decomposed accents": lambda text: text.replace("é", "e\u0301"),
    "spelled header": with_header(lambda header: header.upper().replace("_", " ")),
    "title above": lambda text: f"Scholars\n\nAuthor,Library\n{text}",
    "empty rows": lambda text: text.replace("\n", "\n\n", 2) + ",,\n  \n# end\n",
    "trailing separator": lambda text: text.replace("\n", ",\n").replace(",\n", "\n", 1),
    "padded cells": lambda text: re.sub(r"(?m)^(\w+),", r" \1 ,", text),
    "float years": years_as(r",\1.0"),
    "iso dates": years_as(r",\1-06-30"),
    "day-first dates": years_as(r",01/02/\1"),
    "yes and no": lambda text: text.replace("true", "Yes").replace("false", "NO"),
    "thousands": lambda text: text.replace("1200", '"1,200"'),
    "no-break spaces": lambda text: text.replace(" ", "\xa0"),
    "row of totals": lambda text: (
        text
        + "Total"
        + "," * text.partition("\n")[0].count(",")
        + f"{len(text.splitlines()) - 1}\n"
    ),
    "gzip": lambda text: gzip.compress(text.encode()),
    "parquet": lambda text: frame(text).to_parquet(),
    "json lines": lambda text: frame(text).to_json(orient="records", lines=True),
    "json array": lambda text: frame(text).to_json(orient="records", indent=2),
    "excel": excel,
}


def test_every_form_gives_the_same_result(small_original):
    """Each form holds a copy of the tables under ids of its own, so that one load serves all."""
    for number, (form, save) in enumerate(FORMS.items()):
        tag = form.replace(" ", "_").replace("-", "_").lower()
        own = {
            name: re.sub(r"\b[ps]\d\b", rf"\g<0>_{tag}", text).replace("007,", f"007{number},")
            for name, text in SMALL.items()
        }
        write_tables(f"plain/{form}", own)
        write_tables(f"saved/{form}", {name: save(text) for name, text in own.items()})
    citesql.load("plain", db="plain.duckdb", last_year=2006)
    citesql.load("saved", last_year=2006)
    found = results()
    assert found == results("plain.duckdb")
    for view, one_copy in results(small_original).items():
        assert len(found[view]) == len(FORMS) * len(one_copy)
    standings = "select distinct benchmark, age, citations, p5_percentile from scholar_standings"
    assert set(rows(standings)) == set(rows(standings, small_original))


def test_dataframes_and_a_workbook_of_all_tables(small_original):
    frames = {name: frame(text) for name, text in SMALL.items()}
    citesql.load(
        frames | {"papers.csv": frames["papers.csv"].set_index("paper_id")}, last_year=2006
    )
    with pd.ExcelWriter("all.xlsx") as book:
        for name, table in frames.items():
            table.to_excel(book, sheet_name=name, index=False)
    citesql.load("all.xlsx", db="book.duckdb", last_year=2006)
    assert results() == results("book.duckdb") == results(small_original)


def test_wide_table_equals_the_long_one(small_original):
    wide = frame(SMALL["citations.csv"]).pivot(index="paper_id", columns="year", values="citations")
    wide = frame(SMALL["papers.csv"]).join(wide, on="paper_id")
    tables = {name: SMALL[name] for name in ("scholars.csv", "authorships.csv")}
    citesql.load(
        write_tables("data", tables | {"wide.csv": wide.to_csv(index=False)}), last_year=2006
    )
    assert results() == results(small_original)


def test_published_layout_counts_a_shared_paper_once():
    tables = {
        "authors.csv": "name,aut.id,is.tenured,is.bio,start.tenured\nA,1,1,0,NA\nB,2,0,1,NA\n",
        "citations.csv": "citations,aut.id,pub.id,start,age,x\n3,1,9,2000,2,a\n3,2,9,2000,2,b\n",
    }
    citesql.load(write_tables("data", tables), last_year=2001)
    assert history("9") == {2000: 0, 2001: 3}
    assert rows("select benchmark, scholars, papers from benchmarks order by 1") == [
        ("all", 2, 1),
        ("biology", 1, 1),
        ("tenured", 1, 1),
    ]


def test_columns_are_mapped_or_listed_and_the_choice_is_remembered():
    write_tables(".", {"a.csv": "Key;Jahr\np1;2000\n", "b.csv": "p1,x,2001,4\n"})
    with pytest.raises(citesql.CitesqlError, match=r"a\.csv has the columns Key, Jahr.*--columns"):
        citesql.load("a.csv")
    citesql.load("a.csv", columns="paper_id=Key,year=Jahr")
    citesql.load("b.csv", columns="paper_id,,year,citations", last_year=2001)
    assert history("p1") == {2000: 0, 2001: 4}
    Path("b.csv").write_text("p1,x,2001,5\n")
    assert list(citesql.load(".").files.status) == ["unchanged", "replaced"]
    assert history("p1") == {2000: 0, 2001: 5}


def test_a_total_in_a_table_of_papers_is_not_a_yearly_count():
    write_tables(".", {"p.csv": "id,title,year,citations\np1,A,2000,50\n"})
    citesql.load("p.csv")
    assert rows("select paper_id, year, citations from papers") == [("p1", 2000, 50)]
    assert history("p1") == {}


def test_further_columns_get_a_type_and_codes_stay_text():
    roster = "scholar_id,Is Chair,Grants,FTE,Room,Age,select\ns1,yes,2,0.5,007,61,NA\ns2,No,NA,1,12,40,x\n"
    citesql.load(write_tables("data", SMALL | {"scholars.csv": roster}), last_year=2006)
    assert rows(
        'select is_chair, grants, fte, room, "select" from scholars order by scholar_id'
    ) == [
        (True, 2, 0.5, "007", "NA"),
        (False, None, 1.0, "12", "x"),
    ]
    assert rows("select age, loaded_age from current_standings where scholar_id = 's1'") == [
        (7, 61)
    ]


def test_a_prefixed_column_does_not_meet_one_that_has_the_prefix():
    citesql.load(
        write_tables("data", SMALL | {"scholars.csv": "scholar_id,age,loaded_age\ns1,61,1\n"})
    )
    assert rows("select loaded_loaded_age, loaded_age from current_standings") == [(61, 1)]


def test_ids_that_a_spreadsheet_respelled_still_match(small_original):
    authorships = SMALL["authorships.csv"].replace("007", "7.0").replace("p1,s1", "P1,S1")
    citesql.load(write_tables("data", SMALL | {"authorships.csv": authorships}), last_year=2006)
    assert results() == results(small_original)
    assert problems() == {("id spelled differently", name) for name in ("7", "P1", "S1")}


def test_a_quote_far_down_a_large_file_and_a_late_accent():
    filler = "".join(f"p{number},2000,plain title\n" for number in range(250_000))
    text = f'paper_id,year,title\n{filler}last,2000,"Two\nlines, ""Muñoz"""\n'
    Path("papers.csv").write_bytes(text.encode("cp1252"))
    assert citesql.load("papers.csv").papers == 250_001
    assert rows("select title from papers where paper_id = 'last'") == [('Two\nlines, "Muñoz"',)]
    Path("papers.csv").write_text(text + "bad,20x0,t\n", encoding="utf-8")
    with pytest.raises(citesql.CitesqlError, match="line 250004, column year"):
        citesql.load("papers.csv")


def test_another_encoding_can_be_named():
    Path("s.csv").write_bytes("scholar_id,name\ns1,Учёный Первый\n".encode("cp1251"))
    citesql.load("s.csv", encoding="cp1251")
    assert rows("select name from scholars") == [("Учёный Первый",)]


def test_several_authors_in_one_cell_and_a_roster_with_a_year(small_original):
    authorships = SMALL["authorships.csv"].replace("p3,s1\np3,s2", "p3,s1; s2;")
    citesql.load(write_tables("data", SMALL | {"authorships.csv": authorships}), last_year=2006)
    assert results() == results(small_original)
    write_tables(".", {"roster.csv": "ID,Name,ORCID,Title,Year\ns9,Nine,,Professor,2001\n"})
    summary = citesql.load("roster.csv")
    assert (summary.papers, summary.scholars) == (5, 4)


@pytest.mark.parametrize("order", ["paper_id, year", "year, paper_id", "hash(paper_id, year)"])
def test_counts_in_any_order_and_many_batches_give_the_same_histories(monkeypatch, order):
    monkeypatch.setattr(counts, "PAPERS_PER_BATCH", 7)
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 256)
    made = (
        "select 'p' || paper as paper_id, year, paper + year - 1999 as citations "
        "from range(30) as papers (paper), range(2000, 2006) as years (year)"
    )
    duckdb.sql(f"{made} order by {order}").write_csv("counts.csv")
    duckdb.sql(f"select distinct paper_id, 2000 as year from ({made})").write_csv("papers.csv")
    citesql.load("counts.csv", "papers.csv", counts="yearly", last_year=2005)
    assert set(rows("select paper_id, age, citations from paper_citations")) == {
        (f"p{paper}", age, paper * age + age * (age + 1) // 2)
        for paper in range(30)
        for age in range(1, 7)
    }


def test_a_column_is_kept_although_the_other_table_has_it_as_standard():
    tables = {
        "papers.csv": "paper_id,year,name\np,2000,Widget\n",
        "scholars.csv": "scholar_id,title\ns,Professor\n",
    }
    citesql.load(write_tables("data", tables))
    assert rows("select papers.name, scholars.title from papers, scholars") == [
        ("Widget", "Professor")
    ]
