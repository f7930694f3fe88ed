"""`fetch openalex`: download works with whole histories, and load them in one transaction."""

import os
from collections.abc import Iterable
from contextlib import closing

from citesql import messages
from citesql.api import loading
from citesql.db import database, settings, sqlfiles
from citesql.db.database import Database
from citesql.db.settings import LastYear
from citesql.errors import counted
from citesql.ingest.intake import Intake
from citesql.ingest.summary import Summary
from citesql.openalex import storing
from citesql.openalex.client import RESUME, Client
from citesql.openalex.downloading import NothingFoundError, download, estimate
from citesql.openalex.early_years import Yearly
from citesql.openalex.jobs import job_for
from citesql.openalex.journal import Journal


def fetch_openalex(
    *,
    authors: str | Iterable[str] = (),
    roster: str | os.PathLike[str] | None = None,
    filter: str | None = None,
    db: Database = None,
    last_year: LastYear = None,
    all_authors: bool | None = None,
    base_url: str | None = None,
    dry_run: bool = False,
) -> Summary | None:
    """Fetch the works of some authors, of a roster or of a filter, and rank them.

    A dry run only notes the estimated cost, and returns None.
    """
    job = job_for([authors] if isinstance(authors, str) else list(authors), roster, filter)
    fetched_before = _check_database(db, last_year)
    name = job.prefix + " ".join([] if job.roster else [person.label for person in job.people])
    with (
        closing(Journal(database.locate(db), name)) as journal,
        closing(Client(journal, base_url)) as client,
    ):
        try:
            estimate(client, job)
            if dry_run:
                journal.forget_if_new()
                return None
            found = download(client, job, fetched_before)
        except NothingFoundError:
            journal.forget()  # There is nothing to resume, and next time the answer may differ.
            raise
        except KeyboardInterrupt:
            messages.note(f"Stopped. {RESUME}")
            raise
        messages.note(
            f"Fetched {counted(len(found), 'works')} for {counted(client.credits_spent, 'credits')}."
        )
        with database.transaction(db, create=True) as transaction:
            loading.refuse_demo(transaction)
            with Intake(transaction.con) as intake:
                storing.take(intake, job, found, journal.first_year())
            summary = loading.rank(intake, last_year, all_authors)
        journal.forget()
    return summary


def _check_database(db: Database, last_year: LastYear) -> dict[str, Yearly]:
    """Fail before any credit is spent if the result could not be stored. Returns the early years
    that earlier fetches stored."""
    with database.transaction(db, create=True, keep=False) as transaction:
        loading.refuse_demo(transaction)
        settings.choose(transaction.con, last_year)
        stored = sqlfiles.rows(transaction.con, "openalex.early_years")
    return {id_: dict(zip(years, counts, strict=True)) for id_, years, counts in stored}
