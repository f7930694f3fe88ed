"""Asking before people are ranked on counts from different databases, or from different times."""

import datetime
from collections import defaultdict
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from citesql.db import settings, sqlfiles
from citesql.errors import counted
from citesql.ingest.readers.source import Question

FAR_APART = datetime.timedelta(days=183)


class People(NamedTuple):
    """Members of a benchmark whose files come from the same databases."""

    providers: list[str]
    # Those of the databases that would give them much the same citations alone.
    enough: list[str]
    number: int
    example: str

    def __str__(self) -> str:
        others = f" and {counted(self.number - 1, 'others')}" if self.number > 1 else ""
        return f"{' and '.join(self.providers)} for {self.example}{others}"


class Moment(NamedTuple):
    source: str
    earliest: datetime.date
    latest: datetime.date
    is_totals_only: bool

    def __str__(self) -> str:
        when = f"on {self.latest}" if self.earliest == self.latest else f"in {self.latest.year}"
        return f"{self.source} was exported {when}"


def refuse_unfair(con: DuckDBPyConnection) -> None:
    if not settings.get(con, "mix_databases") and sqlfiles.value(con, "mixing.providers"):
        _refuse_databases(con)
    if not settings.get(con, "mix_dates") and sqlfiles.value(con, "mixing.has_dated_totals"):
        _refuse_dates(con)


def _refuse_databases(con: DuckDBPyConnection) -> None:
    benchmarks = defaultdict(list)
    for benchmark, *people in sqlfiles.rows(con, "mixing.people"):
        benchmarks[benchmark].append(People(*people))
    everyone = benchmarks.pop("all", [])
    if not _is_mixed(everyone):
        return
    # Benchmarks that keep each database's people apart show that they are not meant to be compared.
    placed = {tuple(people.providers) for members in benchmarks.values() for people in members}
    is_everyone_placed = all(tuple(people.providers) in placed for people in everyone)
    if is_everyone_placed and not any(map(_is_mixed, benchmarks.values())):
        return
    most = everyone[0]
    other = max(everyone, key=lambda people: (_is_mixed([most, people]), people is not most))
    raise Question(
        f"The counts come from {most}, but from {other}, and databases count the same paper so "
        "differently that a ranking would be unfair. Export everyone from one database, or allow "
        "it with --mix-databases on `citesql load` or `citesql refresh`."
    )


def _is_mixed(members: list[People]) -> bool:
    if len({tuple(people.providers) for people in members}) < 2:
        return False
    return not set.intersection(*(set(people.enough) for people in members))


def _refuse_dates(con: DuckDBPyConnection) -> None:
    """Yearly counts can be cut at a common year, so only a file of totals can be out of step."""
    moments = [Moment(*row) for row in sqlfiles.rows(con, "mixing.moments")]
    totals = [moment for moment in moments if moment.is_totals_only]
    for earlier, later in ((totals, moments), (moments, totals)) if totals else ():
        first = min(earlier, key=lambda moment: moment.latest)
        last = max(later, key=lambda moment: moment.earliest)
        if last.earliest - first.latest > FAR_APART:
            raise Question(
                f"{first} and {last}, so the later one's papers have had over six months longer "
                "to be cited. Export everyone again at about the same time, or allow it with "
                "--mix-dates on `citesql load` or `citesql refresh`."
            )
