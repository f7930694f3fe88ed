"""Resolving the benchmark, paper and scholar that a query, study, plot or report is given."""

from collections.abc import Mapping
from typing import Any, cast

from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.db import lookup, sqlfiles
from citesql.errors import CitesqlError

PROBLEMS_SHOWN = 5


def looked_up(con: DuckDBPyConnection, parameters: dict[str, Any]) -> dict[str, Any]:
    """The parameters, with $benchmark, $paper and $scholar as the database knows them."""
    last_year = last_year_noting_simulation(con)
    found = dict(parameters)
    for name, find in (
        ("benchmark", lookup.find_benchmark),
        ("paper", lookup.find_paper),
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
    if not (isinstance(name, str) and lookup.benchmarks(con)[name].is_imported):
        return None
    return (
        f"The benchmark {name} is imported: it ranks this database's papers and scholars, "
        "but has no members here to study."
    )


def _find_ranked_scholar(con: DuckDBPyConnection, text: str) -> str:
    scholar = lookup.find_scholar(con, text)
    problems = sqlfiles.rows(con, "lookup.problems", scholar=scholar)
    for kind, action in problems[:PROBLEMS_SHOWN]:
        messages.note(f"{scholar}, {kind}: {action}.")
    if len(problems) > PROBLEMS_SHOWN:
        messages.note(f"{scholar} has {len(problems) - PROBLEMS_SHOWN:,} more in data_problems.")
    if not sqlfiles.value(con, "lookup.is_ranked", scholar=scholar):
        messages.note(f"{scholar} has no paper up to the last year, so there is no career to rank.")
    return scholar


def last_year_noting_simulation(con: DuckDBPyConnection) -> int | None:
    [(last_year, is_simulated)] = sqlfiles.rows(con, "summary.basics")
    if is_simulated:
        messages.note(messages.SIMULATED)
    return cast(int | None, last_year)
