from pathlib import Path

import pytest
from helpers import SMALL, history, load, results, rows, write_tables

import citesql


@pytest.fixture
def loaded():
    load(SMALL, last_year=2006)
    return results()


@pytest.mark.parametrize("order", [sorted(SMALL), sorted(SMALL, reverse=True)])
def test_any_order_over_several_calls(order, small_original):
    write_tables("data", SMALL)
    for name in order:
        citesql.load(f"data/{name}")
    citesql.refresh(last_year=2006)
    assert results() == results(small_original)


def test_loading_again_or_after_a_move_changes_nothing(loaded):
    ledger = rows("from sources order by all")
    assert set(citesql.load("data/*.csv", "data").files.status) == {"unchanged"}
    assert rows("from sources order by all") == ledger
    Path("data").rename("moved")
    assert set(citesql.load("moved").files.status) == {"unchanged"}
    assert {Path(path).parent.name for (path,) in rows("select path from sources")} == {"moved"}
    assert results() == loaded


def test_a_changed_table_replaces_its_earlier_version(loaded):
    changed = SMALL["citations.csv"].replace("p1,2000,1\n", "").replace("p1,2001,4", "p1,2001,9")
    write_tables("data", {"citations.csv": changed})
    summary = citesql.load("data")
    assert "Replaced data/citations.csv: 7 rows of citations; that removed 1 yearly count" in str(
        summary
    )
    assert (history("p1")[2000], history("p1")[2001]) == (0, 9)


def test_unload_restores_the_earlier_state_even_if_the_file_is_gone(loaded):
    write_tables(".", {"more.csv": "paper_id,year,funder\np9,2001,x\np1,2000,y\n"})
    citesql.load("more.csv")
    assert results() != loaded
    Path("more.csv").unlink()
    assert "1 column (such as funder), 1 paper (such as p9)" in str(citesql.unload("more.csv"))
    assert results() == loaded
    with pytest.raises(citesql.CitesqlError, match=r"not loaded.*'papers\.csv'"):
        citesql.unload("paper.csv")
    assert citesql.unload("data").papers == 0


def test_a_dry_run_saves_nothing():
    assert citesql.load(write_tables("data", SMALL), dry_run=True).papers == 5
    assert not Path("citesql.duckdb").exists()


def test_a_folder_may_hold_notes_but_not_a_table_that_cannot_be_read():
    write_tables(
        "data", SMALL | {"README.md": "#", "notes.txt": "Call the library.\n", "~$lock.xlsx": "x"}
    )
    assert citesql.load("data").files.status.value_counts().to_dict() == {
        "loaded": 4,
        "passed over": 2,
    }
    write_tables("data", {"part2.csv": "p1,2002,4\n"})
    with pytest.raises(citesql.CitesqlError, match=r"part2\.csv.*no header"):
        citesql.load("data")
    with pytest.raises(citesql.CitesqlError, match="no file or folder"):
        citesql.load("data/*.parquet")
