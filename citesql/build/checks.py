"""Refusing input whose rows contradict each other, or that other files put in doubt."""

from functools import cache, partial
from pathlib import Path
from typing import Any

from duckdb import DuckDBPyConnection

from citesql import limits
from citesql.build import models
from citesql.build.schedule import Step
from citesql.db import sqlfiles
from citesql.errors import CitesqlError
from citesql.places import place


@cache
def all_checks() -> tuple[str, ...]:
    """The queries in sql/checks."""
    return (*map(sqlfiles.render, sqlfiles.read_folder("checks").values()), *_questions())


def steps() -> list[Step]:
    disagreements = (
        Step(
            f"check {number}", models.tables_read(check), partial(refuse_disagreement, check=check)
        )
        for number, check in enumerate(all_checks(), 1)
    )
    return [Step("check totals", ["cs_base.histories"], refuse_huge_totals), *disagreements]


@cache
def _questions() -> tuple[str, ...]:
    """They pass over files that release 0.2.0 read, whose databases must still open."""
    return tuple(map(sqlfiles.render, sqlfiles.read_folder("checks/questions").values()))


def _first(con: DuckDBPyConnection, check: str, statement: str) -> list[tuple[Any, ...]]:
    choice = sqlfiles.statement(statement).strip().rstrip(";")
    return con.execute(f"with disputed as ({check})\nfrom ({choice})").fetchall()


def refuse_disagreement(con: DuckDBPyConnection, check: str) -> None:
    if check in _questions():
        for path, sheet, question in _first(con, check, "checks.first_question"):
            raise CitesqlError(f"{place(Path(path), sheet)} {question}")
        return
    found = _first(con, check, "checks.first_disagreement")
    if not found:
        return
    (subject, column, subjects, path, _, layout, _, _), other = found
    first, second = (
        f"{place(Path(path), sheet, line)} has {value!r}"
        for *_, path, sheet, _, line, value in found
    )
    if other[3] != path:
        cure = "Correct one, or take the outdated file out with `citesql unload FILE`."
    elif layout == "papers" and column == "year":
        cure = (
            "Correct one. If this is a table of yearly counts, say so with --table citations "
            "and --columns citations=NAME."
        )
    elif column == "citations":
        cure = "Correct or delete one, or add such rows up with --repeats add."
    else:
        cure = "Correct or delete one."
    more = f" There are {subjects - 1:,} more like it." if subjects > 1 else ""
    raise CitesqlError(
        f"Two rows disagree on {subject}, column {column}: {first}, and {second}. {cure}{more}"
    )


def refuse_huge_totals(con: DuckDBPyConnection) -> None:
    for path, sheet, line, paper, total in sqlfiles.rows(
        con, "checks.largest_total", limit=limits.TOTAL_CITATIONS
    ):
        raise CitesqlError(
            f"{place(Path(path), sheet, line)}, column citations: paper {paper} has {total:,} "
            f"citations in all, and the limit is {limits.TOTAL_CITATIONS:,}."
        )
