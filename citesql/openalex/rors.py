"""The ids that the Research Organization Registry gives to institutions."""

import re

from citesql.errors import CitesqlError

ROR = re.compile(r"(?:(?:https?://)?ror\.org/|ror:)?(0[0-9a-z]{6}[0-9]{2})/?")


def bare_ror(text: str) -> str | None:
    found = ROR.fullmatch(text.strip().lower())
    return found[1] if found else None


def checked(texts: list[str]) -> list[str]:
    rors = set()
    for text in filter(None, re.split(r"[,;|]", ",".join(texts))):
        if not (ror := bare_ror(text)):
            raise CitesqlError(
                f"--institution takes ROR ids, such as 0190ak572, not {text!r}. Look one up at ror.org."
            )
        rors.add(ror)
    return sorted(rors)
