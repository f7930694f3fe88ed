"""The ids of papers and people, which are often written as links."""

import re

ID_PREFIX = re.compile(r"(?i)^((https?://)?((dx\.)?doi|orcid|openalex)\.org/|doi: ?)")


def without_prefix(text: str) -> str:
    return ID_PREFIX.sub("", text.strip())


def bare_id(link: str | None) -> str:
    """An ORCID or one of OpenAlex's ids, which are in capitals. Empty for None."""
    return without_prefix(link or "").rstrip("/").upper()
