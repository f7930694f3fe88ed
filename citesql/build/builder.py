"""The one builder: it orders, renders and runs the models that a target lacks."""

from collections.abc import Iterable, Sequence
from functools import partial

from duckdb import DuckDBPyConnection

from citesql.build import indicators, models, rendering, schedule
from citesql.build.models import Model
from citesql.build.schedule import Step
from citesql.db import built_ins


class Target:
    """Where models are built. The file, a scratch copy and Spark each change a method or two."""

    def __init__(self, con: DuckDBPyConnection, current: Iterable[str] = ()) -> None:
        self.con = con
        # The tables and views that it has, and that no change has reached since.
        self.current = set(current)

    def borrow(self, name: str) -> bool:
        """Provide a table without building it, if that can be done. Base tables are there already."""
        return name not in models.in_build_order()

    def create(self, con: DuckDBPyConnection, model: Model, sql: str) -> None:
        kind, sql = ("table", sql) if model.is_stored else ("view", built_ins.named_in_full(sql))
        con.execute(f"create or replace {kind} {model.full_name} as\n{sql}")

    def run(self, steps: Sequence[Step]) -> None:
        for step in steps:
            step.work(self.con)


def build(target: Target, wanted: Iterable[str], checks: Iterable[Step] = ()) -> None:
    """Bring the wanted models up to date, and whatever they read."""
    steps = [
        Step(model.full_name, model.reads, partial(_build, target, model), model.joins_as_written)
        for model in _lacking(target, wanted)
    ]
    target.run(schedule.with_checks(steps, checks))


def create_empty(con: DuckDBPyConnection, name: str) -> None:
    """For the models of results, which only declare the tables that Python fills."""
    _build(Target(con), models.in_build_order()[name], con)


def _lacking(target: Target, wanted: Iterable[str]) -> list[Model]:
    """In build order."""
    known, lacking, waiting = models.in_build_order(), set(), list(wanted)
    while waiting:
        name = waiting.pop()
        if name in target.current or name in lacking or indicators.is_unused(target.con, name):
            continue
        if target.borrow(name):
            target.current.add(name)
        else:
            lacking.add(name)
            waiting += known[name].reads
    return [model for name, model in known.items() if name in lacking]


def _build(target: Target, model: Model, con: DuckDBPyConnection) -> None:
    # On Spark, rendering an earlier model may have built this one on the way.
    if model.full_name not in target.current:
        target.create(con, model, rendering.render(con, model))
        target.current.add(model.full_name)
