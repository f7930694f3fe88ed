"""Checking a user's condition before it becomes part of a statement."""

import duckdb
from duckdb import DuckDBPyConnection

from citesql.errors import CitesqlError, first_line

# What is built before the benchmarks are. Anything else would be circular or outside the file.
READABLE = ("papers", "scholars", "authorships", "paper_citations")


def checked(con: DuckDBPyConnection, benchmark: str, table: str, condition: str) -> str:
    """The condition in brackets, if it is one true-or-false expression over the table."""
    import sqlglot  # Most databases have only the built-in conditions, which need no check.
    from sqlglot import exp

    def refusal(cause: str) -> CitesqlError:
        return CitesqlError(
            f"The condition {condition!r} on the {table} of benchmark {benchmark!r} {cause}"
        )

    try:
        tree, *more = sqlglot.parse(condition, dialect="duckdb")
    except sqlglot.errors.SqlglotError as error:
        raise refusal('is not an SQL expression, such as "year >= 2000".') from error
    if more or not isinstance(tree, exp.Condition | exp.Subquery):
        raise refusal('must be one expression, such as "year >= 2000".')
    if any(read.db or read.name.lower() not in READABLE for read in tree.find_all(exp.Table)):
        raise refusal(f"may read only {', '.join(READABLE)}, named without a schema.")

    test = f"(\n{condition}\n)"
    try:
        outcomes = con.sql(
            f"select distinct {test} from v1.{table} where {test} is not null limit 3"
        )
        is_true_or_false = all(outcome in (0, 1) for (outcome,) in outcomes.fetchall())
    except duckdb.Error as error:
        raise refusal(
            f"fails: {first_line(error)}. Change or drop the benchmark with `citesql benchmark`."
        ) from error
    if not is_true_or_false:
        raise refusal("is not true or false. Compare it with something.")
    return test
