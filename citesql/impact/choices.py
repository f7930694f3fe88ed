"""Checking the options that the commands and studies of the citation model share."""

from collections.abc import Sequence

from citesql.errors import CitesqlError, did_you_mean
from citesql.udfs.curves import LEAST_M, MOST_M


def check_choice(option: str, given: str, known: Sequence[str]) -> None:
    if given not in known:
        raise CitesqlError(
            f"{option} takes {', '.join(known[:-1])} or {known[-1]}, not {given!r}."
            f"{did_you_mean(given, known)}"
        )


def check_range(option: str, given: float | None, least: float, most: float = 1e9) -> None:
    if given is not None and not least <= given <= most:
        wanted = f"at least {least:g}" if given < least else f"from {least:g} to {most:.0f}"
        raise CitesqlError(f"{option} must be {wanted}, not {given:g}.")


def checked_m(m: float) -> float:
    check_range("--m", m, LEAST_M, MOST_M)
    return float(m)
