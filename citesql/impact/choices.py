"""Checking the options that the commands and studies of the citation model share."""

from citesql.errors import CitesqlError
from citesql.udfs.curves import LEAST_M, MOST_M


def check_range(option: str, given: float | None, least: float, most: float = 1e9) -> None:
    if given is not None and not least <= given <= most:
        wanted = f"at least {least:g}" if given < least else f"from {least:g} to {most:.0f}"
        raise CitesqlError(f"{option} must be {wanted}, not {given:g}.")


def checked_m(m: float) -> float:
    check_range("--m", m, LEAST_M, MOST_M)
    return float(m)
