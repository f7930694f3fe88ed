import duckdb
import pytest
from helpers import results, rows

import citesql
from citesql import migrations
from citesql.migrations import Migration


def ship(monkeypatch, *more):
    shipped = [*migrations.shipped(), *more]
    monkeypatch.setattr(migrations, "shipped", lambda: shipped)


def test_a_new_migration_is_applied_once_and_keeps_every_row(small, monkeypatch):
    before = results()
    ship(monkeypatch, Migration("0999_note", "alter table cs_base.sources add column note varchar"))
    assert citesql.migrate() == ["0999_note"]
    assert citesql.migrate() == []
    assert results() == before


def test_a_failing_migration_leaves_no_trace(small, monkeypatch):
    ship(
        monkeypatch, Migration("0999_bad", "create table cs_base.half (x int); drop table nothing")
    )
    with pytest.raises(duckdb.CatalogException):
        citesql.migrate()
    assert rows("from duckdb_tables() where table_name = 'half'") == []
    assert rows("from cs_base.migrations where version = 999") == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("update cs_base.migrations set sha256 = 'edited'", "checksum"),
        ("insert into cs_base.migrations values (999, '0999_future', '', now())", "newer citesql"),
        ("drop table cs_base.migrations", "not a citesql database"),
    ],
)
def test_a_file_that_this_release_must_not_touch_is_refused(small, change, message):
    citesql.run_sql(change, write=True)
    before = small.read_bytes()
    for command in (citesql.migrate, citesql.refresh, citesql.status, citesql.demo):
        with pytest.raises(citesql.CitesqlError, match=message):
            command()
    assert small.read_bytes() == before
