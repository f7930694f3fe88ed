"""The columns that a benchmark ranks within, as SQL."""

from collections.abc import Iterator
from itertools import product

from duckdb import DuckDBPyConnection

from citesql.build import benchmark_store
from citesql.db import sqlfiles
from citesql.db.sqlfiles import identifier
from citesql.errors import CitesqlError, did_you_mean

# Offered beside the loaded columns, which come first if they have the same name.
COMPUTED = {
    "paper": {"decade": "loaded.year // 10 * 10"},
    "scholar": {"start_year": "spans.first_year", "start_decade": "spans.first_year // 10 * 10"},
}


def columns(
    con: DuckDBPyConnection, benchmark: str, entity: str, names: str, use: str = ""
) -> list[str]:
    """An expression for each column, over the tables that the models of groups read."""
    loaded = con.sql(f"from cs_derived.{entity}s_with_columns").columns
    known = COMPUTED[entity] | {
        name.lower(): f"loaded.{identifier(name)}"
        for name in loaded
        if name not in (f"{entity}_key", f"{entity}_id")
    }
    for name in names.split(","):
        if name not in known:
            raise CitesqlError(
                f"The benchmark {benchmark!r} {use or f'ranks {entity}s within'} {name!r}, which is "
                f"not among their columns: {', '.join(sorted(known))}.{did_you_mean(name, known)} "
                "Change or drop the benchmark with `citesql benchmark`."
            )
    return [known[name] for name in names.split(",")]


def clock_column(con: DuckDBPyConnection, benchmark: str, name: str) -> str:
    if "," in name:
        raise CitesqlError(f"--clock takes one column of scholars, not {name!r}.")
    return columns(con, benchmark, "scholar", name, "counts career years from")[0]


def coverage(con: DuckDBPyConnection, benchmark: str) -> Iterator[tuple[str, str, int, int]]:
    """For each column that a benchmark ranks within: how many rows have a value, and how many not."""
    for entity, each in product(COMPUTED, benchmark_store.listed(con)):
        if each["benchmark"] == benchmark and (names := each[f"{entity}s_within"]):
            for name, column in zip(
                names.split(","), columns(con, benchmark, entity, names), strict=True
            ):
                counting = sqlfiles.statement(f"fairness.{entity}_cells", column=column)
                yield entity, name, *con.execute(counting).fetchall()[0]
