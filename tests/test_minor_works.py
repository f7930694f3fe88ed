"""What is set aside as not research, from any source."""

import pandas as pd
from helpers import rows, write_tables
from made_exports import Paper, web_of_science

import citesql

TYPES = [
    "Correction",
    "Erratum",
    "Meeting Abstract",
    "Retraction",
    "peer-review",
    "Correction; Early Access",
]
RESEARCH_TYPES = [
    "Article",
    "Review",
    "Article; Retracted Publication",
    "Retracted",
    "peer-reviewed",
    "other",
]
TITLES = [
    "Weyl metals (vol 12, pg 345, 2010)",
    "COLD GASES (VOL 72, ART NO 2977, 1994)",
    "Heusler phases (Retraction of vol 82, 134520, 2010)",
]
WORDED_TITLES = [
    "Erratum: Parsing",
    "Corrigendum to “Parsing”",
    "Author Correction: Parsing",
    "Retraction Note: Parsing",
]
RESEARCH_TITLES = [
    "Heusler phases (Retracted article. See vol. 83, pg 19901, 2011)",
    "Correction to the resistance of an interface",
    "Errata in medical journals",
    "Retraction of a liquid sheet",
    "A history of printing (vol 2)",
]


def test_types_and_certain_titles_are_set_aside_and_can_be_brought_back():
    papers = pd.DataFrame(
        [{"paper_id": text, "type": text} for text in TYPES + RESEARCH_TYPES]
        + [{"paper_id": text, "title": text} for text in TITLES + RESEARCH_TITLES]
    ).assign(year=2010)
    citesql.load(papers)
    research = {*RESEARCH_TYPES, *RESEARCH_TITLES}
    assert {id_ for (id_,) in rows("select paper_id from papers")} == research
    citesql.include("Erratum", reason="it has new results")
    assert {id_ for (id_,) in rows("select paper_id from papers")} == research | {"Erratum"}
    assert rows("select paper_id, change from corrections") == [("Erratum", "included")]
    assert citesql.refresh(all_types=True).papers == len(papers)


def test_a_notices_wording_is_certain_in_an_export_and_a_doubt_in_the_users_table():
    titles = WORDED_TITLES + RESEARCH_TITLES
    report = web_of_science([Paper(title, 2010, {2011: 1, 2012: 1}) for title in titles], 2012)
    citesql.load(write_tables("data", {"report.txt": report}), db="export.duckdb")
    assert {title for (title,) in rows("select title from papers", "export.duckdb")} == {
        *RESEARCH_TITLES
    }
    own = pd.DataFrame({"paper_id": titles, "title": titles, "year": 2010, "scholar_id": "s"})
    assert citesql.load(own).papers == len(titles)
    assert set(WORDED_TITLES) <= set(citesql.query("doubts").paper_id)


def test_a_paper_stays_if_its_erratum_has_the_same_doi():
    paper = Paper("Weyl metals", 2010, {2012: 5}, "10.1000/weyl")
    erratum = Paper(TITLES[0], 2010, doi=paper.doi)
    assert (
        citesql.load(write_tables("data", {"a.txt": web_of_science([paper, erratum], 2015)})).papers
        == 1
    )
