"""Adding and dropping peer groups."""

from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.api import indicators, rebuilding
from citesql.build import fairness
from citesql.build.benchmark_names import each_value, family
from citesql.build.benchmark_store import Benchmark, checked_options, definition, forget, store
from citesql.db import database, sqlfiles
from citesql.db.database import Database
from citesql.errors import CitesqlError, did_you_mean
from citesql.ranking_options import Columns


def add_benchmark(
    name: str,
    *,
    scholars: str | None = None,
    papers: str | None = None,
    within: Columns = None,
    scholars_within: Columns = None,
    counting: str = "full",
    uncited: str = "tied",
    paper_score: str = "auto",
    hindsight: bool = False,
    aggregate: str = "sum",
    clock: str | None = None,
    indicator: str | None = None,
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
        clock=clock,
        indicator=indicator,
    )
    with database.transaction(db) as transaction:
        con = transaction.con
        rebuilding.upgrade(con)
        if indicator and indicators.add_missing(con, [indicator]):
            messages.note(f"Added the indicator {indicator}, which loads now keep current.")
        members = each_value(con, name, for_each, scholars) if for_each else {name: scholars}
        if for_each and replace:
            for gone in (left_over := set(family(con, name)) - members.keys()):
                forget(con, gone)
            if left_over:
                rebuilding.rerank(con, left_over)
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


def drop_benchmark(name: str, *, db: Database = None) -> None:
    """Drop a benchmark that was added or imported, or with NAME:* all that `for_each` added.

    Papers and scholars stay.
    """
    with database.transaction(db) as transaction:
        con = transaction.con
        rebuilding.upgrade(con)
        known = {row[0]: row[-1] for row in sqlfiles.rows(con, "benchmarks.conditions")}
        is_family = name.endswith(":*") and name not in known
        names = family(con, name.removesuffix(":*")) if is_family else [name]
        if not known.keys() & names:
            raise CitesqlError(f"There is no benchmark {name!r}.{did_you_mean(name, known)}")
        for dropped in names:
            if known[dropped]:
                raise CitesqlError(f"The benchmark {name!r} is built in and cannot be dropped.")
            forget(con, dropped)
        rebuilding.rerank(con, names)


def rank_against(con: DuckDBPyConnection, *names: str) -> None:
    """Rank against benchmarks that were just stored, and refuse any that cannot rank fairly."""
    rebuilding.rerank(con, names)
    for name in names:
        fairness.check(con, name)
        for caveat in fairness.caveats(con, name):
            messages.note(caveat)
    for sentence in fairness.estimates(con, names):
        messages.note(sentence)
    for suggestion in fairness.mixed_fields(con, names):
        messages.note(suggestion)
