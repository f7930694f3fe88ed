"""What a benchmark may be called, and the families NAME:VALUE that `for_each` adds."""

import re

from duckdb import DuckDBPyConnection

from citesql import limits
from citesql.build import conditions
from citesql.db import sqlfiles
from citesql.db.sqlfiles import identifier, literal
from citesql.errors import CitesqlError, did_you_mean


def check_name(name: str) -> None:
    if not re.fullmatch(r"\S(.*\S)?", name) or not name.isprintable():
        raise CitesqlError(
            f"{name!r} cannot name a benchmark. Use printable text, such as acl_2000s."
        )
    if name.lower() == "all":
        raise CitesqlError("The benchmark 'all' is always everyone. Choose another name.")


def each_value(
    con: DuckDBPyConnection, name: str, column: str, among: str | None
) -> dict[str, str]:
    """A name and a condition on scholars for each value that somebody with a career has."""
    known = {found.lower(): found for found in con.sql("from v1.scholars").columns}
    if column.lower() not in known:
        raise CitesqlError(
            f"Scholars have no column {column!r}; they have {', '.join(known.values())}."
            f"{did_you_mean(column, known.values())}"
        )
    cell = identifier(known[column.lower()])
    test = conditions.checked(con, name, "scholars", among) if among else "true"
    listing = sqlfiles.statement("benchmarks.values_of", cell=cell, test=test)
    values = [value for (value,) in con.execute(listing).fetchall()]
    if not 0 < len(values) <= limits.BENCHMARKS_AT_ONCE:
        raise CitesqlError(
            f"--for-each takes a column with 1 to {limits.BENCHMARKS_AT_ONCE} values among "
            f"scholars who have papers, and {column} has {len(values):,}."
        )
    for value in values:
        check_name(f"{name}:{value}")
    both = "" if not among else f" and {test}" if "--" in among else f" and ({among})"
    return {f"{name}:{value}": f"{cell} = {literal(value)}{both}" for value in values}


def family(con: DuckDBPyConnection, name: str) -> list[str]:
    known = (row[0] for row in sqlfiles.rows(con, "benchmarks.conditions"))
    return [found for found in known if found.startswith(f"{name}:")]
