"""From RORs and names to OpenAlex's institutions."""

from citesql.ids import bare_id
from citesql.openalex import lists
from citesql.openalex.client import Client, NothingFoundError, Record
from citesql.openalex.rors import bare_ror


def with_rors(client: Client, rors: list[str]) -> list[Record]:
    found = []
    for ror in rors:
        if not (institution := _with_ror(client, ror)):
            raise NothingFoundError(
                f"OpenAlex has no institution with the ROR {ror}. Look it up at ror.org."
            )
        found.append(institution)
    return found


def possibly_meant(client: Client, text: str) -> list[Record]:
    """The institution of a ROR, or all that a name suggests."""
    if ror := bare_ror(text):
        return list(filter(None, [_with_ror(client, ror)]))
    return lists.suggestions(client, "institutions", {"q": text})[0]


def any_of(institutions: list[Record]) -> str:
    """As the value of a filter."""
    return "|".join(bare_id(institution["id"]) for institution in institutions)


def _with_ror(client: Client, ror: str) -> Record | None:
    return client.entity(f"institutions/ror:{ror}", "id,display_name")
