"""Turning fetched works into sources, in place of those of an earlier fetch."""

import hashlib
import json
from collections import defaultdict
from itertools import chain

from citesql.ids import bare_id
from citesql.ingest.intake import Intake
from citesql.ingest.readers import exports, openalex
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.readers.source import Source, note
from citesql.openalex import works
from citesql.openalex.client import Record
from citesql.openalex.jobs import FETCHED, Job


def take(intake: Intake, job: Job, found: dict[str, Record], year: int) -> None:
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
        intake.take_all([job.roster], ReadOptions())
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
