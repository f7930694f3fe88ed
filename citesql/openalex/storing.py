"""Turning fetched works into sources, in place of those of an earlier fetch."""

import datetime
import hashlib
import json
import shlex
from collections import Counter
from collections.abc import Iterator
from itertools import chain

from citesql.errors import counted
from citesql.ids import bare_id
from citesql.ingest.intake import Intake
from citesql.ingest.ledger import Entry
from citesql.ingest.readers import exports, openalex
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.readers.source import Rows, note
from citesql.ingest.summary import Change
from citesql.openalex.downloading import Part
from citesql.openalex.jobs import FETCHED, PEERS, Job
from citesql.openalex.peer_sample import MEMBER
from citesql.openalex.people import Person


def take(intake: Intake, job: Job, parts: list[Part], day: datetime.date) -> None:
    """A source for each part, in place of what the same job stored before."""
    groups = {job.prefix: job.people} | ({} if job.design is None else {PEERS: job.peers})
    notes = [row for prefix, people in groups.items() for row in _notes(intake, prefix, people)]
    for part in parts:
        _add(intake, part, day, notes if part is parts[0] else [])
    if job.roster:
        intake.take_all([job.roster], ReadOptions())
    fetched = {part.path for part in parts}
    for prefix, people in groups.items():
        is_everyone = bool(job.roster) or prefix == PEERS
        by_label = {person.label: person for person in people}
        for path, entry in intake.loaded.items():
            if path.startswith(prefix) and path not in fetched:
                asked = [by_label[each] for each in _labels(prefix, entry) & by_label.keys()]
                has_left = is_everyone and not asked
                # Whoever could not be looked up stays.
                has_another_id = asked and all(person.authors for person in asked)
                if has_left or has_another_id:
                    intake.drop(path, entry)


def with_peers_as_one(changes: list[Change]) -> list[Change]:
    """A line for each peer would bury the rest of the summary."""
    statuses = Counter(change.status for change in changes if change.file.startswith(PEERS))
    others = [change for change in changes if not change.file.startswith(PEERS)]
    return others + [
        Change(f"{PEERS}*", status, f"the works of {counted(number, 'peers')}")
        for status, number in statuses.items()
    ]


def _labels(prefix: str, entry: Entry) -> set[str]:
    """What the person of a stored source may be asked for as."""
    return {entry.path.removeprefix(prefix), entry.versions[-1].options.get("scholar", "")}


def _notes(intake: Intake, prefix: str, people: list[Person]) -> Iterator[Rows]:
    kept = {
        label: f"; their earlier papers stay until `citesql unload {shlex.quote(path)}`"
        for path, entry in intake.loaded.items()
        if path.startswith(prefix)
        for label in _labels(prefix, entry)
    }
    for person in people:
        for kind, text in person.problems:
            yield note(kind, person.label, f"not fetched: {text}{kept.get(person.label, '')}")


def _add(intake: Intake, part: Part, day: datetime.date, notes: list[Rows]) -> None:
    records, is_peer = list(part.works.values()), part.path.startswith(PEERS)
    source = openalex.read_fetched(part.path, records, part.owner, day, part.first_year)
    if part.person:
        author = part.person.authors[0]
        about = exports.about_owner(
            source,
            name=author.get("display_name"),
            orcid=bare_id(author.get("orcid")),
            openalex_id=bare_id(author["id"]),
            **{MEMBER: "true" if is_peer else None},
        )
        source.rows = chain(source.rows, about, notes)
    intake.add(
        f"{FETCHED}{part.owner}" if part.owner and not is_peer else part.path,
        part.path,
        hashlib.sha256(json.dumps(records).encode()).hexdigest(),
        ReadOptions(scholar=part.person.label if part.person else None),
        [source],
        intake.loaded[part.path].versions if part.path in intake.loaded else [],
    )
