"""What keeps a benchmark from comparing fairly: refusals, caveats and suggestions."""

from duckdb import DuckDBPyConnection

from citesql import groups, sqlfiles
from citesql.errors import CitesqlError, counted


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
    for unknown, example, are_needed in sqlfiles.rows(con, "fairness.uncounted_authors", name=name):
        if are_needed:
            raise CitesqlError(
                f"The benchmark {name!r} counts fractionally, but the number of authors is unknown "
                f"for {counted(unknown, 'papers')}, such as {example}. Load an author_count for "
                "them or, if your authorships name every author of a paper, run "
                "`citesql set author-lists complete`."
            )


def caveats(con: DuckDBPyConnection, name: str) -> list[str]:
    """Where one benchmark's options meet a gap in the data."""
    lines = [
        f"In the benchmark {name}, {column} is empty for {counted(empty, f'{entity}s')}: "
        "they form a group of their own."
        for entity, column, _, empty in groups.coverage(con, name)
        if empty
    ]
    lines += [
        f"In the benchmark {name}, the number of authors is unknown for "
        f"{counted(unknown, 'papers')}, such as {example}, so their authors have no score."
        for unknown, example, _ in sqlfiles.rows(con, "fairness.uncounted_authors", name=name)
    ]
    return lines + _mixed_fields(con, [name])


def advice(con: DuckDBPyConnection) -> list[str]:
    """Sentences for a load's summary, on what makes this database's comparisons less fair."""
    names = [row[0] for row in sqlfiles.rows(con, "benchmarks.conditions")]
    return _mixed_fields(con, names)


def _mixed_fields(con: DuckDBPyConnection, names: list[str]) -> list[str]:
    return []
