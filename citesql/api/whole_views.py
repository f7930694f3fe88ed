"""Reading every row of the public views, a part at a time so that memory stays small."""

import math
from collections.abc import Iterable, Iterator
from itertools import pairwise

from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.build import models
from citesql.db import sqlfiles
from citesql.db.sqlfiles import identifier, literal

# A part has about this many papers or authorships, counted once for each benchmark.
PART_SIZE = 500_000
KEYS = {"benchmark": "cs_derived.benchmark_keys", "scholar_id": "cs_derived.kept_scholars"}


def in_parts(con: DuckDBPyConnection, views: Iterable[str]) -> Iterator[tuple[str, list[str]]]:
    """Each view, announced as progress, with the queries that together give its rows."""
    sqlfiles.run(con, "export.allow_any_order")
    parts = max(math.ceil(sqlfiles.value(con, "export.size") / PART_SIZE), 1)
    ranges = {column: _ranges(con, column, parts) for column in KEYS}
    views = list(views)
    for number, view in enumerate(views, 1):
        messages.progress(f"Writing {view} ({number} of {len(views)})")
        conditions = ranges[column] if (column := _split_by(view)) else ["true"]
        yield view, [f"from v1.{identifier(view)} where {condition}" for condition in conditions]


def _split_by(view: str) -> str | None:
    if view == "scholar_papers":
        return "scholar_id"  # Even one benchmark has too many of these rows.
    model = models.in_build_order().get(f"v1.{view}")
    return "benchmark" if model and "benchmark" in model.columns else None


def _ranges(con: DuckDBPyConnection, column: str, parts: int) -> list[str]:
    """Up to this many conditions, of which each value of the column meets exactly one."""
    finding = sqlfiles.statement("export.cuts", column=column, table=KEYS[column])
    cuts = [literal(cut) for (cut,) in con.execute(finding, {"parts": parts}).fetchall()]
    if not cuts:
        return ["true"]
    between = (f"{column} >= {first} and {column} < {stop}" for first, stop in pairwise(cuts))
    return [f"{column} < {cuts[0]}", *between, f"{column} >= {cuts[-1]}"]
