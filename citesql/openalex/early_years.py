"""Completing each work's yearly counts back to its first citation, for as few credits as can be.

One work's years cost a credit, however often it is cited. The citers of up to 100 works cost a
credit per 100 citers. So works with under 100 early citations go together, and the rest alone.
"""

import datetime
from collections import Counter, defaultdict
from collections.abc import Iterable

from citesql.errors import CitesqlError
from citesql.ids import bare_id
from citesql.ingest.readers.openalex_years import FIRST_COUNTED_YEAR
from citesql.openalex import lists, works
from citesql.openalex.client import RESUME, Client, Record, in_batches
from citesql.openalex.works import Works

Yearly = dict[int, int]

# A total also counts citing works that have no year, and is updated apart from the lists.
UNDATED_CITATIONS, UNDATED_SHARE = 2, 0.05


class EarlyYears:
    """The years before those that works list: what is missing, and what it costs to get."""

    def __init__(
        self, found: Works, wanted: Iterable[str], fetched_before: dict[str, Yearly]
    ) -> None:
        self._works = found
        # OpenAlex promises ten years of counts. Trust earlier ones back to the earliest in any work.
        seen = [year for work in found.values() for year in _listed(work)]
        self.before = max(FIRST_COUNTED_YEAR, min([datetime.date.today().year - 9, *seen]))
        lacking = [id_ for id_ in sorted(wanted) if self._may_lack_some(found[id_])]
        # What an earlier fetch found is used again if it still makes up the work's total.
        stored = {id_: self._early(fetched_before[id_]) for id_ in lacking if id_ in fetched_before}
        self._found = {id_: years for id_, years in stored.items() if not self._gap(id_, years)}
        self._pending = [id_ for id_ in lacking if id_ not in self._found]
        alone, together = self._split()
        pages = [lists.pages_for(sum(map(self._missing, batch))) for batch in together]
        self.credits = len(alone) + sum(pages)

    def complete(self, client: Client) -> None:
        """Add the early years to `counts_by_year`, and take out a work's citation of itself."""
        answers: dict[str, list[Yearly]] = defaultdict(list)
        for asking in range(lists.ASKINGS):
            if asking:
                self._update_totals(client, asking)
            for id_, yearly in self._ask(client, asking).items():
                answers[id_].append(yearly)
                if self._gap(id_, yearly) <= 0:
                    self._found[id_] = yearly
            self._pending = [id_ for id_ in self._pending if id_ not in self._found]
        self._settle_for_less(client, answers)
        for id_, work in self._works.items():
            yearly = _without_self_citation(work, self._late(work)) | self._found.get(id_, {})
            work["counts_by_year"] = [
                {"year": year, "cited_by_count": n} for year, n in sorted(yearly.items())
            ]
            work["cited_by_count"] = max(_total(work) - work["cites_itself"], 0)

    def _split(self) -> tuple[list[str], list[list[str]]]:
        alone = [id_ for id_ in self._pending if self._missing(id_) >= lists.PAGE_SIZE]
        others = [id_ for id_ in self._pending if self._missing(id_) < lists.PAGE_SIZE]
        return alone, in_batches(others)

    def _ask(self, client: Client, asking: int) -> dict[str, Yearly]:
        alone, together = self._split()
        tallies = client.each(
            "Much-cited works", lambda id_: self._tally(client, id_, asking), alone
        )
        found = dict(zip(alone, tallies, strict=True))
        for batch in client.each(
            "Other works", lambda ids: self._page(client, ids, asking), together
        ):
            found |= batch
        return found

    def _update_totals(self, client: Client, asking: int) -> None:
        """A total may have fallen since it was listed, on an earlier day of the fetch."""
        fresh = client.each(
            "Totals",
            lambda id_: works.single(client, id_, "cited_by_count,counts_by_year", asking),
            self._pending,
        )
        for id_, work in zip(self._pending, fresh, strict=True):
            self._works[id_] |= work | {"id": id_}

    def _settle_for_less(self, client: Client, answers: dict[str, list[Yearly]]) -> None:
        """Accept an answer that never changes, if it is nearly the total or the work is too young to
        have early years. The total stays as stated, so a load still judges the gap."""
        refused = []
        for id_ in self._pending:
            work, (yearly, *others) = self._works[id_], answers[id_]
            is_near = self._gap(id_, yearly) <= max(UNDATED_CITATIONS, UNDATED_SHARE * _total(work))
            is_steady = all(other == yearly for other in others)
            if is_steady and (is_near or work["publication_year"] >= self.before):
                self._found[id_] = yearly
            else:
                refused.append(id_)
                client.journal.forget_about(id_)
        if refused:
            id_ = refused[0]
            dated = self._missing(id_) - self._gap(id_, answers[id_][-1])
            raise CitesqlError(
                f"OpenAlex sent {dated:,} of the {self._missing(id_):,} citations of {id_} before "
                f"{self.before}, though asked again, so nothing was stored; try later, or add "
                f"--no-early-years. {RESUME}"
            )

    def _citers(self, ids: list[str]) -> lists.Query:
        """The set that `counts_by_year` counts: with the works that the API hides, without data sets."""
        filter_ = f"cites:{'|'.join(ids)},publication_year:<{self.before},type:!dataset"
        return {"filter": filter_, "corpus": "all"}

    def _tally(self, client: Client, id_: str, asking: int) -> Yearly:
        groups = lists.tally(client, self._citers([id_]), "publication_year", asking)
        yearly = {int(year): count for year, count in groups.items() if year.isdecimal()}
        return self._early(_without_self_citation(self._works[id_], yearly))

    def _page(self, client: Client, ids: list[str], asking: int) -> dict[str, Yearly]:
        query = self._citers(ids) | {"select": "id,publication_year,referenced_works"}
        yearly: dict[str, Yearly] = {id_: Counter() for id_ in ids}
        for citer in lists.whole(client, "works", query, asking=asking):
            cited = set(map(bare_id, citer["referenced_works"])) - {bare_id(citer["id"])}
            for id_ in cited.intersection(yearly):
                yearly[id_][citer["publication_year"]] += 1
        return {id_: self._early(counts) for id_, counts in yearly.items()}

    def _early(self, yearly: Yearly) -> Yearly:
        return {year: n for year, n in yearly.items() if n and year and year < self.before}

    def _late(self, work: Record) -> Yearly:
        return {year: count for year, count in _listed(work).items() if year >= self.before}

    def _unlisted(self, work: Record) -> int:
        return _total(work) - sum(self._late(work).values())

    def _missing(self, id_: str) -> int:
        return max(self._unlisted(self._works[id_]), 0)

    def _gap(self, id_: str, early: Yearly) -> int:
        """How far these early years fall short of the work's total."""
        work = self._works[id_]
        own = int(work["cites_itself"] and work["publication_year"] < self.before)
        return self._missing(id_) - sum(early.values()) - own

    def _may_lack_some(self, work: Record) -> bool:
        """A work can be dated years too late, and an old one's total can lag behind its years."""
        published, unlisted = work.get("publication_year"), self._unlisted(work)
        return bool(published and (unlisted > 0 or (unlisted < 0 and published < self.before)))


def _total(work: Record) -> int:
    return int(work.get("cited_by_count") or 0)


def _listed(work: Record) -> Yearly:
    return {entry["year"]: entry["cited_by_count"] for entry in work.get("counts_by_year") or ()}


def _without_self_citation(work: Record, yearly: Yearly) -> Yearly:
    year = work.get("publication_year") or 0
    if work["cites_itself"] and yearly.get(year):
        return yearly | {year: yearly[year] - 1}
    return yearly
