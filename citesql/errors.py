"""The one exception that users see, and the wording its messages share."""

import difflib
from collections.abc import Iterable, Sequence

# The bound on options that have no natural one. A message names it only if it is passed.
HUGE = 10**9


class CitesqlError(Exception):
    """An expected failure, told in a sentence that names the object and the way out."""


def did_you_mean(name: str, known: Iterable[str]) -> str:
    """A question naming the nearest known name, to append to a message, or nothing."""
    spellings = {candidate.lower(): candidate for candidate in known}
    nearest = difflib.get_close_matches(name.lower(), spellings, n=1)
    return f" Did you mean {spellings[nearest[0]]!r}?" if nearest else ""


def first_line(error: BaseException) -> str:
    """What a library's error says, without the statement and context that follow it."""
    return " ".join(str(error).split("\n\n")[0].split())


def counted(number: int, plural: str) -> str:
    """For example '1 paper' or '1,200 papers'."""
    return f"{number:,} {plural.removesuffix('s') if number == 1 else plural}"


def check_range(option: str, given: float | None, least: float, most: float = HUGE) -> None:
    if given is not None and not least <= given <= most:
        is_open = most == HUGE and given < least
        wanted = f"at least {least:g}" if is_open else f"from {least:g} to {most:.0f}"
        raise CitesqlError(f"{option} must be {wanted}, not {given:.10g}.")


def check_choice(subject: str, given: object, choices: Sequence[str]) -> None:
    if given not in choices:
        raise CitesqlError(
            f"{subject} takes {', '.join(choices[:-1])} or {choices[-1]}, not {given!r}."
            f"{did_you_mean(str(given), choices)}"
        )
