"""The authors whom a name may mean, for the user to choose from. All of it is free."""

from citesql import messages
from citesql.errors import counted
from citesql.ids import bare_id
from citesql.openalex import institutions, lists
from citesql.openalex.client import Client, Record
from citesql.openalex.people import SELECT, Person

DETAILS = f"{SELECT},topics,last_known_institutions,affiliations"
TOPICS_SHOWN = 3


def show(client: Client, people: list[Person], rors: list[str]) -> None:
    """Even a lone candidate is only shown, since the person meant may have no record at all."""
    given = institutions.with_rors(client, rors)
    for lines in client.each("Names", lambda person: _listed(client, person, given), people):
        messages.note("\n".join(map(_printable, lines)))


def _listed(client: Client, person: Person, given: list[Record]) -> list[str]:
    query = {"q": person.name or ""}
    who = person.label if person.label == person.name else f"{person.name} ({person.label})"
    places, where = given, " or ".join(place["display_name"] for place in given)
    if person.institution:
        places, where = institutions.possibly_meant(client, person.institution), person.institution
    found: list[Record] = []
    if places:
        there = {"filter": f"affiliations.institution.lineage:{institutions.any_of(places)}"}
        found, number = lists.suggestions(client, "authors", query | there)
        scope = f" at {where}"
    if not found:
        found, number = lists.suggestions(client, "authors", query)
        scope = f", none of them at {where}" if where and found else ""
    heading = f"{who}: {counted(number, 'candidates')}{scope}"
    if number > len(found):
        heading += f"; these are the first {len(found)}, so give a fuller name or an institution"
    authors = (client.entity(f"authors/{bare_id(each['id'])}", DETAILS) for each in found)
    return [heading, *(line for author in authors if author for line in _described(author))]


def _described(author: Record) -> list[str]:
    years = [year for each in author.get("affiliations") or () for year in each.get("years") or ()]
    facts = (
        author.get("display_name"),
        counted(author.get("works_count") or 0, "works"),
        years and f"{min(years)} to {max(years)}",
        author.get("orcid") and f"ORCID {bare_id(author['orcid'])}",
    )
    places = _names(author.get("last_known_institutions") or []) or "no known institution"
    topics = _names((author.get("topics") or [])[:TOPICS_SHOWN]) or "no known topics"
    return [
        f"  {bare_id(author['id'])}  {', '.join(map(str, filter(None, facts)))}",
        f"      {places}: {topics}",
    ]


def _names(records: list[Record]) -> str:
    return "; ".join(filter(None, (record.get("display_name") for record in records)))


def _printable(line: str) -> str:
    return "".join(letter if letter.isprintable() else " " for letter in line)
