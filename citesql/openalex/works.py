"""Listing works, with all their authors."""

from citesql import messages
from citesql.ids import bare_id
from citesql.openalex.client import PAGE_SIZE, Client, Record, in_batches

SELECT = (
    "id,doi,title,publication_year,type,cited_by_count,counts_by_year,authorships,referenced_works,"
    "primary_topic,primary_location,is_retracted,is_paratext"
)
LISTED_AUTHORS = 100


def by_authors(client: Client, author_ids: set[str]) -> dict[str, Record]:
    filters = [
        "authorships.author.id:" + "|".join(batch) for batch in in_batches(sorted(author_ids))
    ]
    return matching(client, filters)


def matching(client: Client, filters: list[str]) -> dict[str, Record]:
    """The works of all the filters, each once, by id."""

    def listed(filter_: str) -> list[Record]:
        found: list[Record] = []
        for page in client.pages("works", filter=filter_, select=SELECT):
            found += map(_slimmed, page["results"])
            messages.detail(f"Works: {len(found):,} of {page['meta']['count']:,}")
        return found

    works = {work["id"]: work for found in client.each("Works", listed, filters) for work in found}
    # A list cuts the authors at 100. One work, which is free, has them all.
    crowded = sorted(
        id_ for id_, work in works.items() if len(work["authorships"]) >= LISTED_AUTHORS
    )
    singles = client.each(
        "Long lists of authors",
        lambda id_: client.entity(f"works/{id_}", "id,authorships"),
        crowded,
    )
    for id_, single in zip(crowded, singles, strict=True):
        if single:
            works[id_] |= {"authorships": _authorships(single), "is_authors_truncated": False}
    return works


def count(client: Client, filter_: str) -> int:
    """From the first page, which the listing then has no need to ask for again."""
    return int(next(client.pages("works", filter=filter_, select=SELECT))["meta"]["count"])


def pages_for(works: int) -> int:
    return max(-(-works // PAGE_SIZE), 1)


def author_ids(work: Record) -> set[str]:
    return {bare_id(authorship["author"].get("id")) for authorship in work["authorships"]}


def _slimmed(work: Record) -> Record:
    id_ = bare_id(work["id"])
    cites_itself = id_ in map(bare_id, work.pop("referenced_works", None) or ())
    return work | {"id": id_, "authorships": _authorships(work), "cites_itself": cites_itself}


def _authorships(work: Record) -> list[Record]:
    return [
        {"author": authorship.get("author") or {}} for authorship in work.get("authorships") or ()
    ]
