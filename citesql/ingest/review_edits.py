"""Turning the edits in a review file into corrections, each once and never over a later one."""

import datetime
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql.build import builder, fingerprints, models
from citesql.db import database, sqlfiles
from citesql.errors import CitesqlError, counted
from citesql.ingest.corrections import NEW_ROWS, Correction, Corrections
from citesql.ingest.review_file import Review, ReviewRow, Written
from citesql.ingest.summary import Change

# What the edits are compared with.
MODELS = ("cs_derived.listed_papers", "cs_derived.claimed_papers", "cs_derived.paper_descriptions")
OVERRULED = "not applied, since a later correction stands"
# A row that does not say when it was written is taken to be older than every correction.
LONG_AGO = datetime.datetime(1970, 1, 1)


@contextmanager
def fresh_models(con: DuckDBPyConnection) -> Iterator[None]:
    """Build only what edits are compared with. The load builds everything once they are in."""
    if is_stale := database.is_stale(con):
        sqlfiles.run(con, "schema.drop_derived")
        sqlfiles.run(con, "schema.create_schemas")
    builder.build(builder.Target(con), MODELS)
    fingerprints.forget_inputs(con)
    yield
    if is_stale:
        # The load drops the schema next, which DuckDB cannot commit if it holds new tables.
        built = models.upstream_of(MODELS)
        for name, model in models.in_build_order().items():
            if name in built and model.is_stored:
                con.execute(f"drop table {name}")


def rows_to_weigh(con: DuckDBPyConnection, review: Review) -> list[ReviewRow]:
    """The edited rows, and all of a review that was loaded before, whose edits may have been undone."""
    loaded = {time for (time,) in sqlfiles.rows(con, "corrections.reviews_loaded")}
    return [
        row
        for row in review.rows
        if row.may_be_edited or (row.written and row.written.at in loaded)
    ]


class Edits:
    """What a review file would change. Nothing is written until `corrections.save()`."""

    def __init__(self, con: DuckDBPyConnection, review: Review, rows: list[ReviewRow]) -> None:
        self._review = review
        self._outcomes: Counter[str] = Counter()
        self._asked: dict[tuple[str, str | None, str], tuple[object, str]] = {}
        rows = _under_current_ids(con, rows)
        self.corrections = Corrections(con, {row.paper_id for row in rows})
        self._redated = {
            row.paper_id for row in rows if row.year not in (None, self._written(row).year)
        }
        self._wanted_back = {
            row.paper_id for row in rows if row.keep and not self._written(row).keep
        }
        # Weigh every row before making any change, since a shared paper has several.
        changes = [(row, self._changes_keep(row), self._changes_year(row)) for row in rows]
        for row, changes_keep, changes_year in changes:
            if changes_keep:
                self._set_keep(row)
            if changes_year and self.corrections.year(row.paper_id) != row.year:
                self.corrections.set_year(row.paper_id, row.year, **self._origin(row))
                self._outcomes["given another year"] += 1

    @property
    def has_news(self) -> bool:
        return bool(self._outcomes.keys() - {OVERRULED})

    def change(self) -> Change:
        told = ", ".join(
            f"{counted(number, 'papers')} {outcome}" for outcome, number in self._outcomes.items()
        )
        return change(self._review, told, self.has_news)

    def _written(self, row: ReviewRow) -> Written:
        """What the row first said. Without its as_written cell, that is what the files say."""
        if row.written:
            return row.written
        if paper := self.corrections.papers.get(row.paper_id):
            return Written(paper.minor_kind is None, paper.listed_year, LONG_AGO)
        return Written(True, row.year, LONG_AGO)

    def _changes_keep(self, row: ReviewRow) -> bool:
        made = self.corrections.of_keeping(row.paper_id, row.scholar_id)
        is_edited = row.keep != self._written(row).keep
        if is_edited:
            self._refuse_contradiction(row, row.scholar_id, "keep", row.keep)
        if row.keep == self.corrections.is_kept(row.paper_id, row.scholar_id):
            return is_edited and self._has_new_reason(row, made)
        if not is_edited and row.paper_id in self._wanted_back and not row.keep:
            return False  # The edit is in a co-author's row.
        asked_before = [each for each in made if (each.action != "exclude") == row.keep]
        return self._is_due(row, is_edited, made, asked_before)

    def _changes_year(self, row: ReviewRow) -> bool:
        is_edited = row.year != self._written(row).year and row.year is not None
        if is_edited:
            self._refuse_contradiction(row, None, "year", row.year)
        made = self.corrections.of_year(row.paper_id)
        if row.year is None or row.year == self.corrections.year(row.paper_id):
            return False
        if not is_edited and row.paper_id in self._redated:
            return False  # The edit is in a co-author's row.
        return self._is_due(row, is_edited, made, [each for each in made if each.year == row.year])

    def _is_due(
        self,
        row: ReviewRow,
        is_edited: bool,
        made: list[Correction],
        asked_before: list[Correction],
    ) -> bool:
        """Whether a cell that differs from the database is the user's latest word."""
        written_at = self._written(row).at
        if not made or made[-1].made_at < written_at:
            return is_edited
        if self._is_from_here(row, made[-1]):
            return made[-1] not in asked_before  # Or it is the data that has changed.
        # Another copy of this review may add edits, but cannot undo or repeat any.
        is_from_a_copy = made[-1].review_written_at == written_at
        if (
            is_edited
            and is_from_a_copy
            and not any(each.review_written_at == written_at for each in asked_before)
        ):
            return True
        if is_edited:
            self._outcomes[OVERRULED] += 1
        return False

    def _is_from_here(self, row: ReviewRow, correction: Correction) -> bool:
        here = self._written(row).at, self._review.path
        return (correction.review_written_at, correction.review_path) == here

    def _has_new_reason(self, row: ReviewRow, made: list[Correction]) -> bool:
        return bool(
            made
            and not row.keep
            and self._is_from_here(row, made[-1])
            and made[-1].reason != row.reason
        )

    def _refuse_contradiction(
        self, row: ReviewRow, scholar: str | None, column: str, value: object
    ) -> None:
        other, place = self._asked.setdefault((row.paper_id, scholar, column), (value, row.place))
        if other != value:
            raise CitesqlError(
                f"Two rows disagree on paper {row.paper_id}, column {column}: {place}, and "
                f"{row.place}. Correct one."
            )

    def _set_keep(self, row: ReviewRow) -> None:
        if not row.keep:
            self.corrections.exclude(row.paper_id, row.scholar_id, **self._origin(row))
            self._outcomes["excluded"] += 1
        elif self.corrections.include(row.paper_id, row.scholar_id, **self._origin(row)):
            self._outcomes["brought back"] += 1

    def _origin(self, row: ReviewRow) -> dict[str, Any]:
        written = self._written(row)
        # `citesql review` itself wrote this reason, beside a paper that is not research.
        is_ours = (row.reason or "").startswith("set aside as ")
        return {
            "reason": None if is_ours else row.reason,
            "review_written_at": written.at,
            "review_path": self._review.path,
            "title": row.title,
            "venue": row.venue,
            "listed_year": written.year,
        }


def change(review: Review, told: str = "", has_news: bool = False) -> Change:
    detail = f"a review of {counted(len(review.rows), 'papers')}; {told or 'no new edits'}"
    return Change(review.name, "applied" if has_news else "unchanged", detail)


def _under_current_ids(con: DuckDBPyConnection, rows: list[ReviewRow]) -> list[ReviewRow]:
    """Ids may have changed since the review was written. Each row is looked up as a correction is."""
    clues = [
        row._asdict() | {"correction_id": number, "listed_year": (row.written or row).year}
        for number, row in enumerate(rows)
    ]
    con.register("incoming", pa.Table.from_pylist(clues, NEW_ROWS))
    found = {number: ids for number, *ids in sqlfiles.rows(con, "corrections.find_reviewed")}
    con.unregister("incoming")
    current = []
    for number, row in enumerate(rows):
        paper, scholar = found[number]
        current.append(
            row._replace(paper_id=paper or row.paper_id, scholar_id=scholar or row.scholar_id)
        )
    return current
