import pytest
from helpers import results

import citesql
from citesql.db import database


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
