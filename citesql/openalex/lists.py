"""Lists that are proved whole. A slow search answers with only a part, and does not say so."""

from collections.abc import Callable

from citesql import messages
from citesql.errors import CitesqlError
from citesql.openalex.client import RESUME, Client, Record

Query = dict[str, str]

PAGE_SIZE = 100
SUGGESTIONS = 10
ASKINGS = 3
# The default order is by citations, which change every night, so a resumed list would skip some.
STABLE_ORDER = "ids.openalex"


def whole(
    client: Client,
    path: str,
    query: Query,
    keep: Callable[[Record], Record] = dict,
    asking: int = 0,
) -> list[Record]:
    """All the results, each as `keep` makes it. A query with `sample` gives that sample."""
    for _ in range(ASKINGS):
        found: dict[str, Record] = {}
        asked, cursor = list[Query](), "*"
        while True:
            asked.append(_page_query(query, cursor, len(asked) + 1))
            page = _page(client, path, asked[-1], asking, len(found))
            before, stated = len(found), page["meta"]["count"]
            found |= {result["id"]: keep(result) for result in page.get("results") or ()}
            messages.detail(f"{path.capitalize()}: {len(found):,} of {stated:,}")
            cursor = page["meta"].get("next_cursor")
            has_more = len(found) == before + PAGE_SIZE and (cursor or "sample" in query)
            # The last full page has a cursor too, and following it would cost a credit for nothing.
            if len(found) >= stated or not has_more:
                break
        if len(found) == stated:
            return list(found.values())
        # A full page had gaps, or the list has changed since its first pages were fetched.
        for each in asked:
            client.forget(path, each, asking)
    raise _not_whole(len(found), stated, path)


def count(client: Client, path: str, query: Query) -> int:
    """From the first page, which `whole` then has no need to ask for again."""
    return int(client.listing(path, _page_query(query, "*", 1))["meta"]["count"])


def tally(client: Client, query: Query, group_by: str, asking: int) -> dict[str, int]:
    """How many works have each value. The filter must leave out those that have none."""
    query = query | {"group_by": group_by}
    for _ in range(ASKINGS):
        answer = client.listing("works", query, asking)
        groups = {str(group["key"]): group["count"] for group in answer.get("group_by") or ()}
        if sum(groups.values()) >= answer["meta"]["count"]:
            return groups
        client.forget("works", query, asking)
    raise _not_whole(sum(groups.values()), answer["meta"]["count"], "citing works")


def suggestions(client: Client, kind: str, query: Query) -> tuple[list[Record], int]:
    """The first few authors or institutions of a name, which are free, and how many there are."""
    path = f"autocomplete/{kind}"
    page = _page(client, path, query, 0, 0, SUGGESTIONS)
    found, stated = page.get("results") or [], page["meta"]["count"]
    if len(found) < min(SUGGESTIONS, stated):
        client.forget(path, query)
        raise _not_whole(len(found), stated, kind)
    return found, stated


def pages_for(results: int) -> int:
    return max(-(-results // PAGE_SIZE), 1)


def _page_query(query: Query, cursor: str, number: int) -> Query:
    place = {"page": str(number)} if "sample" in query else {"sort": STABLE_ORDER, "cursor": cursor}
    return query | {"per_page": str(PAGE_SIZE)} | place


def _page(
    client: Client, path: str, query: Query, asking: int, received: int, size: int = PAGE_SIZE
) -> Record:
    """One page, asked for again while it is shorter than its own count implies."""
    page = client.listing(path, query, asking)
    for _ in range(ASKINGS - 1):
        if len(page.get("results") or ()) >= min(size, page["meta"]["count"] - received):
            break
        client.forget(path, query, asking)
        page = client.listing(path, query, asking)
    return page


def _not_whole(received: int, stated: int, what: str) -> CitesqlError:
    return CitesqlError(
        f"OpenAlex sent {received:,} {what} where it counts {stated:,}, though asked again, so "
        f"nothing was stored; try later. {RESUME}"
    )
