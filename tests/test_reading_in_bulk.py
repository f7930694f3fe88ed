"""The short cuts that large files take must read and refuse what the long way does."""

import json

import pytest
import reading
from helpers import rows, write_tables

import citesql
from citesql.ingest.readers import delimited
from citesql.ingest.readers.options import ReadOptions


def read(text, kind, **options):
    return reading.read(text, **options)[1][kind]


@pytest.mark.parametrize(
    ("cell", "year"), [("1500", 1500), ("02015", 2015), ("20150301", 2015), ("", None)]
)
def test_a_year_of_bare_digits(cell, year):
    papers = read(f"paper_id,year\na,2000\nb,{cell}\nc,2100\n", "papers")
    assert [paper["year"] for paper in papers] == [2000, year, 2100]


@pytest.mark.parametrize("cell", ["1499", "2101", "67551", "0x7d0", "00002015"])
def test_digits_that_are_no_year_are_named(cell):
    with pytest.raises(citesql.CitesqlError, match=f"line 3, column year: '{cell}' is not a year"):
        read(f"paper_id,year\na,2000\nb,{cell}\nc,2001\n", "papers")


def test_a_paper_whose_rows_stand_in_two_runs_has_one_history():
    runs = [("a", 2000), ("b", 2000), (" a", 2003)]
    lines = [f"{id_},{first + step},{3 - step}\n" for id_, first in runs for step in range(3)]
    histories = read("paper_id,year,citations\n" + "".join(lines), "histories")
    assert {each["paper_id"]: each["counts"] for each in histories} == {
        "a": [3, 2, 1, 3, 2, 1],
        "b": [3, 2, 1],
    }


def test_a_late_byte_that_is_not_in_the_stated_encoding_is_refused():
    text = (
        "paper_id,year\n" + "".join(f"p{number},2000\n" for number in range(5000)) + "café,2000\n"
    )
    with pytest.raises(UnicodeDecodeError):
        read(text.encode("cp1252"), "papers", encoding="utf-8")


def test_totals_are_doubted_though_the_first_batches_hold_one_year(monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 256)

    def by_year(second):
        return "paper_id,year,times_cited\n" + "".join(
            f"{prefix}{number},{year},5\n"
            for prefix, year in (("p", 2000), (second, 2001))
            for number in range(100)
        )

    with pytest.raises(citesql.CitesqlError, match="times_cited may be a total"):
        read(by_year("q"), "histories")
    assert [each["total"] for each in read(by_year("p"), "histories")] == [10] * 100


def test_many_brackets_are_too_deep_only_if_they_are_nested():
    def work(abstract):
        return f'{json.dumps({"id": "W1", "counts_by_year": []})[:-1]}, "x": {abstract}}}\n'

    assert len(read(work([[1]] * 600), "papers")) == 1
    assert len(read(work("[" * 499 + "]" * 499), "papers")) == 1
    with pytest.raises(citesql.CitesqlError, match="line 2: this JSON is nested over"):
        read(work(1) + work('{"a":[' * 250 + "]}" * 250), "papers")


@pytest.mark.parametrize("name", ["Doe.tab", "Doe (2).pq", "Doe.JSONL.gz", "Doe.xlsb"])
def test_no_extension_of_a_table_is_part_of_its_owners_name(name):
    assert ReadOptions(scholar_per_file=True).for_file(f"/exports/{name}").scholar == "Doe"


def test_an_export_is_matched_through_a_chain_of_titles_and_dois():
    """The export has c's title, b has c's DOI, and a, the first of the ids, has b's title."""
    tables = {
        "papers.csv": "paper_id,year,title,venue,doi\nc,2000,First,J,10.1000/2\n"
        "b,2000,Second,J,10.1000/2\nz,2000,Unrelated,J,\n",
        "more.csv": "paper_id,year,title,venue\na,2000,Second,J\n",
        "doe.csv": "Authors,Title,Year,Source title,Cited by\nDoe J.,FIRST.,2000,J,1\n",
    }
    citesql.load(write_tables("data", tables))
    assert rows("select paper_id from cs_derived.paper_merges") == [("a",)]
    assert ("z",) not in rows("from cs_derived.match_candidates")
