"""Filling in the parts of a definition that depend on the data: columns, conditions and options.

A marker is a comment such as `/* paper cells */`, so each file parses as it stands.
"""

import re
from collections.abc import Callable
from functools import partial
from string import Template

from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.build import conditions, definitions, formulas, groups, self_citations
from citesql.db import sqlfiles
from citesql.db.sqlfiles import identifier, literal

MARKER = re.compile(r"/\* ([a-z ]+) \*/")

# These exist whether or not they were loaded, so that queries and conditions can rely on them.
STANDARD_COLUMNS = {
    "paper": {
        "title": "varchar",
        "venue": "varchar",
        "field": "varchar",
        "type": "varchar",
        "doi": "varchar",
        "author_count": "integer",
    },
    "scholar": {
        "name": "varchar",
        "orcid": "varchar",
        "openalex_id": "varchar",
        "career_start": "integer",
        "tenured": "boolean",
        "biology": "boolean",
        "interests": "varchar",
        "field": "varchar",
    },
}


def fill(con: DuckDBPyConnection, sql: str) -> str:
    """Formulas go first, so that nothing in a user's text is ever taken for one."""
    return MARKER.sub(lambda marker: MARKERS[marker[1]](con), formulas.expand(sql))


def occur_in(sql: str) -> bool:
    return bool(MARKER.search(sql))


def _block(name: str, **parts: str) -> str:
    return Template(formulas.expand(sqlfiles.statement(name))).substitute(parts)


def _further_columns(con: DuckDBPyConnection, entity: str) -> dict[str, str]:
    loaded = sqlfiles.rows(con, "schema.attribute_types", entity=entity)
    return {name: type_ for name, type_ in loaded if name not in STANDARD_COLUMNS[entity]}


def _cells(entity: str, con: DuckDBPyConnection) -> str:
    types = STANDARD_COLUMNS[entity] | _further_columns(con, entity)
    return "".join(
        f", try_cast(substr(max(case when cells.name = {literal(name)} then cells.ranked_value end), 6)"
        f" as {type_}) as {identifier(name)}"
        for name, type_ in types.items()
    )


def _names(entity: str, con: DuckDBPyConnection) -> str:
    return "".join(f", {identifier(name)}" for name in _further_columns(con, entity))


def _names_beside_standings(con: DuckDBPyConnection) -> str:
    """A roster's own `age` or `citations` must not pass for ours, so it gets a prefix."""
    taken = definitions.in_build_order()["v1.current_standings"].columns
    further = _further_columns(con, "scholar")
    columns = []
    for name in further:
        shown = name
        while shown in taken or (shown != name and shown in further):
            shown = f"loaded_{shown}"
        columns.append(f", scholars.{identifier(name)} as {identifier(shown)}")
    return "".join(columns)


def _matches(entity: str, con: DuckDBPyConnection) -> str:
    selects = []
    for benchmark, on_scholars, on_papers, is_built_in in sqlfiles.rows(
        con, "benchmarks.conditions"
    ):
        if condition := on_scholars if entity == "scholar" else on_papers:
            try:
                test = (
                    condition
                    if is_built_in
                    else conditions.checked(con, benchmark, f"{entity}s", condition)
                )
            except conditions.UnrepeatableError as refusal:
                # It is in the file already, which must still open so that it can be changed.
                messages.note(f"{refusal} Until you change or drop it, the benchmark is empty.")
                continue
            name = literal(benchmark)
            selects.append(_block("benchmarks.matches", benchmark=name, entity=entity, test=test))
    return "".join(selects)


def _groups(entity: str, con: DuckDBPyConnection) -> str:
    return "".join(
        _block(
            f"options.{entity}_groups",
            benchmark_key=str(key),
            cells=", ".join(groups.cells(con, benchmark, entity, columns)),
        )
        for key, benchmark, columns in sqlfiles.rows(con, f"benchmarks.{entity}s_within")
    )


def _for_medians(block: str, con: DuckDBPyConnection) -> str:
    names = [literal(name) for (name,) in sqlfiles.rows(con, "benchmarks.medians")]
    return _block(block, benchmarks=", ".join(names)) if names else ""


def _summed_parts(con: DuckDBPyConnection) -> str:
    return _block("options.summed_parts") if sqlfiles.rows(con, "benchmarks.not_plain") else ""


def _author_counts(con: DuckDBPyConnection) -> str:
    if not sqlfiles.rows(con, "benchmarks.fractional"):
        return ""
    return _block("authors.counts", whole_lists=sqlfiles.statement("authors.whole_lists"))


MARKERS: dict[str, Callable[[DuckDBPyConnection], str]] = {
    "paper cells": partial(_cells, "paper"),
    "scholar cells": partial(_cells, "scholar"),
    "further paper columns": partial(_names, "paper"),
    "further scholar columns": partial(_names, "scholar"),
    "further scholar columns beside standings": _names_beside_standings,
    "paper matches": partial(_matches, "paper"),
    "scholar matches": partial(_matches, "scholar"),
    "paper groups": partial(_groups, "paper"),
    "scholar groups": partial(_groups, "scholar"),
    "summed parts": _summed_parts,
    "median parts": partial(_for_medians, "options.median_parts"),
    "median of cohorts": partial(_for_medians, "options.median_of_cohorts"),
    "without self citations": self_citations.exclusion,
    "author counts": _author_counts,
}
