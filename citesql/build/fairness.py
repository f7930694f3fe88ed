"""What keeps a benchmark from comparing fairly: refusals, caveats and suggestions."""

from collections.abc import Collection, Iterator
from typing import Any

from duckdb import DuckDBPyConnection

from citesql.build import benchmark_store, groups, indicators, self_citations
from citesql.db import sqlfiles
from citesql.errors import CitesqlError, counted
from citesql.ranking_options import ESTIMATED, FEW_PEERS


def check(con: DuckDBPyConnection, name: str) -> None:
    """Refuse a new benchmark that is empty, or whose options need what the data lacks."""
    if sqlfiles.value(con, "benchmarks.is_empty", name=name):
        raise CitesqlError(
            f"The benchmark {name!r} would be empty: no paper meets its conditions. "
            "Text in a condition is compared with its case."
        )
    for entity, column, filled, _ in groups.coverage(con, name):
        if not filled:
            raise CitesqlError(
                f"The benchmark {name!r} ranks {entity}s within {column}, but no {entity} has a "
                f"value for it. Load a table of {entity}s with that column first."
            )
    for unknown, example, are_needed in _uncounted_authors(con, name):
        if are_needed:
            raise CitesqlError(
                f"The benchmark {name!r} counts fractionally, but the number of authors is unknown "
                f"for {counted(unknown, 'papers')}, such as {example}. Load an author_count for "
                "them or, if your authorships name every author of a paper, run "
                "`citesql set author-lists complete`."
            )
    for column, dated, _, unread in _clock_cells(con, name):
        if unread is not None or not dated:
            cause = (
                f"{unread!r} is not a year"
                if unread is not None
                else "no member has a value for it"
            )
            raise CitesqlError(
                f"The benchmark {name!r} counts career years from {column}, but {cause}. "
                "Correct the roster first."
            )
    for reason in _other_horizon(con, name):
        raise CitesqlError(reason)


def caveats(con: DuckDBPyConnection, name: str) -> list[str]:
    """Where one benchmark's options meet a gap in the data."""
    gaps = [
        f"{column} is empty for {counted(empty, f'{entity}s')}: they form a group of their own"
        for entity, column, _, empty in groups.coverage(con, name)
        if empty
    ]
    for column, _, empty, unread in _clock_cells(con, name):
        if empty:
            gaps.append(
                f"{column} is empty for {counted(empty, 'scholars')}, who have no career age"
            )
        if unread is not None:
            gaps.append(f"{column} has {unread!r}, which is not a year and gives no career age")
    gaps += [
        f"{small:,} of {counted(total, 'groups')} of {kind} have fewer than {FEW_PEERS} members"
        for kind, small, total in sqlfiles.rows(
            con, "fairness.small_groups", name=name, few=FEW_PEERS
        )
    ]
    gaps += [
        f"the number of authors is unknown for {counted(unknown, 'papers')}, such as {example}"
        for unknown, example, _ in _uncounted_authors(con, name)
    ]
    gaps += [
        f"there is no current score for {counted(scholars, 'scholars')}, such as {example}: "
        "a paper of theirs has no peers, or lacks a count that the score needs"
        for scholars, example in sqlfiles.rows(con, "fairness.unscored", name=name)
    ]
    gaps += [
        "even an uncited paper's PageRank depends on its year, so --within year would compare more fairly"
        for _ in sqlfiles.rows(con, "fairness.pagerank_across_years", name=name)
    ]
    return [f"In the benchmark {name}, {gap}." for gap in gaps] + _other_horizon(con, name)


def advice(con: DuckDBPyConnection) -> list[str]:
    """Sentences for a load's summary, on what makes this database's comparisons less fair."""
    lines = self_citations.caveats(con) + indicators.caveats(con)
    for (name,) in sqlfiles.rows(con, "fairness.with_options"):
        lines += caveats(con, name)
    return lines + estimates(con) + mixed_fields(con)


def estimates(con: DuckDBPyConnection, among: Collection[str] | None = None) -> list[str]:
    names = [
        name
        for (name,) in sqlfiles.rows(con, "fairness.estimated")
        if among is None or name in among
    ]
    return [f"Standings in {', '.join(names)} are {ESTIMATED}."] if names else []


def mixed_fields(con: DuckDBPyConnection, among: Collection[str] | None = None) -> list[str]:
    """Suggest ranking within fields: of papers, or else of scholars if only they have one."""
    for kind, option in (("papers", "--within"), ("scholars", "--scholars-within")):
        if not sqlfiles.value(con, f"fairness.{kind}_have_fields"):
            continue
        mixed = sqlfiles.rows(con, f"fairness.{kind}_span_fields")
        names = [found for (found,) in mixed if among is None or found in among]
        if not names:
            return []
        return [
            f"The {kind} of {', '.join(names)} span several fields, whose citation habits differ. "
            f"`citesql benchmark add NAME {option} field` ranks each in its own."
        ]
    return []


def _uncounted_authors(con: DuckDBPyConnection, name: str) -> list[tuple[Any, ...]]:
    is_fractional = any(
        each["benchmark"] == name and each["counting"] == "fractional"
        for each in benchmark_store.listed(con)
    )
    return sqlfiles.rows(con, "fairness.uncounted_authors", name=name) if is_fractional else []


def _clock_cells(con: DuckDBPyConnection, name: str) -> Iterator[tuple[str, int, int, str | None]]:
    for each in benchmark_store.listed(con):
        if each["benchmark"] == name and each["clock"]:
            column = groups.clock_column(con, name, each["clock"])
            members = {"key": each["benchmark_key"], "is_imported": each["is_imported"]}
            counting = sqlfiles.statement("fairness.clock_cells", column=column)
            yield each["clock"], *con.execute(counting, members).fetchall()[0]


def _other_horizon(con: DuckDBPyConnection, name: str) -> list[str]:
    return [
        f"The benchmark {name!r} scores papers over all their years up to {year}, so it compares "
        f"only with data that ends then too. Run `citesql refresh --last-year {year}`."
        for (year,) in sqlfiles.rows(con, "fairness.other_horizon", name=name)
    ]
