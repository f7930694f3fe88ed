"""`fetch openalex`: download works with whole histories, and load them in one transaction."""

import os
from collections.abc import Iterable
from contextlib import closing

from citesql import messages
from citesql.api import loading
from citesql.db import database, settings, sqlfiles
from citesql.db.database import Database
from citesql.db.settings import LastYear
from citesql.errors import CitesqlError, counted
from citesql.ingest.intake import Intake
from citesql.ingest.readers.openalex_years import FIRST_COUNTED_YEAR
from citesql.ingest.summary import Summary
from citesql.openalex import people, storing, works
from citesql.openalex.client import RESUME, VALUES_PER_FILTER, Client, Record
from citesql.openalex.early_years import EarlyYears, Yearly
from citesql.openalex.jobs import Job, job_for
from citesql.openalex.journal import Journal


class NothingFoundError(CitesqlError):
    pass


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
            _estimate(client, job)
            if dry_run:
                journal.forget_if_new()
                return None
            found = _download(client, job, fetched_before)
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


def _estimate(client: Client, job: Job) -> None:
    if job.filter:
        number = works.count(client, job.filter)
        listing = works.pages_for(number)
    else:
        messages.progress(f"Looking up {counted(len(job.people), 'authors')}")
        people.resolve(client, job.people)
        for person in job.people:
            for _, problem in person.problems:
                messages.note(f"Not fetched: {person.label}. {problem[0].upper()}{problem[1:]}.")
        authors = {author["id"]: author for person in job.people for author in person.authors}
        if not authors:
            raise NothingFoundError(
                "No id matches exactly one OpenAlex author, so there is nothing to fetch."
            )
        number = sum(author.get("works_count") or 0 for author in authors.values())
        listing = works.pages_for(number) + (len(authors) - 1) // VALUES_PER_FILTER
    left = "" if client.credits_left is None else f" {client.credits_left:,} are left today."
    messages.note(
        f"Estimated cost: {counted(listing, 'credits')} to list about {counted(number, 'works')}, then "
        f"at most 1 for each work cited before {FIRST_COUNTED_YEAR}, and far less for most.{left}"
    )


def _download(client: Client, job: Job, fetched_before: dict[str, Yearly]) -> dict[str, Record]:
    messages.progress("Listing works")
    if job.filter:
        found = works.matching(client, [job.filter])
    else:
        found = works.by_authors(
            client, {id_ for person in job.people for id_ in person.author_ids}
        )
    if not found:
        raise NothingFoundError("OpenAlex has no such works, so there is nothing to load.")
    early = EarlyYears(found, fetched_before)
    if early.credits:
        cost = counted(early.credits, "credits")
        messages.progress(f"Fetching the years before {early.before}: about {cost}")
    early.complete(client)
    return found
