import duckdb
import pytest
from helpers import history, load, results

import citesql
from citesql.db import database, memory
from citesql.ingest.readers import delimited


def limit_in_bytes(con):
    return con.sql("select parse_formatted_bytes(current_setting('memory_limit'))").fetchall()[0][0]


def test_duckdb_gets_half_of_the_limit_given_or_set(small, monkeypatch):
    with database.transaction(None, memory_limit="2 GiB") as transaction:
        assert limit_in_bytes(transaction.con) == 1 << 30
    monkeypatch.setenv("CITESQL_MEMORY_LIMIT", "4gib")
    with citesql.connect() as con:
        assert limit_in_bytes(con) == 2 << 30


@pytest.mark.parametrize(
    ("size", "message"), [("4", "such as 4GB"), ("1GB'; --", "such as 4GB"), ("5MB", "at least")]
)
def test_a_limit_that_is_no_size_or_too_small_is_refused(small, cli, size, message):
    before = results()
    assert message in cli("refresh", "--memory-limit", size, fails=True).stderr
    assert results() == before


def test_room_that_was_made_is_given_back_even_by_a_transaction_that_fails():
    with duckdb.connect(config={"memory_limit": "4GiB"}) as con:
        con.begin()
        with pytest.raises(duckdb.InvalidInputException), memory.making_room(con, 0.75):
            assert limit_in_bytes(con) == 1 << 30
            con.execute("select error('stop')").fetchall()
        con.rollback()
        assert limit_in_bytes(con) == 4 << 30


def test_counts_that_wait_in_narrow_types_keep_their_values(monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 64)
    counts = dict(enumerate([255] * 8 + [65_535] * 8 + [100_000_000, 1], 2000))
    lines = "".join(f"p,{year},{count}\n" for year, count in counts.items())
    tables = {"p.csv": "paper_id,year\np,2000\n", "c.csv": f"paper_id,year,citations\n{lines}"}
    load(tables, last_year=2017, counts="yearly")
    assert history("p")[2017] == sum(counts.values())
