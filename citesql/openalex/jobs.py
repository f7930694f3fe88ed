"""What a fetch was asked for: some authors, a roster, a filter, or one person's peers."""

import os
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from citesql.errors import CitesqlError, check_range
from citesql.ingest.readers.inputs import File
from citesql.ingest.readers.options import ReadOptions
from citesql.openalex import people, rors
from citesql.openalex.client import VALUES_PER_FILTER
from citesql.openalex.people import Person
from citesql.ranking_options import FEW_PEERS

FETCHED = "openalex:"
AUTHORS, PEERS = f"{FETCHED}author/", f"{FETCHED}peers/"
MOST_PEERS = 5_000


@dataclass
class Job:
    """What was asked for. Its sources' paths in the ledger start with `prefix`, or with PEERS."""

    prefix: str
    people: list[Person] = field(default_factory=list)
    roster: File | None = None
    filter: str | None = None
    # Where to look for people who are given by name.
    institutions: list[str] = field(default_factory=list)
    # For the peers of its one person: the fields of a `Design` that the user stated.
    design: dict[str, Any] | None = None
    peers: list[Person] = field(default_factory=list)

    @property
    def name(self) -> str:
        """What its answers are kept under until it is finished."""
        labels = [] if self.roster else [person.label for person in self.people]
        return (self.prefix if self.design is None else PEERS) + " ".join(labels)


def job_for(
    authors: list[str],
    roster: str | os.PathLike[str] | None,
    filter_: str | None,
    peers_of: str | None,
    institutions: list[str],
    peers: int | None,
    seed: int | None,
) -> Job:
    if sum(map(bool, (authors, roster, filter_, peers_of))) != 1:
        raise CitesqlError(
            "Say what to fetch with one of --peers-of, --author, --roster and --filter."
        )
    places = rors.checked(institutions)
    check_range("The number of institutions", len(places), 0, VALUES_PER_FILTER)
    if peers_of:
        return _peers_job(peers_of, places, peers, seed)
    if peers is not None or seed is not None:
        raise CitesqlError("--peers and --seed go with --peers-of.")
    job = _plain_job(authors, roster, filter_)
    if places and not any(person.name for person in job.people):
        raise CitesqlError("--institution goes with --peers-of, or with names to look for.")
    job.institutions = places
    return job


def _plain_job(
    authors: list[str], roster: str | os.PathLike[str] | None, filter_: str | None
) -> Job:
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
            f"{FETCHED}roster{file.path.as_uri().removeprefix('file://')}/",
            people.from_roster(file, ReadOptions()),
            file,
        )
    return Job(AUTHORS, people.from_texts(authors))


def _peers_job(text: str, places: list[str], size: int | None, seed: int | None) -> Job:
    check_range("--peers", size, FEW_PEERS, MOST_PEERS)
    check_range("--seed", seed, 0)
    found = people.from_texts([text])
    ids = [id_ for person in found for id_ in person.ids]
    if not found or (len(ids) > 1 and not all(id_.startswith("A") for id_ in ids)):
        raise CitesqlError(
            "--peers-of takes one person: an ORCID, a name, or their author ids as A1|A2."
        )
    stated = {"institutions": " ".join(places) or None, "size": size, "seed": seed}
    design = {name: value for name, value in stated.items() if value is not None}
    return Job(AUTHORS, [Person("|".join(ids), ids)] if ids else found, design=design)
