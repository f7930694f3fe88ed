"""Estimating what a fetch costs, and downloading its works and their histories."""

import dataclasses
from dataclasses import dataclass
from itertools import count
from typing import Any

from citesql import messages
from citesql.errors import counted
from citesql.ids import bare_id
from citesql.ingest.readers.openalex_years import FIRST_COUNTED_YEAR
from citesql.openalex import candidates, lists, people, works
from citesql.openalex.client import VALUES_PER_FILTER, Client, NothingFoundError
from citesql.openalex.earlier import Earlier
from citesql.openalex.early_years import EarlyYears
from citesql.openalex.jobs import PEERS, Job
from citesql.openalex.peer_sample import Design, Sample
from citesql.openalex.people import Person
from citesql.openalex.sampling import Draw
from citesql.openalex.works import Works


@dataclass
class Part:
    """The works that become one source: a person's, or a filter's."""

    path: str
    works: Works
    person: Person | None = None
    owner: str | None = None
    # Where its yearly counts start, unless the early years are bought.
    first_year: int | None = None


class Download:
    def __init__(
        self, client: Client, job: Job, earlier: Earlier, early_years: bool | None
    ) -> None:
        self._client, self._job, self._earlier = client, job, earlier
        self._early_years = True if early_years is None and job.design is None else early_years
        self._draw: Draw | None = None
        self.sample: Sample | None = None

    def estimate(self) -> None:
        if self._job.filter:
            number = works.count(self._client, self._job.filter)
            listing = lists.pages_for(number)
        else:
            authors = {each["id"]: each for person in self._look_up() for each in person.authors}
            number = sum(author.get("works_count") or 0 for author in authors.values())
            listing = lists.pages_for(number) + (len(authors) - 1) // VALUES_PER_FILTER
        cost = f"{counted(listing, 'credits')} to list about {counted(number, 'works')}"
        if self._draw:
            cost += (
                f", and up to {self._draw.most_credits:,} to find peers among "
                f"{counted(self._draw.population, 'authors')}"
            )
        if self._early_years:
            cost += (
                f", then at most 1 for each work cited before {FIRST_COUNTED_YEAR}, and far less "
                "for most"
            )
        credits_left = self._client.credits_left
        left = "" if credits_left is None else f" {credits_left:,} are left today."
        messages.note(f"Estimated cost: {cost}.{left}")

    def parts(self) -> list[Part]:
        messages.progress("Listing works")
        if self._job.filter:
            parts = [Part(self._job.prefix, works.matching(self._client, [self._job.filter]))]
        else:
            parts = self._records()
        # Co-authors get the same record of a work, even if it was listed for them on different days.
        found = {id_: work for part in parts for id_, work in part.works.items()}
        if not found:
            raise NothingFoundError("OpenAlex has no such works, so there is nothing to load.")
        wanted = {id_ for part in parts if self._buys_early_years(part) for id_ in part.works}
        early = EarlyYears(found, wanted, self._earlier.histories)
        if early.credits:
            cost = counted(early.credits, "credits")
            messages.progress(f"Fetching the years before {early.before}: about {cost}")
        early.complete(self._client)
        for part in parts:
            part.works = {id_: found[id_] for id_ in sorted(part.works)}
            part.first_year = None if self._buys_early_years(part) else early.before
        return parts

    def _buys_early_years(self, part: Part) -> bool:
        """Unless the user says, a sample keeps up the early years that were bought before."""
        if self._early_years is None:
            return part.path in self._earlier.with_early_years
        return self._early_years

    def _look_up(self) -> list[Person]:
        job = self._job
        if named := [person for person in job.people if person.name]:
            candidates.show(self._client, named, job.institutions)
            if not job.roster or len(named) == len(job.people):
                where = (
                    "in the roster's column openalex_id" if job.roster else "in place of the name"
                )
                raise NothingFoundError(
                    f"Nothing was fetched, since a name may be a namesake's. Put the right id {where}."
                )
        messages.progress(f"Looking up {counted(len(job.people), 'authors')}")
        self._resolve(job.people)
        if not any(person.authors for person in job.people):
            raise NothingFoundError(
                "No id matches exactly one OpenAlex author, so there is nothing to fetch."
            )
        if job.design is not None:
            self._find_peers(job.people[0], job.design)
        return job.people + job.peers

    def _find_peers(self, person: Person, stated: dict[str, Any]) -> None:
        """The stored ones, unless the user asks for another sample."""
        sample = self._earlier.sample
        orcids = {bare_id(author.get("orcid")) for author in person.authors}
        if sample and sample.author_id not in person.author_ids and sample.orcid not in orcids:
            raise NothingFoundError(
                f"This database holds the peers of {sample.author_id}. Name another with --db or, to "
                f"give them up, run `citesql benchmark drop peers` and `citesql unload '{PEERS}*'`."
            )
        design = dataclasses.replace(sample.design if sample else Design(), **stated)
        if sample and design == sample.design:
            self.sample = sample
            self._job.peers = people.from_texts(self._earlier.peers)
            messages.progress(f"Looking up the {len(self._job.peers):,} peers drawn before")
            self._resolve(self._job.peers)
        else:
            self._draw = Draw(self._client, person, design)

    def _resolve(self, some: list[Person]) -> None:
        people.resolve(self._client, some)
        for person in some:
            _tell_problems(person)

    def _records(self) -> list[Part]:
        job = self._job
        ids = {id_ for person in job.people + job.peers for id_ in person.author_ids}
        for asking in count():
            written = works.by_authors(self._client, ids, asking=asking)
            if not (gone := people.gone(self._client, ids, asking)):
                break
            ids -= gone
        parts = self._parts_of(job.prefix, job.people, written)
        if not parts:
            return []
        if self._draw:
            messages.progress("Drawing peers")
            job.peers, written, self.sample = self._draw.peers(parts[0].works)
        return parts + self._parts_of(PEERS, job.peers, written)

    def _parts_of(self, prefix: str, some: list[Person], written: dict[str, Works]) -> list[Part]:
        parts = {}
        for person in (person for person in some if person.authors):
            own = {id_: work for each in person.author_ids for id_, work in written[each].items()}
            # An id that was merged after it was looked up has no works left.
            if emptied := [
                id_
                for author in person.authors
                if not written[id_ := bare_id(author["id"])] and (author["works_count"] or not own)
            ]:
                person.authors = []
                person.problems.append(
                    (people.NO_AUTHOR, f"OpenAlex lists no works for {emptied[0]}")
                )
                _tell_problems(person)
                continue
            # Without a roster, the author's id is the scholar's, so that an ORCID cannot add them twice.
            owner = person.label if self._job.roster else min(person.author_ids)
            parts[owner] = Part(prefix + owner, own, person, owner)
        return list(parts.values())


def _tell_problems(person: Person) -> None:
    for _, problem in person.problems:
        messages.note(f"Not fetched: {person.label}. {problem[0].upper()}{problem[1:]}.")
