"""What a file leaves out is zero only where the rest of the data makes that believable."""

import json

import pytest
from helpers import history, load, problems, rows, write_tables
from made_exports import Paper, json_lines, scholarly, work
from made_tables import counts, papers

import citesql

PUBLISHED = {f"p{person}_{n}": 2004 + n for person in range(10) for n in range(6)}
AUTHORS = "paper_id,scholar_id\n" + "".join(f"{paper},s{paper[1]}\n" for paper in PUBLISHED)


def steady(published, years=range(2000, 2017)):
    return {
        paper: {year: 1 + (number + year) % 4 for year in years if year >= start}
        for number, (paper, start) in enumerate(published.items())
    }


def without(*people):
    return {paper: year for paper, year in PUBLISHED.items() if int(paper[1]) not in people}


def test_whole_records_without_counts_are_unknown_until_the_user_says_otherwise():
    by_year = dict(sorted(PUBLISHED.items(), key=lambda item: item[1]))
    tables = {"p.csv": papers(by_year), "a.csv": AUTHORS, "c.csv": counts(steady(without(2, 7)))}
    assert "--absent uncited" in str(load(tables))
    unranked = "select scholar_id from current_standings where p5_percentile is null order by 1"
    assert rows(unranked) == [("s2",), ("s7",)]
    citesql.refresh(absent="uncited")
    citesql.load(write_tables("more", {"p.csv": papers({"q": 2010})}))
    assert (rows(unranked), history("p2_0")[2015]) == ([], 0)


@pytest.mark.parametrize("second_file", [False, True])
def test_a_stretch_of_papers_without_counts_is_unknown(second_file):
    counted = without(8, 9)
    rest = {paper: year for paper, year in PUBLISHED.items() if paper not in counted}
    listed = {"p.csv": papers(counted), "q.csv": papers(rest)}
    load(
        (listed if second_file else {"p.csv": papers(PUBLISHED)})
        | {"c.csv": counts(steady(counted))}
    )
    assert {paper for (paper,) in rows("select paper_id from paper_citations")} == set(counted)


def test_uncited_papers_at_the_end_of_a_list_sorted_by_citations_are_uncited():
    cited = {f"p{n}": {2005 + n % 10: 60 - n} for n in range(60)}
    listed = dict.fromkeys([*cited, *(f"u{n}" for n in range(15))], 2005)
    load({"p.csv": papers(listed), "c.csv": counts(cited)})
    assert history("u3")[2010] == 0


def test_scattered_uncited_papers_are_uncited():
    counted = {paper: year for n, (paper, year) in enumerate(PUBLISHED.items()) if n % 4}
    summary = load({"p.csv": papers(PUBLISHED), "a.csv": AUTHORS, "c.csv": counts(steady(counted))})
    assert history("p0_0")[2015] == 0
    assert "Nothing was set aside" in str(summary)


def test_one_batchs_late_start_is_a_window_beside_a_whole_batch():
    late = {f"w{n}": 2004 + n for n in range(5)}
    tables = {
        "p.csv": papers(PUBLISHED | late),
        "whole.csv": counts(steady(PUBLISHED)),
        "window.csv": counts(steady(late, range(2012, 2017))),
    }
    load(tables)
    assert (history("w0"), min(history("p0_0"))) == ({}, 2004)


def test_one_paper_may_sleep_for_years():
    load({"p.csv": papers({"a": 2000}), "c.csv": counts(steady({"a": 2000}, range(2010, 2017)))})
    assert history("a")[2009] == 0


def test_references_that_start_late_do_not_cover_the_years_before():
    published = {f"w{year}_{n}": year for year in range(1990, 2000) for n in range(8)}
    links = [
        f"{citing},w{year - back}_{citing[-1]}\n"
        for citing, year in published.items()
        for back in (1, 2, 3, 4)
        if year >= 1995
    ]
    load({"p.csv": papers(published), "r.csv": "citing_id,cited_id\n" + "".join(links)})
    assert (history("w1992_0"), history("w1995_0")) == ({}, {1995: 0, 1996: 1, 1997: 2, 1998: 3})


@pytest.mark.parametrize(
    ("people", "stray"), [(range(10), 2017), (range(10), 2019), ([0, 1], 2018)]
)
def test_a_stray_row_does_not_move_the_last_year(people, stray):
    published = {paper: year for paper, year in PUBLISHED.items() if int(paper[1]) in people}
    yearly = steady(published)
    yearly["p0_0"][stray] = 90
    assert load({"p.csv": papers(published), "c.csv": counts(yearly)}).last_year == 2015
    assert ("stray year", str(stray)) in problems()


def test_a_paper_is_held_to_its_stated_total():
    listed = "paper_id,year,title,cites\n" + "".join(
        f"{paper},2015,Title,{total}\n"
        for paper, total in {"near": 12, "uncited": 0, "absent": 50, "short": 90, "over": 1}.items()
    )
    yearly = {paper: {2015: 4, 2016: 6} for paper in ("near", "short", "over")}
    load({"p.csv": listed, "c.csv": counts(yearly)}, last_year=2016)
    assert rows("select paper_id, citations from paper_citations where age = 2 order by 1") == [
        ("near", 10),
        ("uncited", 0),
    ]
    assert {subject for kind, subject in problems() if kind.startswith("total")} == {
        *("absent", "short", "over")
    }


def test_totals_from_another_date_do_not_blank_the_well_cited():
    listed = "paper_id,year,title,cites\n" + "".join(
        f"{paper},{year},Title,200\n" for paper, year in PUBLISHED.items()
    )
    summary = load({"p.csv": listed, "c.csv": counts(steady(PUBLISHED))})
    assert rows("select count(distinct paper_id) from paper_citations") == [(60,)]
    assert "total does not match its years (60)" in str(summary)


def test_an_exports_record_is_held_to_its_total_and_another_copy_can_stand_in():
    cited = {2018: 3, 2019: 3, 2020: 3, 2021: 1}
    paper = Paper("A title that is long enough to match", 2018, cited, doi="10.1/a")
    load({"one.jsonl": json_lines([work("W1", paper, cited_by_count=80)])})
    assert history("W1") == {}
    load({"two.jsonl": json_lines([work("W2", paper)])})
    assert history("W1")[2020] == 9
    assert ("records merged", "W2") in problems()


def test_a_profile_is_held_to_its_own_figures():
    stated = {"ann": {"citedby": 900}, "bo": {"hindex": 12}, "cy": {"citedby": 21, "hindex": 2}}
    files = {}
    for who, figures in stated.items():
        own = [Paper(f"Paper {n} by {who}", 2018, {2018: 5, 2019: 5}) for n in range(2)]
        profile = {
            "scholar_id": who,
            "container_type": "Author",
            "publications": scholarly(who, own),
        }
        files[f"{who}.json"] = json.dumps(profile | figures)
    load(files)
    is_cut = dict(rows("select scholar_id, is_incomplete from scholars"))
    assert is_cut == {"ann": True, "bo": True, "cy": False}
