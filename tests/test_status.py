"""`citesql status` lists what the user chose, and none of the database's own bookkeeping."""

import duckdb
from helpers import SMALL, write_tables

import citesql


def settings(db=None):
    shown = citesql.status(db=db).query("topic == 'setting'")
    return dict(zip(shown["item"], shown["value"], strict=True))


def test_only_the_users_choices_are_shown_as_settings(small):
    assert settings() == {}
    citesql.refresh(
        all_authors=True, all_types=True, absent="uncited", mix_databases=True, mix_dates=True
    )
    citesql.set_author_lists("complete")
    chosen = {
        "absent": "uncited",
        "all authors": "true",
        "all types": "true",
        "author lists": "complete",
        "mix databases": "true",
        "mix dates": "true",
    }
    assert settings() == chosen
    citesql.export("snapshot.duckdb")
    assert settings("snapshot.duckdb") == chosen


def test_a_users_connection_has_no_settings_at_first():
    with duckdb.connect() as con:
        citesql.load(write_tables("data", SMALL), last_year=2006, db=con)
        assert settings(con) == {}
