"""Building in the database file, inside a transaction: every model, or some benchmarks' rows."""

from collections.abc import Collection, Iterator, Sequence
from contextlib import contextmanager

from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.build import builder, checks, fingerprints, indicators, models, publishing, schedule
from citesql.build.models import Model
from citesql.build.schedule import Step
from citesql.db import database, settings, sqlfiles

KEYS = "cs_derived.benchmark_keys"
# Benchmarks are ranked a few at a time, so that memory does not grow with their number: as many as
# have about this many authorships between them.
AUTHORSHIPS_AT_ONCE = 3_000_000


def rebuild(con: DuckDBPyConnection) -> None:
    """Build every model."""
    if is_stale := database.is_stale(con):
        sqlfiles.run(con, "schema.drop_derived")
    sqlfiles.run(con, "schema.create_schemas")
    target = File(con, set(), set() if is_stale else publishing.intact_views(con))
    builder.build(target, models.in_build_order(), checks.steps())
    rank_the_rest(con)
    settings.put(con, "definitions", database.definitions_checksum())
    fingerprints.record_inputs(con)


def rank_the_rest(con: DuckDBPyConnection) -> None:
    """A `File` ranks only the first batch of benchmarks."""
    if waiting := [name for (name,) in sqlfiles.rows(con, "benchmarks.unranked")]:
        rerank(con, waiting)


def rerank(con: DuckDBPyConnection, benchmarks: Collection[str]) -> None:
    """Build the rows of benchmarks that were added, changed or dropped, and leave all others."""
    known = models.in_build_order()
    reached = {name for name in models.downstream_of({KEYS}) if name.startswith("cs_derived.")}
    names, size = sorted(benchmarks), _batch_size(con)
    for first in range(0, len(names), size):
        messages.detail(f"Benchmark {first + 1} of {len(names)}")
        with _alone(con, names[first : first + size]) as highest_key:
            current = known.keys() - (reached - {KEYS})
            builder.build(MoreBenchmarks(con, current, highest_key), reached)
    # A view's text depends on the options in use, and must now serve all the benchmarks again.
    views = {name for name in reached if not known[name].is_stored and known[name].depends_on_data}
    builder.build(builder.Target(con, known.keys() - views), views)


def follow_indicators(con: DuckDBPyConnection, before: Collection[str]) -> None:
    """Build the indicators that were added since `before`, and remove those that were dropped.

    No benchmark scores by either kind, so all other tables stay as they are.
    """
    known, now = models.in_build_order(), indicators.added(con)
    had, needed = indicators.models_for(before), indicators.models_for(now)
    for name in had - needed:
        con.execute(f"drop {'table' if known[name].is_stored else 'view'} {name}")
    changed = {f"cs_derived.{name}" for name in {*before} ^ {*now}}
    wanted = (needed - had) | models.readers_of(changed)
    builder.build(File(con, known.keys() - wanted, set()), wanted)


@contextmanager
def _alone(con: DuckDBPyConnection, names: list[str]) -> Iterator[int]:
    """Meanwhile benchmark_keys holds only these, under new keys. Gives the highest of the old."""
    sqlfiles.run(con, "benchmarks.set_others_aside", names=names)
    sqlfiles.run(con, "benchmarks.list_outgoing")
    highest_key = sqlfiles.value(con, "benchmarks.highest_key")
    keys = models.in_build_order()[KEYS].sql
    con.execute(
        sqlfiles.statement("benchmarks.keys_of", keys=keys, after=highest_key), {"names": names}
    )
    yield highest_key
    sqlfiles.run(con, "benchmarks.bring_others_back")


def _batch_size(con: DuckDBPyConnection) -> int:
    return max(AUTHORSHIPS_AT_ONCE // int(sqlfiles.value(con, "benchmarks.authorships") + 1), 3)


class File(builder.Target):
    def __init__(self, con: DuckDBPyConnection, current: set[str], intact: set[str]) -> None:
        super().__init__(con, current)
        self._intact, self._taken = intact, publishing.taken_names(con)

    def create(self, con: DuckDBPyConnection, model: Model, sql: str) -> None:
        if model.full_name in self._intact and not model.depends_on_data:
            return
        if model.full_name == KEYS:
            sql = f"from (\n{sql}\n) where benchmark_key <= {_batch_size(con)}"
        if model.joins_as_written:
            sqlfiles.run(con, "schema.join_as_written")
        super().create(con, model, sql)
        if model.joins_as_written:
            sqlfiles.run(con, "schema.join_as_planned")
        if model.schema == "v1":
            publishing.publish(con, model, is_name_free=model.name not in self._taken)

    def run(self, steps: Sequence[Step]) -> None:
        schedule.run(self.con, steps)


class MoreBenchmarks(builder.Target):
    """Each table keeps the rows of the other benchmarks, and gains those with a higher key."""

    def __init__(self, con: DuckDBPyConnection, current: set[str], highest_key: int) -> None:
        super().__init__(con, current)
        self._highest_key = highest_key

    def create(self, con: DuckDBPyConnection, model: Model, sql: str) -> None:
        if model.is_stored:
            parts = {"table": model.full_name, "rows": sql, "after": self._highest_key}
            con.execute(sqlfiles.statement("benchmarks.replace_rows", **parts))
        elif model.depends_on_data:
            super().create(con, model, sql)
