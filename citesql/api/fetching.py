"""`fetch openalex`: download works with their histories, and load them in one transaction."""

import os
from collections.abc import Iterable
from contextlib import closing

from citesql import messages
from citesql.api import loading
from citesql.db import database, settings
from citesql.db.database import Database
from citesql.db.settings import LastYear
from citesql.errors import counted
from citesql.ingest.intake import Intake
from citesql.ingest.summary import Summary
from citesql.openalex import peer_sample, storing
from citesql.openalex.client import RESUME, Client, NothingFoundError
from citesql.openalex.downloading import Download
from citesql.openalex.earlier import Earlier
from citesql.openalex.jobs import Job, job_for
from citesql.openalex.journal import Journal


def fetch_openalex(
    *,
    authors: str | Iterable[str] = (),
    roster: str | os.PathLike[str] | None = None,
    filter: str | None = None,
    peers_of: str | None = None,
    institutions: str | Iterable[str] = (),
    peers: int | None = None,
    seed: int | None = None,
    early_years: bool | None = None,
    db: Database = None,
    last_year: LastYear = None,
    all_authors: bool | None = None,
    base_url: str | None = None,
    dry_run: bool = False,
) -> Summary | None:
    """Fetch the works of some authors, of a roster or of a filter, and rank them.

    `peers_of` fetches one person and a random sample of `peers` researchers in their topics, at
    `institutions` if given, as the benchmark `peers`. A name in place of an id only lists the
    candidates. A dry run only notes the estimated cost, and returns None.
    """
    job = job_for(_listed(authors), roster, filter, peers_of, _listed(institutions), peers, seed)
    earlier = _check_database(db, job, last_year)
    with (
        closing(Journal(database.locate(db), job.name)) as journal,
        closing(Client(journal, base_url)) as client,
    ):
        download = Download(client, job, earlier, early_years)
        try:
            download.estimate()
            if dry_run:
                journal.forget_if_new()
                return None
            parts = download.parts()
        except NothingFoundError:
            journal.forget()  # There is nothing to resume, and next time the answer may differ.
            raise
        except KeyboardInterrupt:
            messages.note(f"Stopped. {RESUME}")
            raise
        works = len({id_ for part in parts for id_ in part.works})
        messages.note(
            f"Fetched {counted(works, 'works')} for {counted(client.credits_spent, 'credits')}."
        )
        with database.transaction(db, create=True) as transaction:
            loading.refuse_demo(transaction)
            if download.sample:
                peer_sample.store(transaction.con, download.sample)
            with Intake(transaction.con) as intake:
                storing.take(intake, job, parts, journal.first_day())
            summary = loading.rank(intake, last_year, all_authors)
        journal.forget()
    if download.sample:
        summary.changes = storing.with_peers_as_one(summary.changes)
        summary.advice += [
            f"The benchmark {peer_sample.BENCHMARK}: {download.sample.description}",
            f"Next: `citesql report {parts[0].owner} --benchmark {peer_sample.BENCHMARK} "
            "--output report.html`",
        ]
    return summary


def _listed(texts: str | Iterable[str]) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts)


def _check_database(db: Database, job: Job, last_year: LastYear) -> Earlier:
    """Fail before any credit is spent if the result could not be stored."""
    with database.transaction(db, create=True, keep=False) as transaction:
        loading.refuse_demo(transaction)
        settings.choose(transaction.con, last_year)
        if job.design is not None:
            peer_sample.check_name_is_free(transaction.con)
        return Earlier.read(transaction.con)
