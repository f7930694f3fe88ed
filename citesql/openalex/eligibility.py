"""Whether an author's record can stand as a peer's. No rule looks at citations."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from citesql.ingest.readers import openalex
from citesql.openalex.client import Record

FEWEST_WORKS, MOST_WORKS = 5, 1000
MOST_IN_A_YEAR = 100
LONGEST_GAP, LONGEST_CAREER = 10, 65

FRAGMENT, MERGED, YOUNGER = "fragments", "several people merged", "too recent a start"
RULES = (
    f"A fragment has under {FEWEST_WORKS} research works, all of them in one year, under half of "
    "the works that OpenAlex counts for it, or an ORCID that another record has too. A merged "
    f"record spans over {LONGEST_CAREER} years, has works over {LONGEST_GAP} years apart with none "
    f"between, over {MOST_IN_A_YEAR} in a year, or under half in its two main fields."
)


def types_in(records: Iterable[Iterable[Record]]) -> set[str | None]:
    """The types of research work among these."""
    return openalex.ranked_types(work.get("type") for record in records for work in record)


def research(works: Iterable[Record], types: set[str | None]) -> list[Record]:
    """The works that a career is counted from."""
    return [work for work in works if work.get("type") in types and work.get("publication_year")]


def fault(author: Record, works: list[Record], types: set[str | None], start: int) -> str | None:
    """Why this is no peer of somebody whose career began in `start`, if there is a reason."""
    papers = research(works, types)
    yearly = Counter(paper["publication_year"] for paper in papers)
    if len(papers) < FEWEST_WORKS or len(yearly) < 2 or 2 * len(works) < author["works_count"]:
        return FRAGMENT
    fields = Counter(filter(None, map(_field, papers)))
    if (
        max(yearly) - min(yearly) > LONGEST_CAREER
        or any(later - year > LONGEST_GAP for year, later in pairwise(sorted(yearly)))
        or max(yearly.values()) > MOST_IN_A_YEAR
        or 2 * sum(number for _, number in fields.most_common(2)) < fields.total()
    ):
        return MERGED
    return YOUNGER if min(yearly) > start else None


def career_start(papers: list[Record]) -> int:
    """The first year, passing over a few works long before the rest, which are likely a namesake's."""
    years = sorted(paper["publication_year"] for paper in papers)
    opening = pairwise(years[: len(years) // 2 + 1])
    return int(
        max((later for year, later in opening if later - year > LONGEST_GAP), default=years[0])
    )


def _field(work: Record) -> str | None:
    return ((work.get("primary_topic") or {}).get("field") or {}).get("display_name")
