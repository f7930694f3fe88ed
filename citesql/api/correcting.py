"""Correcting a record: papers that do not belong, papers that do, and wrong years."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from duckdb import DuckDBPyConnection

from citesql.api import rebuilding
from citesql.db import database, lookup, sqlfiles
from citesql.db.database import Database
from citesql.errors import CitesqlError, check_range
from citesql.ingest.corrections import Correction, Corrections
from citesql.limits import FIRST_YEAR, LAST_YEAR

Papers = str | int | Iterable[str | int]


def exclude(
    *papers: Papers, scholar: str | None = None, reason: str, db: Database = None
) -> list[str]:
    """Take papers, named by id or DOI, out of one scholar's record or out of everything.

    Returns a sentence on each.
    """
    _check_reason(reason)
    with _correcting(db) as con:
        owner = lookup.find_scholar(con, scholar) if scholar is not None else None
        ids = _find_papers(con, papers)
        corrections = Corrections(con, ids)
        for paper in ids:
            _check_author(corrections, paper, owner)
            corrections.exclude(paper, owner, reason)
        _save(con, corrections)
    return [f"Excluded {paper} from {_record(owner)}." for paper in ids]


def include(
    *papers: Papers, scholar: str | None = None, reason: str | None = None, db: Database = None
) -> list[str]:
    """Undo an exclusion, or bring back papers that were set aside by default.

    It also forgets a correction whose paper is no longer loaded. Returns a sentence on each paper.
    """
    told = []
    with _correcting(db) as con:
        made = [Correction(*row) for row in sqlfiles.rows(con, "corrections.made")]
        in_force = [each for each in made if each.is_in_force]
        owner = scholar
        if scholar is not None and scholar not in {each.scholar_id for each in in_force}:
            owner = lookup.find_scholar(con, scholar)
        lost = {each.paper_id for each in in_force if not each.is_paper_found}
        ids = _find_papers(con, papers, lost)
        corrections = Corrections(con, ids)
        for paper in ids:
            if paper in lost:
                corrections.forget(paper, owner)
                told.append(f"Forgot the corrections of {paper}, which matched no paper.")
            elif records := corrections.include(paper, owner, reason):
                told.append(f"Brought {paper} back into {' and '.join(map(_record, records))}.")
            else:
                _check_author(corrections, paper, owner)
                told.append(f"{paper} was neither excluded nor set aside, so nothing changed.")
        _save(con, corrections)
    return told


def correct(*papers: Papers, year: int, reason: str, db: Database = None) -> list[str]:
    """Give papers another year of publication. The year in their files undoes that.

    Returns a sentence on each.
    """
    _check_reason(reason)
    check_range("--year", year, FIRST_YEAR, LAST_YEAR)
    with _correcting(db) as con:
        ids = _find_papers(con, papers)
        corrections = Corrections(con, ids)
        told = [
            f"{paper} is from {year}; its files say {corrections.papers[paper].listed_year or 'nothing'}."
            for paper in ids
        ]
        for paper in ids:
            corrections.set_year(paper, year, reason)
        _save(con, corrections)
    return told


@contextmanager
def _correcting(db: Database) -> Iterator[DuckDBPyConnection]:
    with database.transaction(db) as transaction:
        rebuilding.upgrade(transaction.con)
        yield transaction.con


def _save(con: DuckDBPyConnection, corrections: Corrections) -> None:
    if corrections.save():
        rebuilding.update(con)


def _find_papers(
    con: DuckDBPyConnection, papers: Iterable[Papers], lost: Iterable[str] = ()
) -> list[str]:
    groups = (
        item if isinstance(item, Iterable) and not isinstance(item, str) else [item]
        for item in papers
    )
    texts = [str(paper) for group in groups for paper in group]
    if not texts:
        raise CitesqlError("Name at least one paper, by its id or DOI.")
    ids = []
    for text in texts:
        found = (
            [(text,)]
            if text in lost
            else sqlfiles.rows(con, "corrections.papers_called", text=text)
            or sqlfiles.rows(con, "corrections.papers_loosely_called", text=text)
        )
        if len(found) != 1:
            cause = "Several papers have" if found else "No paper has"
            raise CitesqlError(f"{cause} the id or DOI {text!r}. `citesql review` lists the ids.")
        ids.append(found[0][0])
    return list(dict.fromkeys(ids))


def _check_reason(reason: str) -> None:
    if not (reason or "").strip():
        raise CitesqlError("Say why with --reason, so that others can check the correction.")


def _check_author(corrections: Corrections, paper: str, scholar: str | None) -> None:
    if scholar is not None and scholar not in corrections.papers[paper].scholars:
        raise CitesqlError(
            f"No file gives the paper {paper} to {scholar}. "
            "`citesql review --scholar` lists a scholar's papers."
        )


def _record(scholar: str | None) -> str:
    return "every record and benchmark" if scholar is None else f"the record of {scholar}"
