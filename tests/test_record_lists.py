"""Lists of records, which have only each paper's total."""

import datetime
from pathlib import Path

import made_lists as made
import pyarrow as pa
import pytest
from helpers import current_careers, rows, write_tables

import citesql
from citesql.ingest.readers import recognise
from citesql.ingest.readers.inputs import File
from citesql.ingest.readers.options import ReadOptions

PAPERS = [('"Hard" cases, again', 2010, 1200), ("Über nothing", 2012, 0), ("A third", 2014, 7)]
OTHERS = [("Something else", 2010, 30), ("And more", 2013, 4)]
MARCH = datetime.date(2024, 3, 1)


def read_file(path, **options):
    """Each source, with its papers and their attributes."""
    found = []
    for source in recognise.sources_in(File(Path(path)), ReadOptions(**options)):
        papers = {}
        for batch in source.rows:
            assert batch.kind != "histories"
            for row in pa.table(batch.columns).to_pylist():
                if batch.kind == "papers":
                    papers[row["paper_id"]] = row
                elif row.get("entity") == "paper":
                    papers[row["id"]][row["name"]] = row["value"]
        found.append((source, list(papers.values())))
    return found


def read(text, **options):
    return read_file(write_tables(".", {"list": text}) / "list", **options)


def facts(papers):
    return [(paper["title"], paper["year"], paper["stated_citations"]) for paper in papers]


def load_lists(files, **options):
    write_tables(".", files)
    return citesql.load(*files, **{"scholar_per_file": True} | options)


@pytest.mark.parametrize(
    ("write", "provider", "day"),
    [
        (made.tagged, "Web of Science", MARCH),
        (made.tab_delimited, "Web of Science", MARCH),
        (made.bibtex, "Web of Science", MARCH),
        (made.scopus, "Scopus", None),
        (made.scopus_bibtex, "Scopus", None),
        (made.publish_or_perish, "Google Scholar", MARCH),
        (made.lens, "Lens", None),
        (made.dimensions, "Dimensions", MARCH),
        (made.openalex, "OpenAlex", None),
        (made.r_scholar, "Google Scholar", None),
        (made.semantic_scholar, "Semantic Scholar", None),
        (made.scholarly, "Google Scholar", None),
    ],
)
def test_every_layout_gives_the_same_papers(write, provider, day):
    ((source, papers),) = read(write(PAPERS), scholar="ann")
    assert facts(papers) == PAPERS
    assert {(paper["author_count"], paper["byline"].count("; ")) for paper in papers} == {("2", 1)}
    assert (source.provider, source.exported_on, source.owner) == (provider, day, "ann")
    assert (source.is_export, source.first_year, source.last_year) == (True, None, None)


@pytest.mark.parametrize(
    ("name", "papers", "citations"),
    [
        ("wos_plain_text.txt", 8, 8944),
        ("wos_tab_delimited.txt", 45, 7139),
        ("wos_records.xlsx", 25, 271),
        ("wos.bib", 25, 574),
        ("scopus_one_author.csv", 22, 179),
        ("scopus_2021.csv", 58, 21987),
        ("publish_or_perish.csv", 80, 1552),
        ("lens.csv", 40, 1540),
        ("openalex_website.csv", 8, 14808),
        ("r_scholar_publications.csv", 210, 8264),
        ("semantic_scholar_author.json", 60, 12416),
        ("../google_scholar/2026_author_unfilled_dict.json", 9, 69),
        ("../openalex/2026_web_export.csv", 8, 14808),
    ],
)
def test_real_lists(shared, name, papers, citations):
    sources = read_file(shared / "formats/record_lists" / name)
    totals = [paper["stated_citations"] for _, listed in sources for paper in listed]
    assert (len(totals), sum(totals)) == (papers, citations)


def test_scopus_rows_with_long_fields_and_any_number_of_funding_texts():
    ((_, papers),) = read(made.scopus(PAPERS, abstract='A "word",\n' * 50_000))
    assert facts(papers) == PAPERS
    assert {paper["type"] for paper in papers} == {"Article"}


def test_an_early_access_record_takes_its_year_from_that_date():
    ((_, papers),) = read(made.tagged(PAPERS).replace("PY 2014", "EA FEB 2014"))
    assert facts(papers) == PAPERS


def test_publish_or_perish_may_have_searched_another_database():
    ((source, _),) = read(made.publish_or_perish(PAPERS, url="https://www.scopus.com/inward"))
    assert source.provider == "Scopus"


def test_exports_pasted_together_keep_their_dates():
    later = made.publish_or_perish(OTHERS, "2025-06-01").partition("\n")[2]
    sources = read(made.publish_or_perish(PAPERS) + later)
    assert [(source.export_year, len(papers)) for source, papers in sources] == [
        (2024, 3),
        (2025, 2),
    ]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (
            made.tagged(PAPERS).removesuffix("ER\n\nEF"),
            "line 3[0-9]: this record does not end in ER",
        ),
        (
            made.tagged(PAPERS).replace("\nTC", "\nXX"),
            "Web of Science with no citation counts.*Full Record",
        ),
        (made.scopus(PAPERS).replace("Cited by", "Other"), "Scopus with no citation counts.*CSV"),
        (
            made.lens([("A", 2010, "many")]),
            "line 2, column Citing Works Count: 'many' is not a number",
        ),
        (made.bibtex(PAPERS)[:-30], "this BibTeX entry cannot be read"),
        (
            made.publish_or_perish(PAPERS, "03/06/2022"),
            "--exported 2022-03-06 or --exported 2022-06-03",
        ),
        ("TY  - JOUR\nTI  - A\nER  - \n", "a RIS file.*Scopus as CSV"),
        ("Authors,Title,Publication,Volume,Number,Pages,Year,Publisher\n", "Publish or Perish"),
        (
            "title,year,citations\nA,2010,1\nA,2011,4\n",
            "--table citations --columns paper_id=title",
        ),
    ],
    ids=range(9),
)
def test_refusals_name_the_cure(text, message):
    with pytest.raises(citesql.CitesqlError, match=message):
        read(text)


def test_a_plain_table_needs_no_ids():
    ((source, papers),) = read(made.table("Title,Year,Cited by", PAPERS), exported="2024-03-01")
    assert (source.layout, source.exported_on, facts(papers)) == ("papers", MARCH, PAPERS)
    some_dois = made.table(
        "Title,Year,Citations,DOI", [(*PAPERS[0], "10.1000/a"), (*PAPERS[1], "")]
    )
    ((_, papers),) = read(some_dois)
    assert (papers[0]["paper_id"], facts(papers)) == ("10.1000/a", PAPERS[:2])


def test_the_files_own_date_beats_the_option():
    for write, day in ((made.tagged, MARCH), (made.scopus, datetime.date(2020, 5, 5))):
        assert read(write(PAPERS), exported="2020-05-05")[0][0].exported_on == day
    with pytest.raises(citesql.CitesqlError, match="has a paper from 2014"):
        read(made.scopus(PAPERS), exported="2012-01-01")


@pytest.mark.parametrize("date", ["2024", "03/06/2024", "2999-01-01", "2024-13"])
def test_bad_dates_are_refused(date):
    with pytest.raises(citesql.CitesqlError, match="--exported"):
        load_lists({"ann.csv": made.scopus(PAPERS)}, exported=date)


def test_each_r_profile_is_a_scholar_though_pubids_repeat():
    files = {"all.csv": made.r_scholar(PAPERS[:2] + OTHERS, ["ann", "ann", "bo", "bo"])}
    load_lists(files, exported="2024-03")
    assert current_careers() == [("ann", 2, 1200), ("bo", 2, 34)]
    with pytest.raises(citesql.CitesqlError, match="holds 2 authors"):
        load_lists(files, scholar="ann", scholar_per_file=False)


def test_an_openalex_author_has_the_works_that_list_them():
    load_lists({"works.csv": made.openalex(PAPERS)}, scholar="A2", scholar_per_file=False)
    assert current_careers() == [("A2", 1, 1200)]


def test_a_later_export_replaces_the_earlier_in_any_form():
    load_lists({"ann.txt": made.tagged(PAPERS)})
    later = made.tab_delimited([(*PAPERS[0][:2], 1100), PAPERS[1]], "2025-03-01")
    summary = load_lists({"ann (1).txt": later})
    assert "replaced" in set(summary.files.status)
    assert (summary.last_year, current_careers()) == (2024, [("ann", 2, 1100)])


def test_dates_are_remembered_and_must_be_close():
    ann, bo = {"ann.csv": made.scopus(PAPERS)}, {"bo.csv": made.scopus(OTHERS)}
    assert load_lists(ann, exported=MARCH).last_year == 2023
    assert list(load_lists(ann).files.status) == ["unchanged"]
    with pytest.raises(
        citesql.CitesqlError, match=r"ann.csv was exported on 2024-03-01.*--mix-dates"
    ):
        load_lists(bo, exported="2024-10-01")
    assert len(current_careers()) == 1
    assert load_lists(bo, exported="2024-10-01", mix_dates=True).scholars == 2
    with pytest.raises(citesql.CitesqlError, match="--mix-dates"):
        citesql.refresh(mix_dates=False)
    assert load_lists(bo, exported="2024-08-01", mix_dates=False).scholars == 2


def test_people_from_different_databases_are_asked_about_once():
    files = {"ann.txt": made.tagged(PAPERS), "bo.csv": made.publish_or_perish(OTHERS)}
    with pytest.raises(citesql.CitesqlError, match=r"Web of Science for ann.*--mix-databases"):
        load_lists(files)
    load_lists(files, mix_databases=True)
    assert load_lists({"cy.csv": made.lens([("Apart", 2011, 2)])}).scholars == 3


def test_a_second_database_matters_only_if_it_raises_somebodys_counts():
    load_lists({"ann.txt": made.tagged(PAPERS), "bo.txt": made.tagged(OTHERS)})
    assert load_lists({"bo.csv": made.publish_or_perish(OTHERS)}).papers == 5
    doubled = [(title, year, 2 * total) for title, year, total in PAPERS]
    with pytest.raises(citesql.CitesqlError, match="--mix-databases"):
        load_lists({"ann.csv": made.scopus(doubled)})


def test_a_benchmark_for_each_database_raises_no_question():
    load_lists({"ann.txt": made.tagged(PAPERS), "bo.csv": made.scopus(OTHERS)}, mix_databases=True)
    for name in ("ann", "bo"):
        citesql.add_benchmark(name, scholars=f"scholar_id = '{name}'")
    assert citesql.refresh(mix_databases=False).scholars == 2


def test_in_a_folder_the_export_of_the_later_day_counts():
    files = {"ann/savedrecs.bib": made.bibtex(PAPERS), "refs.bib": "@book{a,\ntitle = {A}\n}\n"}
    files["ann/savedrecs.ciw"] = made.tagged(PAPERS[:2], "2024-04-01")
    summary = citesql.load(write_tables("data", files), scholar_per_file=True)
    assert sorted(summary.files.status) == ["loaded", "passed over", "replaced"]
    assert current_careers() == [("ann", 2, 1200)]


def test_a_new_download_does_not_inherit_the_date():
    load_lists({"ann.csv": made.scopus(PAPERS)}, exported="2015-06")
    assert load_lists({"ann.csv": made.scopus([*PAPERS, ("New", 2020, 1)])}).last_year == 2019


def test_r_histories_find_their_papers_by_pubid():
    counts = "pubid,year,cites\nu5HHmVD_uO0C,2011,10\nu5HHmVD_uO0C,2012,20\nu5HHmVD_uO1C,2014,4\n"
    load_lists({"ann.csv": made.r_scholar(OTHERS), "counts.csv": counts}, last_year=2014)
    assert rows("select citations from paper_citations where year = 2011") == [(10,)]
