"""Finding the benchmark or scholar that a user means."""

import difflib
import re
import unicodedata
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from citesql import messages, sqlfiles
from citesql.errors import CitesqlError, did_you_mean

CANDIDATES_SHOWN = 20


class Scholar(NamedTuple):
    scholar_id: str
    name: str | None
    orcid: str | None
    openalex_id: str | None
    first_year: int | None

    def __str__(self) -> str:
        since = f"career from {self.first_year}" if self.first_year else "no papers"
        return "  ".join(filter(None, (self.scholar_id, self.name, f"({since})")))


def find_benchmark(con: DuckDBPyConnection, text: str) -> str:
    known: list[str] = [row[0] for row in sqlfiles.rows(con, "benchmarks.conditions")]
    matches = [text] if text in known else [name for name in known if name.lower() == text.lower()]
    if len(matches) != 1:
        hint = " It needs a scholars table with a tenured column." if text == "tenured" else ""
        raise CitesqlError(
            f"There is no benchmark {text!r}; this database has {', '.join(known)}."
            f"{hint or did_you_mean(text, known)}"
        )
    if sqlfiles.value(con, "benchmarks.is_empty", name=matches[0]):
        raise CitesqlError(
            f"The benchmark {matches[0]!r} is empty, so nobody can be ranked against it. "
            "`citesql benchmark list` shows its definition."
        )
    _note_limits(con, matches[0])
    return matches[0]


def _note_limits(con: DuckDBPyConnection, name: str) -> None:
    ((stops_in, is_simulated),) = sqlfiles.rows(con, "benchmarks.limits", name=name)
    if stops_in:
        messages.note(f"The benchmark {name} scores in hindsight, so scores end in {stops_in}.")
    if is_simulated:
        messages.note(f"The benchmark {name} is simulated: none of its peers exists.")


def find_paper(con: DuckDBPyConnection, text: str) -> str:
    """The id of the paper with this id or DOI."""
    found = sqlfiles.rows(con, "papers.by_id_or_doi", text=text)
    if len(found) != 1:
        cause = "Several papers have" if found else "No paper has"
        raise CitesqlError(f"{cause} the id or DOI {text!r}. The view `papers` lists them all.")
    paper_id: str = found[0][0]
    return paper_id


def find_scholar(con: DuckDBPyConnection, text: str) -> str:
    """The id of the one scholar with this id, ORCID or whole name.

    Part of a name only ever gives candidates: it could be somebody who is not in the data.
    """
    if sqlfiles.rows(con, "scholars.by_id", text=text):
        return text
    everyone = [Scholar(*row) for row in sqlfiles.rows(con, "scholars.everyone")]
    words = {scholar: words_of(scholar.name or scholar.scholar_id) for scholar in everyone}
    wanted, bare_id = words_of(text), text.strip().rpartition(".org/")[2].lower()
    matches = [
        scholar
        for scholar in everyone
        if bare_id
        in (id_.lower() for id_ in (scholar.scholar_id, scholar.orcid, scholar.openalex_id) if id_)
    ] or [scholar for scholar in everyone if wanted and words[scholar] == wanted]
    if len(matches) == 1:
        return matches[0].scholar_id
    if matches:
        raise _choice(f"{text!r} is ambiguous. Give one of these ids with --scholar:", matches)

    near = [scholar for scholar in everyone if wanted and set(wanted) <= set(words[scholar])]
    if not near:
        spellings = {" ".join(words[scholar]): scholar for scholar in everyone}
        spellings |= {scholar.scholar_id.lower(): scholar for scholar in everyone}
        nearest = difflib.get_close_matches(" ".join(wanted), spellings, cutoff=0.7)
        near = list(dict.fromkeys(spellings[spelling] for spelling in nearest))
    if near:
        raise _choice(
            f"No scholar has the id or whole name {text!r}. The nearest candidates:", near
        )
    raise CitesqlError(
        f"No scholar has the id or name {text!r}. The view `scholars` lists everyone."
    )


def words_of(name: str) -> list[str]:
    """A name without case, accents, punctuation or word order."""
    letters = unicodedata.normalize("NFKD", name.casefold())
    return sorted(re.findall(r"\w+", re.sub(r"[\u0300-\u036f]", "", letters)))


def _choice(question: str, candidates: list[Scholar]) -> CitesqlError:
    lines = [question, *(f"  {scholar}" for scholar in candidates[:CANDIDATES_SHOWN])]
    if len(candidates) > CANDIDATES_SHOWN:
        lines.append(f"  ... and {len(candidates) - CANDIDATES_SHOWN:,} more")
    return CitesqlError("\n".join(lines))
