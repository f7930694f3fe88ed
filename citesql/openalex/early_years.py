"""Completing each work's yearly counts back to its first citation, for as few credits as can be.

One work's years cost a credit, however often it is cited. The citers of up to 100 works cost a
credit per 100 citers. So works with under 100 early citations go together, and the rest alone.
"""

import datetime
from collections import Counter

from citesql.ids import bare_id
from citesql.ingest.readers.openalex_years import FIRST_COUNTED_YEAR
from citesql.openalex.client import PAGE_SIZE, Client, Record, in_batches
from citesql.openalex.works import pages_for

Yearly = dict[int, int]


class EarlyYears:
    """The years before those that works list: what is missing, and what it costs to get."""

    def __init__(self, works: dict[str, Record], fetched_before: dict[str, Yearly]) -> None:
        self._works = works
        # OpenAlex promises ten years of counts. Trust earlier ones back to the earliest in any work.
        seen = [year for work in works.values() for year in _listed(work)]
        self.before = max(FIRST_COUNTED_YEAR, min(datetime.date.today().year - 9, *seen, 9999))
        missing = {
            id_: self._missing(works[id_])
            for id_ in sorted(works)
            if self._may_lack_some(works[id_])
        }
        # What an earlier fetch found is used again if it still makes up the work's total.
        stored = {id_: self._early(fetched_before[id_]) for id_ in missing if id_ in fetched_before}
        self._found = {
            id_: yearly
            for id_, yearly in stored.items()
            if sum(yearly.values()) + self._own_early(works[id_]) == missing[id_]
        }
        wanted = [id_ for id_ in missing if id_ not in self._found]
        self._alone = [id_ for id_ in wanted if missing[id_] >= PAGE_SIZE]
        self._together = in_batches([id_ for id_ in wanted if missing[id_] < PAGE_SIZE])
        pages = [pages_for(sum(missing[id_] for id_ in batch)) for batch in self._together]
        self.credits = len(self._alone) + sum(pages)

    def complete(self, client: Client) -> None:
        """Rewrite `counts_by_year` to cover every year, less a work's citation of itself."""
        tallies = client.each("Much-cited works", lambda id_: self._tally(client, id_), self._alone)
        self._found.update(zip(self._alone, tallies, strict=True))
        for found in client.each(
            "Other works", lambda ids: self._page(client, ids), self._together
        ):
            self._found |= found
        for id_, work in self._works.items():
            yearly = _without_self_citation(work, self._late(work)) | self._found.get(id_, {})
            work["counts_by_year"] = [
                {"year": year, "cited_by_count": n} for year, n in yearly.items()
            ]
            work["cited_by_count"] = sum(yearly.values())

    def _tally(self, client: Client, id_: str) -> Yearly:
        groups = client.tally(f"cites:{id_}", "publication_year")
        yearly = {int(year): count for year, count in groups.items() if year.isdecimal()}
        return self._early(_without_self_citation(self._works[id_], yearly))

    def _page(self, client: Client, ids: list[str]) -> dict[str, Yearly]:
        filter_ = f"cites:{'|'.join(ids)},publication_year:<{self.before}"
        yearly: dict[str, Yearly] = {id_: Counter() for id_ in ids}
        for citer in client.results(
            "works", filter=filter_, select="id,publication_year,referenced_works"
        ):
            cited = set(map(bare_id, citer["referenced_works"])) - {bare_id(citer["id"])}
            for id_ in cited.intersection(yearly):
                yearly[id_][citer["publication_year"]] += 1
        return {id_: self._early(counts) for id_, counts in yearly.items()}

    def _early(self, yearly: Yearly) -> Yearly:
        return {year: count for year, count in yearly.items() if year and year < self.before}

    def _late(self, work: Record) -> Yearly:
        return {year: count for year, count in _listed(work).items() if year >= self.before}

    def _unlisted(self, work: Record) -> int:
        return int(work.get("cited_by_count") or 0) - sum(self._late(work).values())

    def _missing(self, work: Record) -> int:
        return max(self._unlisted(work), 0)

    def _may_lack_some(self, work: Record) -> bool:
        """A work can be dated years too late, and an old one's total can lag behind its years."""
        published, unlisted = work.get("publication_year"), self._unlisted(work)
        return bool(published and (unlisted > 0 or (unlisted < 0 and published < self.before)))

    def _own_early(self, work: Record) -> int:
        return int(work["cites_itself"] and work["publication_year"] < self.before)


def _listed(work: Record) -> Yearly:
    return {entry["year"]: entry["cited_by_count"] for entry in work.get("counts_by_year") or ()}


def _without_self_citation(work: Record, yearly: Yearly) -> Yearly:
    year = work.get("publication_year") or 0
    if work["cites_itself"] and yearly.get(year):
        return yearly | {year: yearly[year] - 1}
    return yearly
