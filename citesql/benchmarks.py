"""Adding and dropping peer groups."""

import re
from dataclasses import asdict
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from citesql import database, derive, fairness, messages, sqlfiles
from citesql.database import Database
from citesql.errors import CitesqlError, did_you_mean
from citesql.fairness import advice as advice
from citesql.ranking_options import Columns, Options

CHANGED = {"cs_base.benchmarks"}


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
    replace: bool = False,
    db: Database = None,
) -> None:
    """Add a benchmark: who is in it, by SQL conditions on scholars and papers, and how it ranks."""
    check_name(name)
    options = Options.from_user(
        within=within,
        scholars_within=scholars_within,
        counting=counting,
        uncited=uncited,
        paper_score=paper_score,
        hindsight=hindsight,
        aggregate=aggregate,
    )
    if not (scholars or papers) and options == Options():
        raise CitesqlError(
            f"Say what is in {name!r} with --scholars CONDITION or --papers CONDITION, "
            "or how it ranks with an option such as --within field."
        )
    wanted = Benchmark(False, False, scholars or None, papers or None, options)
    with database.transaction(db) as transaction:
        con = transaction.con
        derive.rebuild(con, changed=set())
        earlier = definition(con, name)
        if earlier and not earlier.is_built_in and earlier != wanted and not replace:
            raise CitesqlError(
                f"The benchmark {name!r} exists with another definition. Add --replace to change it."
            )
        store(con, name, wanted.scholars, wanted.papers, options)
        rank_against(con, name)


def drop_benchmark(name: str, *, db: Database = None) -> None:
    """Drop a benchmark that was added or imported. Papers and scholars stay."""
    with database.transaction(db) as transaction:
        con = transaction.con
        derive.rebuild(con, changed=set())
        found = definition(con, name)
        if found is None:
            known = [row[0] for row in sqlfiles.rows(con, "benchmarks.conditions")]
            raise CitesqlError(f"There is no benchmark {name!r}.{did_you_mean(name, known)}")
        if found.is_built_in:
            raise CitesqlError(f"The benchmark {name!r} is built in and cannot be dropped.")
        forget(con, name)
        derive.rerank(con, [name])


def check_name(name: str) -> None:
    if not re.fullmatch(r"\S(.*\S)?", name) or not name.isprintable():
        raise CitesqlError(
            f"{name!r} cannot name a benchmark. Use printable text, such as acl_2000s."
        )
    if name.lower() == "all":
        raise CitesqlError("The benchmark 'all' is always everyone. Choose another name.")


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
