"""Adding and dropping peer groups."""

import re

from citesql import database, derive, sqlfiles
from citesql.database import Database
from citesql.errors import CitesqlError, did_you_mean

CHANGED = {"cs_base.benchmarks"}


def add_benchmark(
    name: str,
    *,
    scholars: str | None = None,
    papers: str | None = None,
    replace: bool = False,
    db: Database = None,
) -> None:
    """Add a benchmark, given by an SQL condition on scholars, on papers, or on both."""
    if not re.fullmatch(r"\S(.*\S)?", name) or not name.isprintable():
        raise CitesqlError(
            f"{name!r} cannot name a benchmark. Use printable text, such as acl_2000s."
        )
    if name.lower() == "all":
        raise CitesqlError("The benchmark 'all' is always everyone. Choose another name.")
    if not (scholars or papers):
        raise CitesqlError(
            f"Say what is in {name!r} with --scholars CONDITION, --papers CONDITION or both."
        )
    definition = (scholars or None, papers or None)
    with database.transaction(db) as transaction:
        con = transaction.con
        stored = sqlfiles.rows(con, "benchmarks.stored", name=name)
        if stored and stored != [definition] and not replace:
            raise CitesqlError(
                f"The benchmark {name!r} exists with another definition. Add --replace to change it."
            )
        sqlfiles.run(con, "benchmarks.drop", name=name)
        sqlfiles.run(con, "benchmarks.add", name=name, scholars=definition[0], papers=definition[1])
        derive.rebuild(con, CHANGED)
        if sqlfiles.value(con, "benchmarks.is_empty", name=name):
            raise CitesqlError(
                f"The benchmark {name!r} would be empty: no paper meets its conditions. "
                "Text in a condition is compared with its case."
            )


def drop_benchmark(name: str, *, db: Database = None) -> None:
    """Drop a benchmark that was added. Papers and scholars stay."""
    with database.transaction(db) as transaction:
        con = transaction.con
        if not sqlfiles.rows(con, "benchmarks.stored", name=name):
            derive.rebuild(con, changed=set())
            known = [row[0] for row in sqlfiles.rows(con, "benchmarks.conditions")]
            if name in known:
                raise CitesqlError(f"The benchmark {name!r} is built in and cannot be dropped.")
            raise CitesqlError(f"There is no benchmark {name!r}.{did_you_mean(name, known)}")
        sqlfiles.run(con, "benchmarks.drop", name=name)
        derive.rebuild(con, CHANGED)
