"""A page on each scholar who meets a condition, and their index."""

import hashlib
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.build import conditions
from citesql.db import lookup, sqlfiles
from citesql.errors import CitesqlError
from citesql.plots.ranges import Span
from citesql.reports import evidence, page, privacy
from citesql.reports.verdict import Verdict
from citesql.studies import _ways as ways

INDEX = "index.html"
SIGNATURE = b'<meta name="generator" content="citesql'
LONGEST_STEM = 60


@dataclass
class Person:
    """A line of the index. Someone who cannot be ranked has no page, and `lack` says why."""

    scholar_id: str
    name: str
    lack: str | None
    verdict: Verdict | None = None
    has_doubtful_start: bool = False

    @property
    def file_name(self) -> str:
        """Safe in any file system and link. The id's checksum keeps namesakes apart."""
        letters = unicodedata.normalize("NFKD", self.name).encode("ascii", "ignore").decode()
        stem = "-".join(re.findall(r"[a-z0-9]+", letters.lower()))[:LONGEST_STEM] or "scholar"
        return f"{stem}-{hashlib.sha256(self.scholar_id.encode()).hexdigest()[:12]}.html"


class Department:
    def __init__(
        self, con: DuckDBPyConnection, condition: str, benchmark: str, age: int | None
    ) -> None:
        self._con, self._condition = con, condition
        self._benchmark = lookup.looked_up(con, {"benchmark": benchmark})["benchmark"]
        names = _meeting(con, condition)
        self._ages, lacking = ways.ages_reached(con, self._benchmark, list(names), age)
        if not self._ages:
            example = f": {next(iter(lacking))}, for one, {next(iter(lacking.values()))}"
            raise CitesqlError(f"Nobody who meets {condition!r} can be ranked{example}.")
        self._people = {id_: Person(id_, name, lacking.get(id_)) for id_, name in names.items()}

    @property
    def file_names(self) -> list[str]:
        return [*(self._people[scholar].file_name for scholar in self._ages), INDEX]

    def pages(self, imprint: page.Imprint) -> Iterator[tuple[str, str]]:
        setting = evidence.background(self._con, self._benchmark)
        for number, found in enumerate(evidence.gather_each(self._con, setting, self._ages), 1):
            messages.detail(f"Writing page {number} of {len(self._ages)}")
            [record] = found.records
            person = self._people[record.standing["scholar_id"]]
            person.verdict, person.has_doubtful_start = record.verdict, record.has_doubtful_start
            [note] = privacy.without_others(self._con, [imprint.note], [person.scholar_id])
            yield person.file_name, page.render(found, imprint._replace(note=note))
        people = list(self._people.values())
        spans = [
            Span(person.name, verdict.low, verdict.standing["p5_percentile"], verdict.high)
            for person in people
            if (verdict := person.verdict) and verdict.is_given
        ]
        more = {"people": people, "spans": spans, "condition": self._condition}
        yield INDEX, page.fill("department.html", setting, imprint, **more)


def is_report(path: Path) -> bool:
    if not path.is_file():
        return False
    with path.open("rb") as file:
        return SIGNATURE in file.read(1000)


def _meeting(con: DuckDBPyConnection, condition: str) -> dict[str, str]:
    """The name of each scholar by id, in order of name."""
    try:
        test = conditions.checked(con, "", "scholars", condition)
    except CitesqlError as error:
        # The checks are those of a benchmark's condition, and speak of one.
        cause = str(error).replace(" of benchmark ''", "").partition(" Change or drop")[0]
        raise CitesqlError(cause) from error
    names = dict(con.execute(sqlfiles.statement("report.meeting", condition=test)).fetchall())
    if not names:
        raise CitesqlError(
            f"No scholar meets {condition!r}. Text in a condition is compared with its case."
        )
    return names
