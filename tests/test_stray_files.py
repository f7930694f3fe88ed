"""Files in a data folder that must not be taken for somebody's record."""

from pathlib import Path

import pytest
from helpers import rows, write_tables
from made_lists import scopus

import citesql
from citesql.ingest import own_output
from citesql.ingest.readers.inputs import File


def record(person):
    return scopus([(f"Paper {year} of {person}", year, 2024 - year) for year in range(2015, 2024)])


def owners():
    return rows("select scholar_id, count(*) from authorships group by all order by all")


def test_downloads_that_were_not_renamed_are_not_taken_for_one_more_person():
    files = {"Ann.csv": record("Ann"), "scopus.csv": record("Bo"), "scopus (1).csv": record("Cy")}
    write_tables("exports", files)
    with pytest.raises(citesql.CitesqlError, match=r"scopus.*/Ann\.csv.*Rename"):
        citesql.load("exports", scholar_per_file=True)
    Path("exports/scopus.csv").rename("exports/Bo.csv")
    citesql.load("exports/scopus (1).csv", scholar="Cy")
    citesql.load("exports/Ann.csv", "exports/Bo.csv", scholar_per_file=True)
    assert owners() == [("Ann", 9), ("Bo", 9), ("Cy", 9)]


def test_a_persons_own_folder_may_hold_both_kinds_of_name():
    write_tables("Ann", {"Ann.csv": record("Ann"), "scopus.csv": record("her youth")})
    citesql.load("Ann", scholar_per_file=True)
    assert owners() == [("Ann", 18)]


def test_the_saved_result_of_every_study_is_known():
    citesql.demo(scholars=40, forecast=False)
    citesql.add_indicator("i10")
    options = {
        "paper_fit": {"paper": rows("select min(paper_id) from papers")[0][0]},
        "ways_of_counting": {"scholar": "sim-s01"},
        "citation_backtest": {"horizon": 5},
        "citation_coverage": {"horizon": 1},
        "prediction": {"years": 10, "from_age": 5, "age": 10},
        "prediction_features": {"years": 10, "from_age": 5},
        "unit_roots": {"years": 15, "sample": 5},
        "robustness": {"paper_score": "p10"},
    }
    saved = {
        "indicator list": citesql.list_indicators(),
        # These two have a paper_id and an age, as a table of citations by age does.
        "points": citesql.study("collapse", show="points"),
        "papers": citesql.study("citation_backtest", horizon=5, show="papers"),
    }
    for name in citesql.list_studies().study:
        saved[name] = citesql.study(name, **options.get(name, {}))
    for name, result in saved.items():
        result.to_csv("result.csv", index=False)
        assert own_output.kind_of(File(Path("result.csv").resolve())), name
