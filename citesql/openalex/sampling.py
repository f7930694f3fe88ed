"""Drawing a person's peers: random authors in their topics, screened in turn until there are enough."""

import hashlib
from collections import Counter
from itertools import accumulate

from citesql import messages
from citesql.errors import counted
from citesql.ids import bare_id
from citesql.ingest.readers.openalex_authors import PLACEHOLDERS
from citesql.openalex import eligibility, institutions, lists, people, works
from citesql.openalex.client import WORKERS, Client, NothingFoundError, Record, in_batches
from citesql.openalex.eligibility import FEWEST_WORKS, MOST_WORKS
from citesql.openalex.peer_sample import Design, Sample
from citesql.openalex.people import Person
from citesql.openalex.works import Works
from citesql.ranking_options import FEW_PEERS

TOPICS = 3
LARGEST_SAMPLE = 10_000
# How far the screening goes for each peer wanted. These keep 200 peers within 1,000 credits.
CANDIDATES_PER_PEER, WORKS_PER_PEER = 15, 350
# A few short lists side by side are quicker than a long one, and cheaper to ask for again.
AUTHORS_PER_LIST = 25


class Draw:
    def __init__(self, client: Client, person: Person, design: Design) -> None:
        self._client, self._person, self._design = client, person, design
        self._author = max(person.authors, key=lambda author: author.get("works_count") or 0)
        self._name = self._author.get("display_name") or person.label
        self._topics = self._main_topics()
        self._places = institutions.with_rors(client, design.institutions.split())
        clauses = [
            "topics.id:" + "|".join(bare_id(topic["id"]) for topic in self._topics),
            f"works_count:{FEWEST_WORKS}-{MOST_WORKS}",
        ]
        if self._places:
            clauses.append(f"last_known_institutions.lineage:{institutions.any_of(self._places)}")
        self._query = {"filter": ",".join(clauses), "select": people.SELECT}
        self.population = lists.count(client, "authors", self._query)
        self._drawn = min(CANDIDATES_PER_PEER * design.size, LARGEST_SAMPLE)

    @property
    def most_credits(self) -> int:
        """For the sample, its works, a last page of each list that is not full, and shared ORCIDs."""
        authors = min(self._drawn, self.population)
        listed = min(WORKS_PER_PEER * self._design.size, MOST_WORKS * authors)
        return 3 * lists.pages_for(authors) + lists.pages_for(listed) + authors // AUTHORS_PER_LIST

    def peers(self, own: Works) -> tuple[list[Person], dict[str, Works], Sample]:
        """The peers, each one's works, and the record of how they were drawn."""
        start, wanted = self._start(own), self._design.size
        chosen: list[Person] = []
        written: dict[str, Works] = {}
        faults: Counter[str] = Counter()
        for batch in in_batches(self._candidates(), WORKERS * AUTHORS_PER_LIST):
            for author, record, fault in self._screened(batch, start):
                if len(chosen) < wanted and fault:
                    faults[fault] += 1
                elif len(chosen) < wanted:
                    id_ = bare_id(author["id"])
                    chosen.append(Person(id_, [id_], authors=[author]))
                    written[id_] = record
            if len(chosen) == wanted:
                break
        if len(chosen) < FEW_PEERS:
            cure = (
                "Name more institutions, or none"
                if self._places
                else "Raise --peers to screen more"
            )
            raise NothingFoundError(
                f"Only {len(chosen)} of the {len(chosen) + faults.total():,} authors screened have a "
                f"plausible record that begins by {start}, and a benchmark needs {FEW_PEERS}. {cure}."
            )
        if len(chosen) < wanted:
            messages.note(f"Only {len(chosen):,} of the {wanted:,} peers wanted were found.")
        description = self._description(len(chosen), faults, start)
        orcid = bare_id(self._author.get("orcid")) or None
        return (
            chosen,
            written,
            Sample(min(self._person.author_ids), orcid, self._design, description),
        )

    def _main_topics(self) -> list[Record]:
        author = self._client.entity(f"authors/{bare_id(self._author['id'])}", "id,topics") or {}
        topics = sorted(author.get("topics") or (), key=lambda topic: -(topic.get("count") or 0))
        if not topics:
            raise NothingFoundError(
                f"OpenAlex gives no topics for {self._name}, so no peers can be drawn. List them "
                "yourself, with --roster."
            )
        return topics[:TOPICS]

    def _start(self, own: Works) -> int:
        papers = eligibility.research(own.values(), eligibility.types_in([own.values()]))
        if not papers:
            raise NothingFoundError(
                f"OpenAlex lists no dated research work by {self._name}, so there is no career to compare."
            )
        return min(eligibility.career_start(papers), self._client.journal.first_day().year - 1)

    def _candidates(self) -> list[Record]:
        """In an order of our own, since the service promises none within a sample."""
        seed = self._design.seed
        query = self._query | {"sample": str(self._drawn), "seed": str(seed)}
        ineligible = self._person.author_ids | PLACEHOLDERS
        found = sorted(
            (
                author
                for author in lists.whole(self._client, "authors", query)
                if bare_id(author["id"]) not in ineligible
            ),
            key=lambda author: hashlib.sha256(f"{seed} {author['id']}".encode()).digest(),
        )
        so_far = accumulate(author["works_count"] for author in found)
        return found[: sum(number <= WORKS_PER_PEER * self._design.size for number in so_far)]

    def _screened(self, batch: list[Record], start: int) -> list[tuple[Record, Works, str | None]]:
        authors = {bare_id(author["id"]): author for author in batch}
        written = works.by_authors(self._client, set(authors), AUTHORS_PER_LIST)
        types = eligibility.types_in(record.values() for record in written.values())
        faults = {
            id_: eligibility.fault(author, list(written[id_].values()), types, start)
            for id_, author in authors.items()
        }
        orcids = {id_: bare_id(authors[id_].get("orcid")) for id_ in authors if not faults[id_]}
        holders = people.by_orcid(self._client, sorted(set(orcids.values()) - {""}))
        split = {id_ for id_, orcid in orcids.items() if len(holders[orcid]) > 1}
        faults |= dict.fromkeys(
            split | people.gone(self._client, set(orcids)), eligibility.FRAGMENT
        )
        return [(author, written[id_], faults[id_]) for id_, author in authors.items()]

    def _description(self, kept: int, faults: Counter[str], start: int) -> str:
        topics = "; ".join(topic["display_name"] for topic in self._topics)
        places = " or ".join(place["display_name"] for place in self._places)
        return (
            f"{counted(kept, 'peers')} of {self._name}, drawn at random on "
            f"{self._client.journal.first_day()} with seed {self._design.seed} from the "
            f"{self.population:,} OpenAlex authors who have {FEWEST_WORKS} to {MOST_WORKS:,} works and "
            f"any of this person's main topics ({topics})"
            f"{f', and were last known at {places}' if places else ''}. "
            f"Of {kept + faults.total():,} screened, {faults[eligibility.FRAGMENT]:,} were left out as "
            f"fragments, {faults[eligibility.MERGED]:,} as several people merged, and "
            f"{faults[eligibility.YOUNGER]:,} because they began after {start} and have not reached "
            f"this person's career age. {eligibility.RULES} Citations and h-index played no part. The "
            f"floor of {FEWEST_WORKS} works leaves out those who soon stopped publishing, so a junior "
            "stands lower here than among all who ever published."
        )
