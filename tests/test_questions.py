"""Tables that could be taken for another kind: the load asks, obeys the answer, or reads them right."""

import csv
import io
from pathlib import Path

import made_exports
import pytest
from helpers import history, load, problems, rows
from reading import read

import citesql
from citesql.ingest.readers import grid

LONG = "paper_id,year,citations\n"
PAPERS = "paper_id,year\na,2010\nb,2011\n"
SO_FAR = {"a": [1, 3, 4, 8, 8, 9], "b": [0, 2, 5, 6, 7, 11]}
RUNNING_WIDE = "paper_id,2010,2011,2012,2013,2014,2015\n" + "".join(
    f"{paper},{','.join(map(str, totals))}\n" for paper, totals in SO_FAR.items()
)
RUNNING_LONG = LONG + "".join(
    f"{paper},{2010 + n},{totals[n]}\n" for n in range(6) for paper, totals in SO_FAR.items()
)


def counts(text, **options):
    return {
        row["paper_id"]: {y: n for y, n in zip(row["years"], row["counts"], strict=True) if n}
        for row in read(text, **options)[1]["histories"]
    }


ASKED = {
    "running, wide": (RUNNING_WIDE, "--counts running"),
    "running, long": (RUNNING_LONG, "--counts running"),
    "a row a citation": (LONG + "a,2011,1\nb,2011,1\na,2011,1\n", "--repeats add"),
    "a row a citation, wide": ("paper_id,2011,2012\na,1,0\na,1,0\n", "--repeats add"),
    "age 0": ("paper_id,age,citations\na,0,2\na,1,3\n", "--first-age 0"),
    "year beside age": ("paper_id,year,age,cites\na,2010,1,2\na,2010,2,2\n", "published=year"),
    "a year twice": ("paper_id,2017,2018,Citations 2018\na,1,2,3\n", "total=Citations 2018"),
    "a total by a year": ("paper_id,2016,2017,Cites 2018\na,1,2,3\n", "total=Cites 2018"),
    "an id twice": ("Paper ID,PaperID,year\na,b,2010\n", "two columns are called"),
    "two years": ("paper_id,year,pub_year\na,2010,2009\n", "--columns year=NAME"),
    "two profiles": ("scholar_id,pubid,year,cites\ns,u5,2011,2\nt,u5,2018,9\n", "two papers"),
}


@pytest.mark.parametrize("case", ASKED)
def test_a_reader_asks(case):
    text, message = ASKED[case]
    with pytest.raises(citesql.CitesqlError, match=message):
        read(text)


ASKED_ACROSS_FILES = {
    "totals": ({"c.csv": LONG + "a,2010,40\nb,2011,7\n"}, {}, "c.csv .* --table papers"),
    "short ids": (
        {"ann.csv": "pubid,year,cites\na,2011,2\n", "bo.csv": "pubid,year,cites\na,2014,9\n"},
        {},
        "bo.csv shares the pubid a with ann.csv",
    ),
    "authors": ({"w.csv": 'paper_id,scholar_id\na,"ann, bo"\nb,ann\n'}, {}, "semicolons"),
    "split running totals": (
        {"c.csv": LONG + "a,2010,1\na,2011,3\n", "d.csv": LONG + "a,2012,4\n"},
        {"counts": "running"},
        "d.csv carries on",
    ),
}


@pytest.mark.parametrize("case", ASKED_ACROSS_FILES)
def test_other_files_raise_a_question(case):
    tables, options, message = ASKED_ACROSS_FILES[case]
    with pytest.raises(citesql.CitesqlError, match=message):
        load({"papers.csv": PAPERS} | tables, **options)
    assert not Path("citesql.duckdb").exists()


def test_counts_in_the_year_of_publication_load_once_called_yearly():
    load({"p.csv": PAPERS, "c.csv": LONG + "a,2010,4\nb,2011,7\n"}, counts="yearly", last_year=2011)
    assert history("a") == {2010: 4, 2011: 4}


def test_pubids_split_by_year_and_names_with_commas_load():
    tables = {
        "papers.csv": 'pubid,year,scholar_id\na,2010,"Doe, Jan"\nb,2011,"s1, s2"\n',
        "early.csv": "pubid,year,cites\na,2010,2\na,2011,1\n",
        "late.csv": "pubid,year,cites\na,2012,5\nb,2012,1\n",
    }
    load(tables, last_year=2012)
    assert history("a") == {2010: 2, 2011: 3, 2012: 8}
    assert rows("select scholar_id from scholars order by 1") == [("Doe, Jan",), ("s1",), ("s2",)]


@pytest.mark.parametrize("text", [RUNNING_WIDE, RUNNING_LONG])
def test_running_totals_become_yearly(text):
    assert counts(text, counts="running")["a"] == {2010: 1, 2011: 2, 2012: 1, 2013: 4, 2015: 1}
    assert counts(text, counts="yearly")["a"][2015] == 9


def test_running_totals_start_from_a_lump_and_never_fall():
    assert counts("paper_id,<2011,2011,2012\na,5,7,8\n", counts="running") == {
        "a": {2011: 2, 2012: 1}
    }
    with pytest.raises(citesql.CitesqlError, match="line 3: paper a has a total below"):
        read(LONG + "a,2011,5\na,2012,4\n", counts="running")


def test_rising_counts_that_add_up_to_their_total_are_yearly():
    text = "id,year,total,2010,2011,2012,2013,2014,2015,2016,2017\na,2010,36,1,2,3,4,5,6,7,8\n"
    assert counts(text)["a"][2017] == 8


def test_repeats_add_up_but_not_across_authors():
    by_author = "paper_id,scholar_id,year,citations\na,s,2011,1\na,t,2011,1\n"
    assert counts(by_author) == {"a": {2011: 1}}
    assert counts(by_author + "a,s,2011,2\na,t,2011,2\n", repeats="add") == {"a": {2011: 3}}
    assert counts("paper_id,2011,2012\na,1,\na,1,4\n", repeats="add") == {"a": {2011: 2, 2012: 4}}
    assert counts(LONG + "a,2011,1\na,2011,1\n", repeats="once") == {"a": {2011: 1}}


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("paper_id,age,citations\na,3,5\na,1,2\n", {}),
        ("paper_id,age,citations\na,2,5\na,0,2\n", {"first_age": "0"}),
        ("paper_id,year,0,1,2\na,2010,2,0,5\n", {}),
        ("paper_id,Age 1,Age 2,Age 3\na,2,,5\n", {}),
    ],
)
def test_counts_by_age_start_at_one(text, options):
    assert read(text, **options)[0].layout == "citations by age"
    assert counts(text, **options) == {"a": {1: 2, 3: 5}}


def test_ages_from_zero_beside_the_year_of_publication():
    text = "paper_id,published,age,citations\na,2010,0,2\na,2010,1,3\n"
    assert counts(text, first_age="0") == {"a": {2010: 2, 2011: 3}}


def test_a_year_of_publication_beats_a_date():
    _, found = read("paper_id,Date,Publication Year\na,2015-11-15,2016\n")
    assert found["papers"][0]["year"] == 2016


@pytest.mark.parametrize(
    ("text", "kept", "stated"),
    [
        (LONG + "a,2011,2\nSum2015,2011,2\n", 2, None),
        (LONG + "a,2011,2\nSum,2011,2\n", 2, None),
        (LONG + "a,2011,2\nb,2011,3\nTotal,,9\n", 2, 9),
        ("citations,year,paper_id\n2,2011,a\n3,2011,b\n5,,Total\n", 2, 5),
        ("paper_id,2011,2012\na,1,2\nb,3,4\nSum,4,6\n", 2, 10),
        ("paper_id,2011,2012\na,1,2\nSum,4,6\nb,3,4\n", 3, None),
        ("paper_id,2011,2012\na,1,2\nb,3,4\nSum,1,6\n", 3, None),
        ("paper_id,scholar_id\na,1\nSum,7\n", 2, None),
    ],
)
def test_only_a_true_row_of_totals_is_dropped_and_it_is_noted(text, kept, stated, monkeypatch):
    monkeypatch.setattr(grid, "BATCH_CELLS", 1)
    source, found = read(text.replace("\n", "\n# a remark\n", 1))
    assert (source.row_count, source.stated_citations) == (kept, stated)
    assert [note["kind"] for note in found.get("notes", [])] == ["row of totals"] * bool(stated)


def test_a_comment_that_could_be_data_is_noted():
    source, found = read(LONG + "a,2011,2\n#7,2011\n#8,2011,3,\n")
    assert source.row_count == 2
    assert [note["subject"] for note in found["notes"]] == ["line 3"]


def test_a_table_states_its_papers_totals():
    _, found = read("paper_id,year,title,scholar_id,cites\na,2010,A,s,50\nb,2010,B,s,?\n")
    assert [paper["stated_citations"] for paper in found["papers"]] == [50, None]
    assert "notes" not in found


def test_opencitations_and_pyscisci_references():
    tables = {
        "meta.csv": "id,title,pub_date\ndoi:10.1/A omid:br/1,A,2015-02\nomid:br/2 pmid:9,B,2017\n",
        "index.csv": "citing,cited,creation\nomid:br/2,omid:br/1,2017\n",
        "more.csv": "CitingPublicationId,CitedPublicationId,CitingYear\n7,10.1/a,2016\n",
    }
    load(tables, last_year=2017)
    assert history("omid:br/1") == {2015: 0, 2016: 1, 2017: 2}


REPORT = {
    "Title": "Widgets",
    "Authors": "One, A; Two, B; et al.",
    "Source Title": "J",
    "Publication Year": "2010",
    "Volume": "1",
    "Beginning Page": "2",
    "Article Number": "",
    "DOI": "10.1000/a",
    "Total Citations": "6",
    "Average per Year": "2.00",
    "2010": "1",
    "2011": "2",
    "2012": "3",
}


def as_csv(*lines):
    csv.writer(text := io.StringIO()).writerows(lines)
    return text.getvalue()


def test_a_reports_columns_may_be_moved_and_added():
    edited = dict(reversed(REPORT.items())) | {"Notes": "mine"}
    source, found = read(as_csv(edited, edited.values()))
    assert source.layout == "Web of Science"
    (paper,) = found["papers"]
    assert (paper["year"], paper["stated_citations"]) == (2010, 6)
    assert paper["byline"] == "One, A; Two, B; ..."
    assert found["histories"][0]["counts"] == [1, 2, 3]


@pytest.mark.parametrize("deleted", ["Publication Year", "Total Citations", "DOI", "2011"])
def test_a_reports_missing_column_is_named(deleted):
    edited = {name: cell for name, cell in REPORT.items() if name != deleted}
    with pytest.raises(citesql.CitesqlError, match=f"has no column {deleted}"):
        read(as_csv(edited, edited.values()))


def test_a_translated_report_with_a_column_less_is_refused():
    header = [*(f"Spalte {letter}" for letter in "abcdefghijklmno"), "DOI", *"wxyz", 2010, 2011]
    with pytest.raises(citesql.CitesqlError, match="21 columns before the years"):
        read(as_csv(header, [1] * len(header)))


def test_a_vendors_impossible_year_is_no_year():
    odd = REPORT | {"Publication Year": "20100", "DOI": "10.1000/b", "Title": "Odd"}
    review = {"id": "W2", "publication_year": 9, "type": "peer-review", "cited_by_count": 1}
    review["counts_by_year"] = [
        {"year": 2011, "cited_by_count": 1},
        {"year": 1, "cited_by_count": 1},
    ]
    load(
        {
            "report.csv": as_csv(REPORT, REPORT.values(), odd.values()),
            "works.jsonl": made_exports.json_lines([review]),
        }
    )
    assert rows("select paper_id, year from papers order by 1") == [
        ("10.1000/a", 2010),
        ("10.1000/b", None),
    ]
    assert problems() >= {
        ("impossible year", "line 3"),
        ("impossible year", "work 1"),
        ("set aside by type", "W2"),
    }
