"""The inputs in ../shared/cases, where absence could be read as zero, or two taken for one."""

import pytest
from helpers import history, problems, rows

import citesql

LATEST = "select max(citations) from paper_citations group by paper_id order by 1"
UNRANKED = "select scholar_id from current_standings where p5_percentile is null order by 1"


@pytest.mark.parametrize(
    ("case", "options", "sql", "expected"),
    [
        ("stated_total", {"last_year": 2019}, LATEST, [0, 9]),
        ("total_above_years/doe.json", {}, LATEST, [9, 12, 15]),
        (
            "total_above_years/works.json",
            {},
            "select distinct paper_id from paper_citations",
            ["W1"],
        ),
        ("missing_batch", {}, UNRANKED, ["s10", "s11", "s9"]),
        ("short_window", {}, "select count(*) from paper_citations", [0]),
        ("late_references", {}, "select min(year) from paper_citations", [2000]),
        ("cut_profile", {}, "select is_incomplete from scholars", [True]),
        ("same_title", {}, "select citations from current_standings order by 1", [12, 132]),
        ("early_pair", {}, "select count(*) from data_problems where kind like 'lone%'", [2]),
    ],
)
def test_the_case_loads_right(shared, case, options, sql, expected):
    citesql.load(shared / "cases" / case, **options)
    assert [value for (value,) in rows(sql)] == expected


def test_the_stray_year_is_listed(shared):
    assert citesql.load(shared / "cases/stray_year").last_year == 2018
    assert problems() == {("stray year", "2021")}


def test_a_reference_with_two_dates_counts_in_the_earlier(shared):
    citesql.load(shared / "cases/two_dates", last_year=2018)
    assert history("a") == {2015: 0, 2016: 0, 2017: 1, 2018: 1}
    assert problems() == {("reference with two years", "a")}
