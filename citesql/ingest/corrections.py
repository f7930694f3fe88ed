"""The user's corrections: reading those that were made, and recording new ones."""

import datetime
from collections import defaultdict
from collections.abc import Iterable
from typing import Any, NamedTuple

import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql.db import sqlfiles

NEW_ROWS = pa.schema(
    dict.fromkeys(
        ("action", "paper_id", "scholar_id", "reason", "review_path", "title", "venue"), pa.string()
    )
    | dict.fromkeys(("correction_id", "year", "listed_year"), pa.int32())
    | dict.fromkeys(("made_at", "review_written_at"), pa.timestamp("us"))
    | {"is_in_force": pa.bool_()}
)


class Correction(NamedTuple):
    correction_id: int
    action: str
    paper_id: str
    scholar_id: str | None
    year: int | None
    reason: str | None
    is_in_force: bool
    is_paper_found: bool
    made_at: datetime.datetime
    review_written_at: datetime.datetime | None = None
    review_path: str | None = None


class Paper(NamedTuple):
    """As its files have it."""

    listed_year: int | None
    minor_kind: str | None
    scholars: list[str]


def now() -> datetime.datetime:
    return datetime.datetime.now(datetime.UTC).replace(tzinfo=None)


class Corrections:
    """Changes to some papers, which `save` writes together. The identity models must be current.

    `origin` is further columns of cs_base.corrections, which a review file gives.
    """

    def __init__(self, con: DuckDBPyConnection, paper_ids: Iterable[str]) -> None:
        self._con = con
        found = sqlfiles.rows(con, "corrections.papers", ids=list(paper_ids))
        self.papers = {id_: Paper(*rest) for id_, *rest in found}
        made = [Correction(*row) for row in sqlfiles.rows(con, "corrections.made")]
        self._last_id = made[-1].correction_id if made else 0
        self._made: dict[str, list[Correction]] = defaultdict(list)
        for correction in made:
            self._made[correction.paper_id].append(correction)
        self._new: list[dict[str, Any]] = []
        self._withdrawn: set[int] = set()

    def of_keeping(self, paper: str, scholar: str | None) -> list[Correction]:
        """All that were ever made on whether the paper counts in this record, oldest first."""
        return [
            each
            for each in self._made[paper]
            if each.action != "year" and each.scholar_id in (None, scholar)
        ]

    def of_year(self, paper: str) -> list[Correction]:
        return [each for each in self._made[paper] if each.action == "year"]

    def in_force(self, corrections: Iterable[Correction]) -> list[Correction]:
        return [
            each
            for each in corrections
            if each.is_in_force and each.correction_id not in self._withdrawn
        ]

    def is_kept(self, paper: str, scholar: str | None) -> bool:
        actions = {each.action for each in self.in_force(self.of_keeping(paper, scholar))}
        is_minor = paper in self.papers and self.papers[paper].minor_kind is not None
        return "exclude" not in actions and (not is_minor or "include" in actions)

    def year(self, paper: str) -> int | None:
        if corrected := self.in_force(self.of_year(paper)):
            return corrected[0].year
        return self.papers[paper].listed_year if paper in self.papers else None

    def exclude(self, paper: str, scholar: str | None, reason: str | None, **origin: Any) -> None:
        earlier = [each for each in self.of_keeping(paper, scholar) if each.scholar_id == scholar]
        self._withdraw(earlier)
        self._add("exclude", paper, scholar, reason=reason, **origin)

    def include(
        self, paper: str, scholar: str | None, reason: str | None, **origin: Any
    ) -> list[str | None]:
        """Returns the records to which it comes back, where None is all of them."""
        made = self.of_keeping(paper, scholar) if scholar else self._made[paper]
        exclusions = [each for each in self.in_force(made) if each.action == "exclude"]
        self._withdraw(exclusions)
        records = [each.scholar_id for each in exclusions]
        for record in records:
            # Kept only for its date, so that an older review cannot exclude the paper again.
            self._add("restore", paper, record, is_in_force=False, reason=reason, **origin)
        if not self.is_kept(paper, None):
            self._add("include", paper, None, reason=reason, **origin)
            records.append(None)
        return list(dict.fromkeys(records))

    def set_year(self, paper: str, year: int | None, reason: str | None, **origin: Any) -> None:
        """The year in the paper's files, or None, undoes a correction."""
        self._withdraw(self.of_year(paper))
        is_changed = year is not None and year != self.year(paper)
        self._add("year", paper, None, is_in_force=is_changed, year=year, reason=reason, **origin)

    def forget(self, paper: str, scholar: str | None) -> None:
        """For the corrections of a paper that is not loaded."""
        self.include(paper, scholar, None)
        if scholar is None:
            self._withdraw(self.of_keeping(paper, None))
            self.set_year(paper, None, None)

    def save(self) -> bool:
        """Returns whether there was anything to save."""
        if self._new:
            self._con.register("incoming", pa.Table.from_pylist(self._new, NEW_ROWS))
            sqlfiles.run(self._con, "corrections.add")
            self._con.unregister("incoming")
        if self._withdrawn:
            sqlfiles.run(self._con, "corrections.withdraw", ids=list(self._withdrawn))
        return bool(self._new or self._withdrawn)

    def _withdraw(self, corrections: Iterable[Correction]) -> None:
        self._withdrawn.update(each.correction_id for each in corrections)

    def _add(
        self, action: str, paper: str, scholar: str | None, is_in_force: bool = True, **more: Any
    ) -> None:
        self._last_id += 1
        row = {"correction_id": self._last_id, "action": action, "paper_id": paper}
        row |= {"scholar_id": scholar, "is_in_force": is_in_force, "made_at": now(), **more}
        self._new.append(row)
        known = row | {"is_paper_found": paper in self.papers}
        fields: list[Any] = [known.get(name) for name in Correction._fields]
        self._made[paper].append(Correction(*fields))


def follow_exports(con: DuckDBPyConnection, heirs: dict[str, str]) -> None:
    """A correction knows its scholar by the checksum of their export, which a later one replaces."""
    if heirs:
        earlier, later = list(heirs), list(heirs.values())
        sqlfiles.run(con, "corrections.follow_exports", earlier=earlier, later=later)
