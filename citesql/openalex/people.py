"""From author ids and ORCIDs, given alone or in a roster, to OpenAlex's authors."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field

import pyarrow as pa

from citesql.errors import CitesqlError
from citesql.ids import bare_id
from citesql.ingest.readers import recognise, values
from citesql.ingest.readers.inputs import Input
from citesql.ingest.readers.openalex_authors import PLACEHOLDERS
from citesql.ingest.readers.options import ReadOptions
from citesql.openalex import lists
from citesql.openalex.client import Client, Record, in_batches

SELECT = "id,orcid,display_name,works_count"
INSTITUTION_COLUMNS = ("ror", "institution", "affiliation", "university")
NO_AUTHOR = "id matches no author"
# A roster's own ids, such as A1 and A2, are far shorter than any of OpenAlex's.
SHORTEST_ID = 9
ONE_ID = re.compile(r"[^\s,;|]+")


@dataclass
class Person:
    label: str
    # Author ids if any were given, since they are the more exact, and else ORCIDs.
    ids: list[str]
    # For somebody without ids, what to look for candidates by.
    name: str | None = None
    institution: str | None = None
    authors: list[Record] = field(default_factory=list)
    problems: list[tuple[str, str]] = field(default_factory=list)

    @property
    def author_ids(self) -> set[str]:
        return {bare_id(author["id"]) for author in self.authors}


def from_texts(texts: Iterable[str]) -> list[Person]:
    """Each text is some ids or, if it has no digit, a name."""
    ids, names = [], []
    for text in filter(None, map(str.strip, texts)):
        if not re.search(r"\d", text):
            names.append(text)
            continue
        for part in ONE_ID.findall(text):
            if not (found := values.person_id(part)):
                raise CitesqlError(
                    f"{part!r} is not an OpenAlex author id (A5023888391) or an ORCID (0000-0002-1825-0097)."
                )
            ids.append(found)
    named = [Person(name, [], name) for name in names]
    return [Person(id_, [id_]) for id_ in sorted(set(ids))] + named


def from_roster(roster: Input, options: ReadOptions) -> list[Person]:
    cells: dict[str, dict[str, list[str]]] = defaultdict(lambda: defaultdict(list))
    with recognise.naming_damage(roster):
        for source in recognise.sources_in(roster, options):
            for kind, columns in source.rows:
                for row in pa.table(columns).to_pylist() if source.layout == "scholars" else ():
                    if kind == "scholars":
                        cells.setdefault(row["scholar_id"], defaultdict(list))
                    elif kind == "attributes":
                        cells[row["id"]][row["name"]].append(row["value"])
    people = [_on_roster(label, cells[label]) for label in sorted(cells)]
    if not any(person.ids or person.name for person in people):
        raise CitesqlError(
            f"{roster.name} is not a roster with an orcid, openalex_id or name column that has any."
        )
    return people


def resolve(client: Client, people: list[Person]) -> None:
    """Find each person's authors. Unless every id of theirs fits exactly one, they get none."""
    ids = sorted({id_ for person in people for id_ in person.ids} - PLACEHOLDERS)
    author_ids = [id_ for id_ in ids if id_.startswith("A")]
    found = by_orcid(client, [id_ for id_ in ids if not id_.startswith("A")])
    singles = client.each(
        "Authors", lambda id_: client.entity(f"authors/{id_}", SELECT), author_ids
    )
    for id_, author in zip(author_ids, singles, strict=True):
        found[id_] += [author] if author else []
    for person in people:
        person.problems += [_problem(id_, found[id_]) for id_ in person.ids if len(found[id_]) != 1]
        if not person.problems:
            person.authors = [found[id_][0] for id_ in person.ids]


def by_orcid(client: Client, orcids: list[str]) -> dict[str, list[Record]]:
    """Asked for one by one, an ORCID would be free, but would not show that several authors have it."""

    def having(batch: list[str]) -> list[Record]:
        query = {"filter": "orcid:" + "|".join(batch), "select": SELECT}
        return lists.whole(client, "authors", query)

    found: dict[str, list[Record]] = defaultdict(list)
    for authors in client.each("ORCIDs", having, in_batches(orcids)):
        for author in authors:
            found[bare_id(author.get("orcid"))].append(author)
    return found


def gone(client: Client, author_ids: set[str], asking: int = 0) -> set[str]:
    """Those who are there no longer. If one was merged while their works were being listed, the list
    has the right length, but gives some of their works to another."""
    ids = sorted(author_ids)
    found = client.each("Authors", lambda id_: client.entity(f"authors/{id_}", "id", asking), ids)
    return {id_ for id_, author in zip(ids, found, strict=True) if not author}


def _on_roster(label: str, cells: dict[str, list[str]]) -> Person:
    texts = ONE_ID.findall(" ".join(cells["orcid"] + cells["openalex_id"]))
    ids = [id_ for id_ in map(values.person_id, texts) if id_]
    if not texts and len(own := values.person_id(label) or "") >= SHORTEST_ID:
        ids = [own]
    person = Person(label, sorted({id_ for id_ in ids if id_.startswith("A")} or set(ids)))
    if malformed := [text for text in texts if not values.person_id(text)]:
        person.problems.append((NO_AUTHOR, f"{malformed[0]} is not an ORCID or an author id"))
    elif not ids:
        person.problems.append((NO_AUTHOR, "the roster gives no ORCID or OpenAlex id"))
        person.name = next(iter(cells["name"]), label if " " in label else None)
        places = [value for column in INSTITUTION_COLUMNS for value in cells[column]]
        person.institution = next(iter(places), None)
    return person


def _problem(id_: str, authors: list[Record]) -> tuple[str, str]:
    if not authors:
        merged = ", which may have been merged into another: look them up by name"
        return NO_AUTHOR, f"OpenAlex has no author for {id_}{merged if id_.startswith('A') else ''}"
    candidates = ", ".join(
        f"{bare_id(author['id'])} ({author.get('display_name')}, {author.get('works_count')} works)"
        for author in authors
    )
    return (
        "id matches several authors",
        f"{id_} belongs to {candidates}; give the right ones as openalex_id",
    )
