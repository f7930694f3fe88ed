"""Completing each work's yearly counts back to its first citation, for as few credits as can be.

One work's years cost a credit, however often it is cited. The citers of up to 100 works cost a
credit per 100 citers. So works with under 100 early citations go together, and the rest alone.
"""

from collections import Counter
from dataclasses import dataclass

from citesql.openalex.client import PAGE_SIZE, Client, Record, bare_id, in_batches
from citesql.openalex.works import pages_for
from citesql.sources.openalex import FIRST_COUNTED_YEAR

Yearly = dict[int, int]


@dataclass
class Plan:
    known: dict[str, Yearly]
    alone: list[str]
    together: list[list[str]]
    credits: int


def plan(works: dict[str, Record], fetched_before: dict[str, Yearly]) -> Plan:
    """Early years from an earlier fetch are used again if they still make up the work's total."""
    missing = {
        id_: _remainder(work)
        for id_, work in sorted(works.items())
        if _may_have_early_citations(work)
    }
    known = {
        id_: fetched_before[id_]
        for id_, citations in missing.items()
        if id_ in fetched_before
        and sum(fetched_before[id_].values()) == citations - _is_early_self_citer(works[id_])
    }
    wanted = [id_ for id_ in missing if id_ not in known]
    alone = [id_ for id_ in wanted if missing[id_] >= PAGE_SIZE]
    together = in_batches([id_ for id_ in wanted if missing[id_] < PAGE_SIZE])
    pages = sum(pages_for(sum(missing[id_] for id_ in batch)) for batch in together)
    return Plan(known, alone, together, len(alone) + pages)


def complete(client: Client, works: dict[str, Record], plan: Plan) -> None:
    """Rewrite `counts_by_year` to cover every year, less a work's citation of itself."""

    def tallied(id_: str) -> dict[str, Yearly]:
        groups = client.tally(f"cites:{id_}", "publication_year")
        yearly = {int(year): count for year, count in groups.items() if year.isdecimal()}
        return {id_: _without_self_citation(works[id_], yearly)}

    def paged(batch: list[str]) -> dict[str, Yearly]:
        filter_ = f"cites:{'|'.join(batch)},publication_year:<{FIRST_COUNTED_YEAR}"
        yearly: dict[str, Yearly] = {id_: Counter() for id_ in batch}
        for citer in client.results(
            "works", filter=filter_, select="id,publication_year,referenced_works"
        ):
            for id_ in yearly.keys() & set(map(bare_id, citer["referenced_works"])) - {
                bare_id(citer["id"])
            }:
                yearly[id_][citer["publication_year"]] += 1
        return yearly

    early = dict(plan.known)
    for found in client.each("Much-cited works", tallied, plan.alone) + client.each(
        "Other works", paged, plan.together
    ):
        early |= found
    for id_, work in works.items():
        yearly = _without_self_citation(work, _listed_years(work))
        yearly |= {
            year: count
            for year, count in early.get(id_, {}).items()
            if year and year < FIRST_COUNTED_YEAR
        }
        work["counts_by_year"] = [
            {"year": year, "cited_by_count": count} for year, count in yearly.items()
        ]
        work["cited_by_count"] = sum(yearly.values())


def _listed_years(work: Record) -> Yearly:
    entries = work.get("counts_by_year") or ()
    return {
        entry["year"]: entry["cited_by_count"]
        for entry in entries
        if entry["year"] >= FIRST_COUNTED_YEAR
    }


def _remainder(work: Record) -> int:
    return max(int(work.get("cited_by_count") or 0) - sum(_listed_years(work).values()), 0)


def _may_have_early_citations(work: Record) -> bool:
    """Totals and years disagree a little, and a work can be dated years too late."""
    if not work.get("publication_year"):
        return False
    is_old = work["publication_year"] < FIRST_COUNTED_YEAR
    return bool(
        _remainder(work)
        or (is_old and sum(_listed_years(work).values()) > (work.get("cited_by_count") or 0))
    )


def _is_early_self_citer(work: Record) -> bool:
    return bool(work["cites_itself"] and work["publication_year"] < FIRST_COUNTED_YEAR)


def _without_self_citation(work: Record, yearly: Yearly) -> Yearly:
    year = work.get("publication_year")
    return (
        yearly | {year: yearly[year] - 1}
        if work["cites_itself"] and year and yearly.get(year)
        else yearly
    )
