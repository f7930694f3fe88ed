"""The columns that a benchmark ranks within, as SQL."""

from collections.abc import Iterator
from string import Template

from duckdb import DuckDBPyConnection

from citesql.db import sqlfiles
from citesql.db.sqlfiles import identifier
from citesql.errors import CitesqlError, did_you_mean

# Offered beside the loaded columns, which come first if they have the same name.
COMPUTED = {
    "paper": {"decade": "loaded.year // 10 * 10"},
    "scholar": {"start_year": "spans.first_year", "start_decade": "spans.first_year // 10 * 10"},
}


def cells(con: DuckDBPyConnection, benchmark: str, entity: str, columns: str) -> list[str]:
    """An expression for each column's value as text, over the tables in sql/client/options.sql."""
    loaded = con.sql(f"from cs_derived.{entity}_details").columns
    known = COMPUTED[entity] | {
        name.lower(): f"loaded.{identifier(name)}"
        for name in loaded
        if name not in (f"{entity}_key", f"{entity}_id")
    }
    for name in columns.split(","):
        if name not in known:
            raise CitesqlError(
                f"The benchmark {benchmark!r} ranks {entity}s within {name!r}, which is not among "
                f"their columns: {', '.join(sorted(known))}.{did_you_mean(name, known)} "
                "Change or drop the benchmark with `citesql benchmark`."
            )
    label = Template(sqlfiles.statement("options.group_cell"))
    return [label.substitute(cell=known[name]) for name in columns.split(",")]


def coverage(con: DuckDBPyConnection, benchmark: str) -> Iterator[tuple[str, str, int, int]]:
    """For each column that a benchmark ranks within: how many rows have a value, and how many not."""
    for entity in COMPUTED:
        for _, name, columns in sqlfiles.rows(con, f"benchmarks.{entity}s_within"):
            if name == benchmark:
                template = Template(sqlfiles.statement(f"fairness.{entity}_cells"))
                for column in columns.split(","):
                    (cell,) = cells(con, benchmark, entity, column)
                    filled, empty = con.execute(template.substitute(cell=cell)).fetchall()[0]
                    yield entity, column, filled, empty
