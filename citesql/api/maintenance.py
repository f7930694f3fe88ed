"""Looking after a database without loading anything: migrate and refresh."""

from citesql.api import rebuilding
from citesql.db import database, settings
from citesql.db.database import Database
from citesql.db.settings import LastYear
from citesql.ingest import mixing
from citesql.ingest.summary import Summary, summarise


def migrate(*, db: Database = None) -> list[str]:
    """Bring a database up to this release, or create an empty one. Returns the migrations run."""
    with database.transaction(db, create=True) as transaction:
        rebuilding.upgrade(transaction.con)
        return transaction.migrated


def refresh(
    *,
    db: Database = None,
    last_year: LastYear = None,
    all_authors: bool | None = None,
    all_types: bool | None = None,
    absent: str | None = None,
    mix_databases: bool | None = None,
    mix_dates: bool | None = None,
    memory_limit: str | None = None,
) -> Summary:
    """Rebuild every derived table and view from what is loaded.

    Given `last_year`, `all_authors`, `all_types` or `absent`, it rebuilds only what they change.
    """
    with database.transaction(db, memory_limit=memory_limit) as transaction:
        settings.choose(transaction.con, last_year, all_authors, all_types, absent)
        settings.allow_mixing(transaction.con, mix_databases, mix_dates)
        if (last_year, all_authors, all_types, absent) == (None,) * 4:
            rebuilding.rebuild(transaction.con)
        else:
            rebuilding.update(transaction.con)
        settings.check_data_reaches(transaction.con, last_year)
        if False in (mix_databases, mix_dates):
            mixing.refuse_unfair(transaction.con)
        return summarise(transaction.con, [])
