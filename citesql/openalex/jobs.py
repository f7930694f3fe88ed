"""What a fetch was asked for: some authors, a roster or a filter."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from citesql.errors import CitesqlError
from citesql.ingest.readers.inputs import File
from citesql.ingest.readers.options import ReadOptions
from citesql.openalex import people
from citesql.openalex.people import Person

FETCHED = "openalex:"


@dataclass
class Job:
    """What was asked for. Its sources' paths in the ledger start with `prefix`."""

    prefix: str
    people: list[Person] = field(default_factory=list)
    roster: File | None = None
    filter: str | None = None


def job_for(authors: list[str], roster: str | os.PathLike[str] | None, filter_: str | None) -> Job:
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
