"""Finding the benchmark, paper or scholar that a user means."""

import difflib
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple, cast

from duckdb import DuckDBPyConnection

from citesql import ids, messages
from citesql.db import sqlfiles
from citesql.errors import CitesqlError, did_you_mean
from citesql.ranking_options import ESTIMATED

CANDIDATES_SHOWN = 20
PROBLEMS_SHOWN = 5


class BenchmarkStatus(NamedTuple):
    key: int
    is_imported: bool
    stops_in: int | None
    is_simulated: bool | None
    is_estimated: bool
    clock: str | None


def benchmarks(con: DuckDBPyConnection) -> dict[str, BenchmarkStatus]:
    return {name: BenchmarkStatus(*rest) for name, *rest in sqlfiles.rows(con, "lookup.benchmarks")}


def looked_up(con: DuckDBPyConnection, parameters: dict[str, Any]) -> dict[str, Any]:
    """The parameters, with $benchmark, $paper and $scholar as the database knows them."""
    last_year = last_year_noting_simulation(con)
    found = dict(parameters)
    for name, find in (
        ("benchmark", find_benchmark),
        ("paper", find_paper),
        ("scholar", _find_ranked_scholar),
    ):
        if isinstance(given := found.get(name), list):
            found[name] = [find(con, str(text)) for text in given]
        elif given is not None:
            found[name] = find(con, str(given))
    if found.get("benchmark") and last_year is None:
        raise CitesqlError(
            "Nothing is ranked yet. Load citation counts or references for the papers."
        )
    return found


def lack_of_members(con: DuckDBPyConnection, parameters: Mapping[str, Any]) -> str | None:
    """Why a query on an imported benchmark may give no rows."""
    name = parameters.get("benchmark")
    if not (isinstance(name, str) and benchmarks(con)[name].is_imported):
        return None
    return (
        f"The benchmark {name} is imported: it ranks this database's papers and scholars, "
        "but has no members here to study."
    )


def _find_ranked_scholar(con: DuckDBPyConnection, text: str) -> str:
    scholar = find_scholar(con, text)
    problems = sqlfiles.rows(con, "lookup.problems", scholar=scholar)
    for kind, action in problems[:PROBLEMS_SHOWN]:
        messages.note(f"{scholar}, {kind}: {action}.")
    if len(problems) > PROBLEMS_SHOWN:
        messages.note(f"{scholar} has {len(problems) - PROBLEMS_SHOWN:,} more in data_problems.")
    if leave := sqlfiles.value(con, "lookup.leave", scholar=scholar):
        messages.note(f"{scholar} was on leave in {leave}, which does not add to the career age.")
    if not sqlfiles.value(con, "lookup.is_ranked", scholar=scholar):
        messages.note(f"{scholar} has no paper up to the last year, so there is no career to rank.")
    return scholar


def last_year_noting_simulation(con: DuckDBPyConnection) -> int | None:
    [(last_year, is_simulated)] = sqlfiles.rows(con, "summary.basics")
    if is_simulated:
        messages.note(messages.SIMULATED)
    return cast(int | None, last_year)


def find_benchmark(con: DuckDBPyConnection, text: str) -> str:
    known = benchmarks(con)
    matches = [text] if text in known else [name for name in known if name.lower() == text.lower()]
    if len(matches) != 1:
        hint = " It needs a scholars table with a tenured column." if text == "tenured" else ""
        raise CitesqlError(
            f"There is no benchmark {text!r}; this database has {', '.join(known)}."
            f"{hint or did_you_mean(text, known)}"
        )
    name, found = matches[0], known[matches[0]]
    if not found.is_imported and not sqlfiles.rows(con, "lookup.any_member", key=found.key):
        raise CitesqlError(
            f"The benchmark {name!r} is empty, so nobody can be ranked against it. "
            "`citesql benchmark list` shows its definition."
        )
    if found.stops_in:
        messages.note(
            f"The benchmark {name} scores in hindsight, so scores end in {found.stops_in}."
        )
    if found.is_estimated:
        messages.note(
            f"Standings in {name} are {ESTIMATED}. Past citations and h-index need yearly counts. "
            f"{messages.YEARLY_COUNTS}"
        )
    if found.clock:
        messages.note(f"In the benchmark {name}, career years count from {found.clock}.")
    if found.is_simulated:
        messages.note(f"The benchmark {name} is simulated: none of its peers exists.")
    return name


def find_paper(con: DuckDBPyConnection, text: str) -> str:
    """The id of the paper with this id or DOI."""
    if sqlfiles.rows(con, "lookup.paper_by_id", text=text):
        return text
    found: list[str] = [id_ for (id_,) in sqlfiles.rows(con, "lookup.paper_by_loose_id", text=text)]
    if len(found) != 1:
        cause = "Several papers have" if found else "No paper has"
        raise CitesqlError(f"{cause} the id or DOI {text!r}. The view `papers` lists them all.")
    return found[0]


def find_scholar(con: DuckDBPyConnection, text: str) -> str:
    """The id of the one scholar with this id, ORCID or whole name.

    The name may lack a middle initial if only one scholar fits. Any other part of a name only gives
    candidates: it could be somebody who is not in the data.
    """
    if sqlfiles.rows(con, "lookup.scholar_by_id", text=text):
        return text
    by_id = sqlfiles.rows(con, "lookup.scholar_by_loose_id", id=ids.without_prefix(text).lower())
    wanted = words_of(text)
    named = _names_holding(con, wanted) if wanted and not by_id else {}
    matches: list[str] = [id_ for (id_,) in by_id] or [
        id_ for id_, name in named.items() if words_of(name) == wanted
    ]
    if len(matches) == 1:
        return matches[0]
    if matches:
        raise _choice(con, f"{text!r} is ambiguous. Give one of these ids with --scholar:", matches)
    if len(named) == 1:
        [(id_, name)] = named.items()
        if _lacks_only_middle_initials(wanted, name):
            messages.note(f"Taking {text!r} to be {name}.")
            return id_
    if near := list(named) or _spelled_like(con, wanted):
        question = f"No scholar has the id or whole name {text!r}. The nearest candidates:"
        raise _choice(con, question, near)
    raise CitesqlError(
        f"No scholar has the id or name {text!r}. The view `scholars` lists everyone."
    )


def words_of(name: str) -> list[str]:
    """A name without case, accents, punctuation or word order."""
    return sorted(_words_in_order(name))


def _words_in_order(name: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", name.casefold())
    return re.findall(r"\w+", re.sub(r"[\u0300-\u036f]", "", letters))


def _lacks_only_middle_initials(wanted: list[str], name: str) -> bool:
    """For 'Lee, A. B.', 'A. Lee' does and 'B. Lee' does not. A Chinese character is no initial."""
    words = _words_in_order(name)
    initials = [word for word in words if len(word) == 1 and word.islower()]
    if not Counter(wanted) <= Counter(words) <= Counter(wanted) + Counter(initials):
        return False
    return len(words) - len(initials) > 1 or (len(wanted) > 1 and initials[0] in wanted)


def _names_holding(con: DuckDBPyConnection, wanted: list[str]) -> dict[str, str]:
    """Each name that has all the wanted words, by the scholar's id."""
    sieved = sqlfiles.rows(con, "lookup.names_that_may_hold", words=wanted)
    return {id_: name for id_, name in sieved if set(wanted) <= set(words_of(name))}


def _spelled_like(con: DuckDBPyConnection, wanted: list[str]) -> list[str]:
    everyone = _names_holding(con, [])
    spellings = {" ".join(words_of(name)): id_ for id_, name in everyone.items()}
    spellings |= {id_.lower(): id_ for id_ in everyone}
    nearest = difflib.get_close_matches(" ".join(wanted), spellings, cutoff=0.7)
    return list(dict.fromkeys(spellings[spelling] for spelling in nearest))


def _choice(con: DuckDBPyConnection, question: str, candidates: list[str]) -> CitesqlError:
    lines = [question]
    for id_, name, first in sqlfiles.rows(
        con, "lookup.scholars", ids=candidates[:CANDIDATES_SHOWN]
    ):
        since = f"(career from {first})" if first else "(no papers)"
        lines.append("  ".join(["", *filter(None, (id_, name, since))]))
    if len(candidates) > CANDIDATES_SHOWN:
        lines.append(f"  ... and {len(candidates) - CANDIDATES_SHOWN:,} more")
    return CitesqlError("\n".join(lines))
