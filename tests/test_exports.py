import gzip
import itertools
import json
from functools import partial

import pyarrow as pa
import pyarrow.parquet
import pytest
from helpers import current_careers, history, load, problems, results, rows, write_tables
from made_exports import Paper, json_lines, scholarly, scopus, web_of_science, work
from reading import read

import citesql
from citesql.ingest.readers import json_records, line_blocks

ORCID = "0000-0001-0000-000X"


def steady(first, last, count=1):
    return dict.fromkeys(range(first, last + 1), count)


@pytest.mark.parametrize(
    "export",
    [partial(web_of_science, through=2015), partial(scopus, first=2010, last=2015)],
    ids=["Web of Science", "Scopus"],
)
def test_stray_quotes_lose_no_row(export):
    titles = ['The "hard" case', 'Is it "A", or "B"', '"Quoted" first, then 5" more']
    files = {
        f"{owner}.csv": export(
            [Paper(title, 2010, steady(2010, 2015)), Paper(f"Next by {owner}", 2011, {2012: 7})]
        )
        for owner, title in zip(["ann", "bo", "cy"], titles, strict=True)
    }
    load(files, scholar_per_file=True)
    assert current_careers() == [("ann", 2, 12), ("bo", 2, 12), ("cy", 2, 12)]
    assert {title for (title,) in rows("select title from papers where year = 2010")} == {*titles}


def test_the_owner_that_a_report_names():
    owners = {
        "AUTOR: (Family, G)": "Family, G",
        f"IDENTIFICADORES DE AUTOR: ({ORCID})": ORCID,
        "Given Second (Author)": "Given Second",
        "Article Group for:  Third, Given": "Third, Given",
        "AUTHOR: (One, A OR Two, B)": None,
        "AUTHOR: (One, A) AND TOPIC: (graphene)": None,
        "graphene (Author Keywords)": None,
        "TITLE: (author)": None,
    }
    reports = (
        web_of_science([Paper(search, 2010, steady(2010, 2012))], 2012, search) for search in owners
    )
    load({f"savedrecs ({number}).txt": report for number, report in enumerate(reports)})
    found = rows("select title, scholar_id from papers left join authorships using (paper_id)")
    assert dict(found) == owners
    assert rows("select count(*) from scholars") == [(4,)]


def test_owners_by_file_or_folder_and_the_roster():
    report = web_of_science(
        [Paper("Shared", 2010, steady(2010, 2012), "10.1000/a")], 2012, "TOPIC: (x)"
    )
    roster = (
        f'scholar_id,name,orcid,tenured\nann,,,yes\ns2,"Lé, Bo",,no\ns3,,{ORCID},yes\nidle,,,no\n'
    )
    files = ["ann/savedrecs (2).txt", "bo_le.txt", f"{ORCID}.txt", "stranger.txt"]
    summary = load(dict.fromkeys(files, report) | {"roster.csv": roster}, scholar_per_file=True)
    assert current_careers() == [("ann", 1, 2), ("s2", 1, 2), ("s3", 1, 2), ("stranger", 1, 2)]
    assert rows("select scholars from benchmarks where benchmark = 'tenured'") == [(2,)]
    assert {
        ("scholar with no papers", "idle"),
        ("owner not on the roster", "stranger"),
    } <= problems()
    assert "owner not on the roster (1): stranger" in str(summary)


def test_downloads_of_one_name_add_for_different_owners():
    first, second = (
        Paper("First", 2010, steady(2010, 2012)),
        Paper("Second", 2010, steady(2010, 2012, 2)),
    )
    for scholar, papers in [("ann", [first]), ("bo", [second]), ("bo", [second])]:
        summary = load({"savedrecs.txt": web_of_science(papers, 2012)}, scholar=scholar)
    assert list(summary.files.status) == ["unchanged"]
    assert current_careers() == [("ann", 1, 2), ("bo", 1, 4)]
    first.cited = steady(2010, 2014, 3)
    load({"savedrecs.txt": web_of_science([first], 2014)}, scholar="ann")
    assert current_careers() == [("ann", 1, 12), ("bo", None, None)]
    assert citesql.unload("savedrecs.txt").papers == 0


def test_naming_the_owner_of_a_loaded_export_does_not_add_a_second_person():
    files = {"savedrecs.txt": web_of_science([Paper("A", 2010, steady(2010, 2012))], 2012)}
    load(files)
    load(files, scholar="ann")
    assert current_careers() == [("ann", 1, 2)]


def test_an_older_export_ends_its_owners_record_even_if_a_coauthor_keeps_the_paper_known():
    paper = Paper("Shared", 2000, steady(2000, 2015), "10.1000/a")
    load(
        {"old.txt": web_of_science([paper], 2010), "new.txt": web_of_science([paper], 2015)},
        scholar_per_file=True,
    )
    known = "select scholar_id, max(year) filter (p5_score > 0), max(year) filter (citations > 0)"
    assert rows(f"{known} from scholar_percentiles group by 1 order by 1") == [
        ("new", 2014, 2014),
        ("old", 2009, 2009),
    ]


def test_a_full_batch_is_incomplete_until_the_rest_is_loaded():
    papers = [
        Paper(f"Paper {number}", 2010, steady(2010, 2012), page=str(number))
        for number in range(501)
    ]
    summary = load({"ann/savedrecs.txt": web_of_science(papers[:500], 2012)}, scholar_per_file=True)
    assert rows("select is_incomplete from scholars") == [(True,)]
    assert "incomplete record" in str(summary)
    load({"ann/savedrecs (2).txt": web_of_science(papers[:9], 2012)}, scholar_per_file=True)
    assert rows("select is_incomplete from scholars") == [(True,)]
    load({"ann/savedrecs (1).txt": web_of_science(papers[500:], 2012)}, scholar_per_file=True)
    assert rows("select is_incomplete from scholars") == [(False,)]
    assert current_careers() == [("ann", 501, 1002)]


def test_copies_merge_year_by_year_whatever_the_order():
    title = "Schrödinger <i>cats</i> & dogs: a study"
    files = {
        "old.txt": web_of_science(
            [
                Paper(
                    "SCHRODINGER CATS AND DOGS - A STUDY", 2008, steady(2008, 2016, 9), "10.1000/AB"
                )
            ],
            2016,
        ),
        "small.csv": scopus([Paper(title, 2008, steady(2008, 2021, 1))], 2014, 2021),
        "large.json": json_lines(
            [work("W1", Paper(title, 2008, steady(2008, 2021, 2), "https://doi.org/10.1000/ab"))]
        ),
    }
    write_tables(".", files)
    outcomes = []
    for number, order in enumerate(list(itertools.permutations(files))[::2]):
        for name in order:
            summary = citesql.load(name, db=f"{number}.duckdb")
        outcomes.append(results(f"{number}.duckdb", ["papers", "paper_citations", "data_problems"]))
    assert outcomes[0] == outcomes[1] == outcomes[2]
    assert summary.papers == 1
    # Only the old export covers 2008 to 2011. From 2012, the newer one with the larger total wins.
    assert [history("W1", "0.duckdb")[year] for year in (2011, 2012, 2020)] == [36, 38, 54]
    assert "OpenAlex and Scopus and Web of Science" in str(summary)


def test_papers_that_share_a_title_stay_apart():
    cited = steady(2010, 2012)
    files = {
        "a.txt": web_of_science(
            [Paper("Reply", 2010, cited, page="5"), Paper("Reply", 2010, cited, page="9")], 2012
        ),
        "b.txt": web_of_science(
            [Paper("Reply", 2010, cited, page="9"), Paper("Preface", 2010, cited, volume="2")], 2012
        ),
        "c.txt": web_of_science(
            [Paper("Preface", 2010, cited, volume="3"), Paper("News", 2010, cited, "10.1000/x")],
            2012,
        ),
        "d.txt": web_of_science([Paper("News", 2010, cited, "10.1000/y")], 2012),
    }
    load(files, scholar_per_file=True)
    assert rows("select title, count(*) from papers group by 1 order by 1") == [
        ("News", 2),
        ("Preface", 2),
        ("Reply", 2),
    ]


def test_an_export_joins_the_users_own_table_by_doi():
    own = "paper_id,year,title,doi\nmine,2009,My title,https://doi.org/10.1000/AB\n"
    load(
        {
            "own.csv": own,
            "w.txt": web_of_science(
                [Paper("Theirs", 2010, steady(2010, 2012), "10.1000/ab")], 2012
            ),
        }
    )
    assert rows("select paper_id, year, title, author_count from papers") == [
        ("mine", 2009, "My title", 2)
    ]
    assert history("mine") == {2009: 0, 2010: 1, 2011: 2}


def test_a_lump_leaves_early_ages_unknown_even_for_an_uncited_paper():
    papers = [
        Paper("Old", 2010, steady(2010, 2020)),
        Paper("Uncited", 2010),
        Paper("New", 2016, {2015: 1, 2016: 1}),
    ]
    summary = load({"CTOExport.csv": scopus(papers, 2016, 2019)})
    known = (
        "select title, min(c.year), min(citations) "
        "from paper_citations c join papers using (paper_id) group by 1"
    )
    assert sorted(rows(known)) == [("New", 2016, 2), ("Old", 2015, 6), ("Uncited", 2015, 0)]
    assert summary.last_year == 2019
    assert rows("select citations, p5_score from current_standings") == [(12, 1.5)]
    assert "unknown years (2)" in str(summary) and "earlier start year" in str(summary)


def test_a_translated_scopus_header():
    export = scopus([Paper("A", 2016, steady(2016, 2019))], 2016, 2019)
    load({"s.csv": export.replace("Publication Year,Document Title", "Год публикации,Название")})
    assert current_careers() == [("Family, Given", 1, 3)]


def test_google_scholar_unfilled_has_its_total_and_a_shared_paper_is_one():
    shared = Paper("A paper that two people wrote", 2018, steady(2018, 2021))
    unfilled = Paper(shared.title, 2018, None)
    first = {
        "scholar_id": "aaa",
        "name": "First",
        "interests": ["Cell biology"],
        "container_type": "Author",
    }
    files = {
        "a.json": json.dumps(
            first | {"publications": scholarly("aaa", [shared, Paper("Unfilled", 2019, None)])},
            indent=1,
        ),
        "b.json": json.dumps(
            scholarly(
                "bbb", [unfilled, Paper("Uncited", 2019, {}), Paper("Cited", 2020, {2021: 1})]
            )
        ),
    }
    assert load(files).papers == 4
    assert current_careers() == [("aaa", 2, 4), ("bbb", 3, 3)]
    assert rows("select scholars from benchmarks where benchmark = 'biology'") == [(1,)]


WORKS = [
    work(
        "W1",
        Paper("Old", 2005, steady(2005, 2021)),
        [("A1", f"https://orcid.org/{ORCID}"), (None, None)],
    ),
    work(
        "W2",
        Paper("New", 2015, {2016: 3}),
        [("A1", None), ("A1", None), ("A2", None), ("A9999999999", None)],
        is_retracted=True,
    ),
    work("W3", Paper("Data", 2015, {2016: 5}), [("A2", None)], type="dataset"),
    work("W4", Paper("Alone", 2016), [("A2", None)]),
]


def parquet(records):
    sink = pa.BufferOutputStream()
    pa.parquet.write_table(pa.Table.from_pylist(records), sink)
    return sink.getvalue().to_pybytes()


CONTAINERS = {
    "page": lambda works: json.dumps({"meta": {"count": 4}, "results": works}, indent=2),
    "array": lambda works: json.dumps(works).encode("utf-16"),
    "lines": lambda works: gzip.compress(json_lines(works).encode()),
    "pages": lambda works: json_lines(
        {"meta": {"count": 4}, "results": page} for page in (works[:2], works[2:], [])
    ),
    "parquet": parquet,
    "windows": lambda works: "\ufeff" + json_lines(works).replace("\n", "\r\n \r\n").rstrip(),
    "mac": lambda works: json_lines(works).replace("\n", "\r"),
    "utf-16": lambda works: json_lines(works).encode("utf-16"),
    "mixed": lambda works: json_lines([works[0], {"meta": {}, "results": works[1:3]}, works[3]]),
}


def test_openalex_in_every_container():
    """In the container numbered 5, the works are W15 to W45, so that one load serves all."""
    files = {
        name: pack([each | {key: f"{each[key]}{n}" for key in ("id", "title")} for each in WORKS])
        for n, (name, pack) in enumerate(CONTAINERS.items())
    }
    load(files)
    columns = "paper_id, field, venue, type, author_count, is_retracted"
    papers = {row[0]: row[1:] for row in rows(f"select {columns} from papers")}
    set_aside = {subject for kind, subject in problems() if kind == "set aside by type"}
    for n, name in enumerate(CONTAINERS):
        assert papers[f"W1{n}"] == ("Physics", "Journal of Tests", "article", 2, False), name
        assert papers[f"W2{n}"] == ("Physics", "Journal of Tests", "article", 3, True), name
        old, alone = history(f"W1{n}"), history(f"W4{n}")
        assert (min(old.items()), old[2020], alone[2020]) == ((2011, 7), 16, 0), name
        assert f"W3{n}" in set_aside, name
    assert current_careers() == []


@pytest.mark.parametrize(
    ("record", "message"),
    [
        ('{"id": "W5", ', "line 6: this is not a whole JSON object"),
        ("[1]", "line 6: this is not a whole JSON object"),
        ('{"abstract": ' + "[" * 500 + "]" * 500 + "}", "line 6: this JSON is nested over"),
        ('{"id": "W5", "cited_by_count": "many"}', "work 5, column cited_by_count"),
    ],
    ids=["cut", "array", "deep", "total"],
)
def test_a_bad_work_is_named_in_a_later_batch(monkeypatch, record, message):
    monkeypatch.setattr(line_blocks, "BLOCK_BYTES", 1000)
    monkeypatch.setattr(json_records, "BATCH_BYTES", 1000)
    with pytest.raises(citesql.CitesqlError, match=message):
        load({"works.jsonl": f"{json_lines(WORKS)}\n{record}\n"})


def test_gzipped_works_that_are_cut_short_are_refused():
    packed = gzip.compress(json_lines(WORKS * 2000).encode())
    with pytest.raises(citesql.CitesqlError, match=r"works\.gz cannot be read"):
        load({"works.gz": packed[:-100]})


def test_json_lines_in_a_legacy_encoding():
    works = [each | {"title": "Société générale des économies"} for each in WORKS]
    text = "".join(json.dumps(each, ensure_ascii=False) + "\n" for each in works)
    load({"works.jsonl": text.encode("cp1252")})
    assert rows("select distinct title from papers") == [(works[0]["title"],)]


def test_references_are_read_instead_of_counts_if_asked_for():
    cited = [f"https://openalex.org/{id_}" for id_ in ("W1", "W7", "W1")]
    works = [WORKS[0], WORKS[1] | {"referenced_works": cited}]
    source, found = read(json_lines(works), from_references=True)
    ids = {row["code"]: row["id"] for row in found["reference_ids"]}
    (listed,) = found["references"]
    assert (ids[listed["citing"]], listed["lines"]) == ("W2", [2, 2])
    assert sorted(ids[code] for code in listed["cited"]) == ["W1", "W7"]
    assert "histories" not in found
    assert (source.last_year, source.export_year) == (None, 2021)


def test_openalex_authors_are_ranked_only_if_named_listed_or_all_asked_for():
    files = {"works.jsonl": json_lines(WORKS)}
    load(files, scholar="https://openalex.org/A2")
    assert current_careers() == [("A2", 2, 3)]
    load({"roster.csv": f"scholar_id,orcid\nann,{ORCID}\n"})
    assert current_careers() == [("A2", 2, 3), ("ann", 2, 19)]
    assert rows("select name from scholars where scholar_id = 'ann'") == [("Name A1",)]
    load({}, all_authors=True, all_types=True)
    assert current_careers() == [("A2", 3, 8), ("ann", 2, 19)]


def test_in_a_snapshot_the_newest_version_wins_and_old_partitions_are_current():
    stale = work("W1", Paper("Stale", 2014, {2015: 9}), [("A1", None)], updated="2016-01-01")
    untouched = work(
        "W2", Paper("Untouched", 2014, {2015: 1}), [("A2", None)], updated="2016-01-01"
    )
    fresh = work("W1", Paper("Fresh", 2014, {2015: 2}), [("A2", None)])
    files = {
        "works/updated_date=2016-01-01/part_0000.gz": gzip.compress(
            json_lines([stale, untouched]).encode()
        ),
        "works/updated_date=2021-06-01/part_0000.parquet": parquet(
            [fresh | {"is_xpac": False}, WORKS[3] | {"is_xpac": True}]
        ),
        "works/manifest": '{"entries": []}',
        "authors/updated_date=2021-06-01/part_0000.gz": gzip.compress(
            b'{"id": "A1", "works_count": 1}\n'
        ),
    }
    load(files, all_authors=True)
    assert rows("select title from papers order by paper_id") == [("Fresh",), ("Untouched",)]
    assert current_careers() == [("A2", 2, 3)]
    assert rows("select last_year from corpus") == [(2020,)]


@pytest.mark.parametrize(
    ("papers", "references"),
    [
        (
            "doi,year\n10.1000/A,2000\n10.1000/b,2001\n",
            "oci,citing,cited,creation\n1,10.1000/b,10.1000/a,\n2,10.9/z,10.1000/a,2000-06\n",
        ),
        (
            "paper_id,doi,year\n1,10.1000/a,2000\n2,10.1000/b,2001\n",
            "id,citing,cited,creation\n"
            "1,omid:br/1 doi:10.1000/b pmid:2,omid:br/2 doi:10.1000/A,2001\n"
            "2,omid:br/3,doi:10.1000/a omid:br/2,2000\n",
        ),
        (
            "pmid,year,title,citation_count\n1,2000,A,9\n2,2001,B,0\n3,2000,C,0\n",
            "citing,referenced\n2,1\n3,1\n",
        ),
        (
            "doi,date\n10.1103/A,2000-01-05\n10.1103/B,2001-02-01\n10.1103/C,2000-09-01\n",
            "citing_doi,cited_doi\n10.1103/B,10.1103/A\n10.1103/C,10.1103/A\n",
        ),
        (
            "paperid,year\nW1,2000\nW2,2001\n",
            "citing_paperid,cited_paperid,year,ref_year\nW2,W1,2001,2000\nW3,W1,2000,2000\n",
        ),
    ],
    ids=["OpenCitations", "OpenCitations v2", "iCite", "APS", "SciSciNet"],
)
def test_reference_lists(papers, references):
    load({"papers.csv": papers, "references.csv": references}, last_year=2001)
    assert rows("select age, max(citations) from paper_citations group by 1 order by 1") == [
        (1, 1),
        (2, 2),
    ]
    assert problems() == set()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (
            "Authors,Title,Year,Source title,DOI,EID\nA,T,2000,S,10.1/x,2-s2\n",
            "Citation information",
        ),
        ("PT\tAU\tTI\tPY\nJ\tA\tT\t2000\n", "Full Record"),
        ("FN Clarivate Analytics Web of Science\nVR 1.0\n", "Full Record"),
        (
            json_lines(
                [{"id": "https://openalex.org/W1", "publication_year": 2000, "authorships": []}]
            ),
            "counts_by_year",
        ),
        (
            json.dumps({"id": "https://openalex.org/A1", "works_count": 1, "counts_by_year": []}),
            "fetch openalex",
        ),
        (
            json_lines([WORKS[0], work("W2", Paper("A", 2015, {2016: -1}))]),
            "work 2, column cited_by_count: '-1' is negative",
        ),
        (
            json.dumps(scholarly("a", [Paper("A", 2015, {2016: -1})])),
            "publication 1, cites_per_year: -1 is negative",
        ),
        (
            web_of_science([Paper("A", 2010, {2011: "x"})], 2012),
            "line 5, column 2011: 'x' is not a number",
        ),
        (web_of_science([Paper("A", 2010)], 2012)[:-9], "line 5: the header has 44 columns"),
    ],
    ids=range(9),
)
def test_refusals_name_the_cause_and_the_cure(content, message):
    with pytest.raises(citesql.CitesqlError, match=message):
        load({"export.csv": content})


def test_an_orcid_gets_nothing_from_a_file_that_does_not_list_it():
    load({"a.jsonl": json_lines(WORKS[:1]), "b.jsonl": json_lines(WORKS[3:])}, scholar=ORCID)
    assert current_careers() == [(ORCID, 1, 16)]


def test_a_cut_page_marks_the_listed_scholar_who_wrote_all_of_it():
    page = json.dumps({"meta": {"count": 300}, "results": WORKS[:2]})
    load({"page.json": page, "roster.csv": "scholar_id,openalex_id\nann,A1\nbo,A2\n"})
    assert rows("select scholar_id from scholars where is_incomplete") == [("ann",)]


@pytest.mark.parametrize(
    ("roster", "owners"),
    [(f"ann,Ann Lee,{ORCID}", ["0000-0002-0000-0002"]), ("ann,Ann Lee,", ["one", "other"])],
)
def test_a_namesake_is_not_taken_for_the_person_on_the_roster(roster, owners):
    report = web_of_science([Paper("A", 2010, steady(2010, 2012))], 2012, "AUTHOR: (Lee, Ann)")
    files = {f"{owner}.txt": report for owner in owners}
    load(files | {"roster.csv": f"scholar_id,name,orcid\n{roster}\n"}, scholar_per_file=True)
    assert [scholar for scholar, *_ in current_careers()] == owners


def test_two_peoples_downloads_in_one_folder_are_not_one_scholar():
    def report(name):
        return web_of_science([Paper(name, 2010, steady(2010, 2012))], 2012, f"AUTHOR: ({name})")

    load(
        {"savedrecs.txt": report("Lee, Ann B."), "savedrecs (1).txt": report("Lee, A")},
        scholar_per_file=True,
    )
    assert current_careers() == [("data", 2, 4)]
    with pytest.raises(citesql.CitesqlError, match="would call both data"):
        load({"savedrecs (2).txt": report("Lee, Bo")}, scholar_per_file=True)


def test_a_plain_table_beside_exports_is_not_a_scholar():
    files = {
        "papers.csv": "paper_id,year\np,2010\n",
        "ann.txt": web_of_science([Paper("A", 2010, {2011: 1})], 2012),
    }
    load(files, scholar_per_file=True)
    assert rows("select scholar_id from scholars") == [("ann",)]


def test_a_paper_older_than_a_reports_columns_starts_from_its_total():
    load({"w.txt": web_of_science([Paper("Old", 1985, steady(1985, 1995), "10.1000/a")], 1995)})
    assert history("10.1000/a") == {year: year - 1984 for year in range(1989, 1995)}
