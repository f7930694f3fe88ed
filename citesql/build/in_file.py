"""Building in the database file, inside a transaction: after a load, or for some benchmarks."""

from collections.abc import Collection, Sequence

from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.build import benchmark_store, builder, checks, conditions, models, publishing, schedule
from citesql.build.models import Model
from citesql.build.schedule import Step
from citesql.db import database, settings, sqlfiles

KEYS = "cs_derived.benchmark_keys"


def rebuild(con: DuckDBPyConnection, changed: set[str] | None = None) -> set[str]:
    """Build these tables again and what reads them, or everything. Returns what that reached."""
    is_stale = database.is_stale(con)
    if changed == set() and not is_stale:
        return set()
    messages.progress("Checking and ranking")
    if is_stale:
        changed = None
        sqlfiles.run(con, "schema.drop_derived")
    sqlfiles.run(con, "schema.create_schemas")
    everything = set(models.in_build_order())
    reached = everything if changed is None else models.downstream_of(changed)
    if changed is None:
        checks.refuse_huge_totals(con)
    target = File(con, everything - reached, set() if is_stale else publishing.intact_views(con))
    builder.build(target, reached, checks.steps() if changed is None else ())
    settings.put(con, "definitions", database.definitions_checksum())
    return reached


def rerank(con: DuckDBPyConnection, benchmarks: Collection[str]) -> None:
    """Build the rows of benchmarks that were added, changed or dropped, and leave all others.

    While their rows are built, benchmark_keys holds only them, under new keys.
    """
    known = models.in_build_order()
    reached = {name for name in models.downstream_of({KEYS}) if name.startswith("cs_derived.")}
    sqlfiles.run(con, "benchmarks.set_others_aside", names=list(benchmarks))
    highest = sqlfiles.value(con, "benchmarks.highest_key")
    con.execute(
        sqlfiles.statement("benchmarks.keys_of", keys=known[KEYS].sql, after=highest),
        {"names": list(benchmarks)},
    )
    for each in benchmark_store.listed(con):
        for table in ("scholars", "papers"):
            if condition := each[f"{table}_condition"]:
                conditions.check_text(con, each["benchmark"], table, condition)
    builder.build(MoreBenchmarks(con, known.keys() - (reached - {KEYS}), highest), reached)
    sqlfiles.run(con, "benchmarks.bring_others_back")
    # A view's text depends on the options in use, and must now serve all the benchmarks again.
    views = {name for name in reached if not known[name].is_stored}
    builder.build(builder.Target(con, known.keys() - views), views)


class File(builder.Target):
    def __init__(self, con: DuckDBPyConnection, current: set[str], intact: set[str]) -> None:
        super().__init__(con, current)
        self._intact, self._taken = intact, publishing.taken_names(con)

    def create(self, con: DuckDBPyConnection, model: Model, sql: str) -> None:
        if model.full_name in self._intact and not model.depends_on_data:
            return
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
        if not model.is_stored:
            return super().create(con, model, sql)
        con.execute(
            sqlfiles.statement(
                "benchmarks.replace_rows", table=model.full_name, rows=sql, after=self._highest_key
            )
        )
