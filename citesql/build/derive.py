"""Building the derived tables and public views from the base tables."""

from collections.abc import Collection, Mapping
from functools import partial

from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.build import checks, conditions, definitions, markers, publishing, schedule
from citesql.build.definitions import Definition
from citesql.build.schedule import Step
from citesql.db import built_ins, database, settings, sqlfiles

KEYS = "cs_derived.benchmark_keys"


def rebuild(con: DuckDBPyConnection, changed: set[str] | None = None) -> set[str]:
    """Build these tables again and what reads them, or everything. Call inside a transaction."""
    is_stale = database.is_stale(con)
    if changed == set() and not is_stale:
        return set()
    messages.progress("Checking and ranking")
    if is_stale:
        con.execute("drop schema if exists cs_derived cascade")
        con.execute("drop schema if exists cs_results cascade")
    sqlfiles.run(con, "schema.prepare_rebuild")
    if changed is None or is_stale:
        outdated, waiting = list(definitions.in_build_order().values()), checks.all_checks()
        checks.refuse_huge_totals(con)
    else:
        outdated, waiting = definitions.downstream_of(changed), {}
    intact = set() if is_stale else publishing.intact_views(con)
    schedule.run(con, _steps(outdated, waiting, intact, publishing.taken_names(con)))
    settings.put(con, "definitions", database.definitions_checksum())
    return {definition.full_name for definition in outdated}


def _steps(
    outdated: list[Definition],
    waiting: Mapping[str, tuple[str, ...]],
    intact: set[str],
    taken: set[str],
) -> list[Step]:
    """Each check comes as soon as it can, before its rows can make a later step fail."""
    steps, built, waiting = [], set(), dict(waiting)
    for definition in outdated:
        name = definition.full_name
        if name not in intact or markers.occur_in(definition.sql):
            work = partial(_build_and_publish, definition=definition, taken=taken)
            steps.append(Step(name, definition.reads, work, definition.joins_as_written))
        built.add(name)
        for check in [check for check, reads in waiting.items() if built.issuperset(reads)]:
            work = partial(checks.refuse_disagreement, check=check)
            steps.append(Step(f"check {len(waiting)}", waiting.pop(check), work))
    return steps


def rerank(con: DuckDBPyConnection, benchmarks: Collection[str]) -> None:
    """Build the rows of benchmarks that were added, changed or dropped, and leave all others.

    While their rows are built, benchmark_keys holds only them.
    """
    keys, *steps = definitions.downstream_of({KEYS})
    tables = [step for step in steps if step.is_stored and step.schema == "cs_derived"]
    sqlfiles.run(con, "schema.prepare_rebuild")
    sqlfiles.run(con, "benchmarks.set_others_aside", names=list(benchmarks))
    kept = sqlfiles.value(con, "benchmarks.highest_key")
    for table in tables:
        con.execute(
            f"delete from {table.full_name} "
            "where benchmark_key not in (select benchmark_key from other_benchmarks)"
        )
    con.execute(
        f"create or replace table {KEYS} as "
        f"select * replace (benchmark_key + {kept} as benchmark_key) from (\n{keys.sql}\n) "
        "where list_contains($names, benchmark)",
        {"names": list(benchmarks)},
    )
    for name, on_scholars, on_papers, _ in sqlfiles.rows(con, "benchmarks.conditions"):
        for entity, condition in (("scholars", on_scholars), ("papers", on_papers)):
            if condition:
                conditions.check_text(con, name, entity, condition)
    for table in tables:
        body = markers.fill(con, table.sql)
        con.execute(f"insert into {table.full_name} from (\n{body}\n) where benchmark_key > {kept}")
    sqlfiles.run(con, "benchmarks.bring_others_back")
    for step in steps:
        if step.schema == "cs_derived" and not step.is_stored and markers.occur_in(step.sql):
            _build(con, step)


def _build_and_publish(con: DuckDBPyConnection, definition: Definition, taken: set[str]) -> None:
    _build(con, definition)
    if definition.schema == "v1":
        publishing.publish(con, definition, is_name_free=definition.name not in taken)


def _build(con: DuckDBPyConnection, definition: Definition) -> None:
    kind = "table" if definition.is_stored else "view"
    body = markers.fill(con, definition.sql)
    if not definition.is_stored:
        body = built_ins.named_in_full(body)
    if definition.joins_as_written:
        sqlfiles.run(con, "schema.join_as_written")
    con.execute(f"create or replace {kind} {definition.full_name} as\n{body}")
    if definition.joins_as_written:
        sqlfiles.run(con, "schema.join_as_planned")
