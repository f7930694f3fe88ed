"""Adding and dropping peer groups."""

from dataclasses import asdict
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from citesql import database, derive, fairness, messages, sqlfiles
from citesql.benchmark_names import check_name, each_value, family
from citesql.database import Database
from citesql.errors import CitesqlError, did_you_mean
from citesql.ranking_options import Columns, Options


class Benchmark(NamedTuple):
    is_built_in: bool
    is_imported: bool
    scholars: str | None
    papers: str | None
    options: Options


def add_benchmark(
    name: str,
    *,
    scholars: str | None = None,
    papers: str | None = None,
    within: Columns = None,
    scholars_within: Columns = None,
    counting: str = "full",
    uncited: str = "tied",
    paper_score: str = "p5",
    hindsight: bool = False,
    aggregate: str = "sum",
    for_each: str | None = None,
    replace: bool = False,
    db: Database = None,
) -> list[str]:
    """Add a benchmark: who is in it, by SQL conditions on scholars and papers, and how it ranks.

    `for_each` names a column of scholars, and adds one called NAME:VALUE for each of its values.
    Returns the names added.
    """
    options = checked_options(
        name,
        is_selective=bool(scholars or papers or for_each),
        within=within,
        scholars_within=scholars_within,
        counting=counting,
        uncited=uncited,
        paper_score=paper_score,
        hindsight=hindsight,
        aggregate=aggregate,
    )
    with database.transaction(db) as transaction:
        con = transaction.con
        derive.rebuild(con, changed=set())
        members = each_value(con, name, for_each, scholars) if for_each else {name: scholars}
        if for_each and replace:
            for gone in (left_over := set(family(con, name)) - members.keys()):
                forget(con, gone)
            if left_over:
                derive.rerank(con, left_over)
        for added, condition in members.items():
            wanted = Benchmark(False, False, condition or None, papers or None, options)
            earlier = definition(con, added)
            if earlier and not earlier.is_built_in and earlier != wanted and not replace:
                raise CitesqlError(
                    f"The benchmark {added!r} exists with another definition. "
                    "Add --replace to change it."
                )
            store(con, added, wanted.scholars, wanted.papers, options)
        rank_against(con, *members)
    return list(members)


def checked_options(name: str, is_selective: bool, **choices: Any) -> Options:
    check_name(name)
    options = Options.from_user(**choices)
    if not is_selective and options == Options():
        raise CitesqlError(
            f"Say what is in {name!r} with --scholars CONDITION or --papers CONDITION, "
            "or how it ranks with an option such as --within field."
        )
    return options


def drop_benchmark(name: str, *, db: Database = None) -> None:
    """Drop a benchmark that was added or imported, or with NAME:* all that `for_each` added.

    Papers and scholars stay.
    """
    with database.transaction(db) as transaction:
        con = transaction.con
        derive.rebuild(con, changed=set())
        known = {row[0]: row[-1] for row in sqlfiles.rows(con, "benchmarks.conditions")}
        is_family = name.endswith(":*") and name not in known
        names = family(con, name.removesuffix(":*")) if is_family else [name]
        if not known.keys() & names:
            raise CitesqlError(f"There is no benchmark {name!r}.{did_you_mean(name, known)}")
        for dropped in names:
            if known[dropped]:
                raise CitesqlError(f"The benchmark {name!r} is built in and cannot be dropped.")
            forget(con, dropped)
        derive.rerank(con, names)


def definition(con: DuckDBPyConnection, name: str) -> Benchmark | None:
    found = sqlfiles.rows(con, "benchmarks.definition", name=name)
    if not found:
        return None
    is_built_in, is_imported, scholars, papers, *options = found[0]
    return Benchmark(is_built_in, is_imported, scholars, papers, Options(*options))


def store(
    con: DuckDBPyConnection, name: str, scholars: str | None, papers: str | None, options: Options
) -> None:
    forget(con, name)
    sqlfiles.run(
        con, "benchmarks.add", name=name, scholars=scholars, papers=papers, **asdict(options)
    )


def forget(con: DuckDBPyConnection, name: str) -> None:
    for statement in ("drop", "drop_import", "drop_imported_peers"):
        sqlfiles.run(con, f"benchmarks.{statement}", name=name)


def rank_against(con: DuckDBPyConnection, *names: str) -> None:
    """Rank against benchmarks that were just stored, and refuse any that cannot rank fairly."""
    derive.rerank(con, names)
    for name in names:
        fairness.check(con, name)
        for caveat in fairness.caveats(con, name):
            messages.note(caveat)
    for suggestion in fairness.mixed_fields(con, names):
        messages.note(suggestion)
