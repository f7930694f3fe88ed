"""Listing works, with all their authors."""

from collections import defaultdict

from citesql.errors import CitesqlError
from citesql.ids import bare_id
from citesql.ingest.readers.openalex_authors import LISTED_AUTHORS
from citesql.openalex import lists
from citesql.openalex.client import RESUME, VALUES_PER_FILTER, Client, Record, in_batches

SELECT = (
    "id,doi,title,publication_year,type,cited_by_count,counts_by_year,authorships,referenced_works,"
    "primary_topic,primary_location,is_retracted"
)

Works = dict[str, Record]


def by_authors(
    client: Client, ids: set[str], per_filter: int = VALUES_PER_FILTER, asking: int = 0
) -> dict[str, Works]:
    """Each author's works. A work that several of them wrote is one record."""
    filters = [
        "authorships.author.id:" + "|".join(batch) for batch in in_batches(sorted(ids), per_filter)
    ]
    written: dict[str, Works] = defaultdict(dict)
    for id_, work in matching(client, filters, asking).items():
        for author_id in author_ids(work) & ids:
            written[author_id][id_] = work
    return written


def matching(client: Client, filters: list[str], asking: int = 0) -> Works:
    """The works of all the filters, each once, in order of id."""

    def listed(filter_: str) -> list[Record]:
        return lists.whole(client, "works", {"filter": filter_, "select": SELECT}, _slimmed, asking)

    works = {work["id"]: work for found in client.each("Works", listed, filters) for work in found}
    # A list cuts the authors at 100. One work, which is free, has them all.
    crowded = sorted(
        id_ for id_, work in works.items() if len(work["authorships"]) >= LISTED_AUTHORS
    )
    authorships = client.each(
        "Long lists of authors",
        lambda id_: _authorships(single(client, id_, "authorships", asking)),
        crowded,
    )
    for id_, everyone in zip(crowded, authorships, strict=True):
        works[id_] |= {"authorships": everyone, "is_authors_truncated": False}
    return dict(sorted(works.items()))


def single(client: Client, id_: str, select: str, asking: int = 0) -> Record:
    """Some fields of a work that was listed."""
    if work := client.entity(f"works/{id_}", f"id,{select}", asking):
        return work
    client.journal.forget_about(id_)
    raise CitesqlError(f"OpenAlex listed the work {id_}, and then did not find it. {RESUME}")


def count(client: Client, filter_: str) -> int:
    return lists.count(client, "works", {"filter": filter_, "select": SELECT})


def author_ids(work: Record) -> set[str]:
    return {bare_id(authorship["author"].get("id")) for authorship in work["authorships"]}


def _slimmed(work: Record) -> Record:
    id_ = bare_id(work["id"])
    cites_itself = id_ in map(bare_id, work.pop("referenced_works", None) or ())
    is_counted = cites_itself and work.get("type") != "dataset"
    return work | {"id": id_, "authorships": _authorships(work), "cites_itself": is_counted}


def _authorships(work: Record) -> list[Record]:
    return [
        {"author": authorship.get("author") or {}} for authorship in work.get("authorships") or ()
    ]
