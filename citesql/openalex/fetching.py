"""`fetch openalex`: download works with whole histories, and load them in one transaction."""

import hashlib
import json
import os
from collections import defaultdict
from collections.abc import Iterable
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from citesql import database, loading, messages, settings, sqlfiles
from citesql.database import Database
from citesql.errors import CitesqlError, counted
from citesql.intake import Intake
from citesql.openalex import people, works
from citesql.openalex.client import RESUME, VALUES_PER_FILTER, Client, Record, bare_id
from citesql.openalex.early_years import EarlyYears, Yearly
from citesql.openalex.journal import Journal
from citesql.openalex.people import Person
from citesql.settings import LastYear
from citesql.sources import exports, openalex
from citesql.sources.inputs import File
from citesql.sources.options import ReadOptions
from citesql.sources.source import Source, note
from citesql.summary import Summary

FETCHED = "openalex:"


class NothingFoundError(CitesqlError):
    pass


@dataclass
class Job:
    """What was asked for. Its sources' paths in the ledger start with `prefix`."""

    prefix: str
    people: list[Person] = field(default_factory=list)
    roster: File | None = None
    filter: str | None = None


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
    job = _job([authors] if isinstance(authors, str) else list(authors), roster, filter)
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
            intake = Intake(transaction.con)
            _take(intake, job, found, journal.first_year())
            summary = loading.rank(intake, last_year, all_authors)
        journal.forget()
    return summary


def _job(authors: list[str], roster: str | os.PathLike[str] | None, filter_: str | None) -> Job:
    if sum(map(bool, (authors, roster, filter_))) != 1:
        raise CitesqlError("Say what to fetch with one of --author, --roster and --filter.")
    if filter_:
        if "api_key" in filter_ or filter_.startswith("http"):
            raise CitesqlError(
                "--filter takes only a filter, such as authorships.institutions.id:I57206974."
            )
        return Job(f"{FETCHED}filter/{filter_}", filter=filter_)
    if roster:
        file = File(Path(roster).expanduser().resolve())
        if not file.path.is_file():
            raise CitesqlError(f"There is no roster file {roster}.")
        return Job(
            f"{FETCHED}roster{file.path.as_uri()[7:]}/",
            people.from_roster(file, ReadOptions()),
            file,
        )
    return Job(f"{FETCHED}author/", people.from_ids(authors))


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
        f"at most 1 for each work cited before {openalex.FIRST_COUNTED_YEAR}, and far less for most.{left}"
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


def _take(intake: Intake, job: Job, found: dict[str, Record], year: int) -> None:
    """A source for each person, or one for the filter, in place of what the same job stored before."""
    if job.filter:
        _add(
            intake,
            job.prefix,
            list(found.values()),
            openalex.read_fetched(job.prefix, found.values(), None, year),
        )
        return
    by_author: dict[str, dict[str, Record]] = defaultdict(dict)
    for id_, work in found.items():
        for author_id in works.author_ids(work):
            by_author[author_id][id_] = work
    # Without a roster, the author's id is the scholar's, so that an ORCID cannot add them twice.
    owners = {
        person.label if job.roster else min(person.author_ids): person
        for person in job.people
        if person.authors
    }
    notes = [
        note(kind, person.label, f"not fetched: {text}")
        for person in job.people
        for kind, text in person.problems
    ]
    for owner, person in owners.items():
        own = list(
            {
                id_: work
                for author in sorted(person.author_ids)
                for id_, work in by_author[author].items()
            }.values()
        )
        source = openalex.read_fetched(job.prefix + owner, own, owner, year)
        author = person.authors[0]
        about = exports.about_owner(
            source,
            name=author.get("display_name"),
            orcid=bare_id(author.get("orcid")),
            openalex_id=bare_id(author["id"]),
        )
        source.rows = chain(source.rows, about, notes)
        notes = []
        _add(intake, job.prefix + owner, own, source, person.label)
    if job.roster:
        intake.take(job.roster, ReadOptions())
    # Gone are those who left the roster, and ids that OpenAlex has since merged into another.
    labels = {person.label for person in job.people if person.authors}
    for path, entry in intake.loaded.items():
        owner = path.removeprefix(job.prefix)
        was_asked_for = bool(labels & {owner, entry.versions[-1].options.get("scholar")})
        if path.startswith(job.prefix) and owner not in owners and (job.roster or was_asked_for):
            intake.drop(path, entry)


def _add(
    intake: Intake, path: str, records: list[Record], source: Source, label: str | None = None
) -> None:
    sha256 = hashlib.sha256(json.dumps(records).encode()).hexdigest()
    outdated = intake.loaded[path].versions if path in intake.loaded else []
    intake.add(
        f"{FETCHED}{source.owner}" if source.owner else path,
        path,
        sha256,
        ReadOptions(scholar=label),
        [source],
        outdated,
    )
