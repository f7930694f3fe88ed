"""Building only what a change reaches. A table that comes out as it was passes nothing on."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from citesql.build import builder, checks, fingerprints, in_file, models, publishing, rendering
from citesql.build.in_file import KEYS
from citesql.build.models import Model
from citesql.build.schedule import Step
from citesql.db import sqlfiles


class Reach(NamedTuple):
    # The tables and views that changed, other than in the rows of `benchmarks` alone.
    models: set[str]
    benchmarks: set[str]


def follow(con: DuckDBPyConnection, inputs: set[str]) -> Reach:
    """Bring every model up to date with these base tables."""
    known, changed = models.in_build_order(), set(inputs)
    reached, by_benchmark = models.downstream_of(inputs), models.downstream_of({KEYS})
    _build(con, reached - by_benchmark, changed, checks.steps())

    tables = {name for name in by_benchmark if known[name].is_derived_table}
    if (benchmarks := _benchmarks_reached(con, tables, changed)) is None:
        target = in_file.File(con, known.keys() - by_benchmark, publishing.intact_views(con))
        builder.build(target, by_benchmark)
        in_file.rank_the_rest(con)
        changed |= by_benchmark
    else:
        in_file.rerank(con, benchmarks)
        _build(con, by_benchmark - tables, changed)

    intact = publishing.intact_views(con)
    lost = {view.full_name for view in models.public_views()} - intact
    builder.build(in_file.File(con, known.keys() - lost, intact), lost)
    fingerprints.record_inputs(con)
    return Reach(changed, benchmarks or set())


def _build(
    con: DuckDBPyConnection, names: set[str], changed: set[str], steps: Sequence[Step] = ()
) -> None:
    names = names - set(fingerprints.WATCHED_VIEWS)
    builder.build(Follower(con, models.in_build_order().keys() - names, changed), names, steps)


def _benchmarks_reached(
    con: DuckDBPyConnection, tables: set[str], changed: set[str]
) -> set[str] | None:
    """Those whose definition, members or groups are now other than stored. None stands for all."""
    inputs, readers = set(changed), []
    for name, model in models.in_build_order().items():
        if inputs.intersection(model.reads) and name in tables:
            readers.append(model)
        elif inputs.intersection(model.reads) and not model.is_stored:
            inputs.add(name)
    if any(model.folder == "models/ranking" for model in readers):
        return None
    names = set()
    for model in readers:
        sql = rendering.render(con, model)
        if model.full_name == KEYS:
            redefined = con.execute(sqlfiles.statement("benchmarks.redefined", keys=sql))
            names |= {name for (name,) in redefined.fetchall()}
        else:
            stored = fingerprints.by_benchmark(con, f"from {model.full_name}")
            names |= {name for name, _ in stored ^ fingerprints.by_benchmark(con, sql)}
    return names


class Follower(in_file.File):
    """It runs only the steps that read something in `changed`, to which it adds what they change."""

    def __init__(self, con: DuckDBPyConnection, current: set[str], changed: set[str]) -> None:
        super().__init__(con, current, publishing.intact_views(con))
        self._changed = changed

    def create(self, con: DuckDBPyConnection, model: Model, sql: str) -> None:
        name = model.full_name
        before = fingerprints.of_table(con, name) if model.is_derived_table else None
        super().create(con, model, sql)
        if before is None or before != fingerprints.of_table(con, name):
            self._changed.add(name)

    def run(self, steps: Sequence[Step]) -> None:
        super().run([replace(step, work=partial(self._if_reached, step)) for step in steps])

    def _if_reached(self, step: Step, con: DuckDBPyConnection) -> None:
        if self._changed.intersection(step.needs):
            step.work(con)
