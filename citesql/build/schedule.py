"""Running steps that depend on each other, side by side where the database allows it."""

from collections.abc import Callable, Collection, Iterable, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from contextlib import ExitStack, closing
from dataclasses import dataclass
from threading import Lock

from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.db import sqlfiles

# DuckDB shares a large step among all cores. Planning and small steps use one, so these overlap.
CONNECTIONS = 3


@dataclass(frozen=True)
class Step:
    name: str
    needs: Collection[str]
    work: Callable[[DuckDBPyConnection], None]
    # It changes a setting that all connections share.
    runs_alone: bool = False


class Connection:
    """Closing waits for the step. The pool may not: Ctrl-C makes it forget a thread that is starting."""

    def __init__(self, con: DuckDBPyConnection) -> None:
        self.cursor, self._busy = con.cursor(), Lock()

    def run(self, step: Step) -> None:
        with self._busy:
            step.work(self.cursor)

    def close(self) -> None:
        with self._busy:
            self.cursor.close()


def with_checks(steps: Sequence[Step], checks: Iterable[Step]) -> list[Step]:
    """Each check comes as soon as it can, before its rows can make a later step fail."""
    places = {step.name: place for place, step in enumerate(steps)}

    def place(step: Step) -> float:
        return places.get(
            step.name, max((places.get(name, -1) for name in step.needs), default=-1) + 0.5
        )

    return sorted([*steps, *checks], key=place)


def run(con: DuckDBPyConnection, steps: Sequence[Step]) -> None:
    """Run steps that are listed after those they need. If several would fail, the first does.

    A transaction has one connection. A draft needs none, since it is dropped unless it is whole.
    """
    if not sqlfiles.value(con, "schema.is_draft"):
        for step in steps:
            _announce(step, steps)
            step.work(con)
        return
    con.commit()
    with ExitStack() as stack:
        connections = [stack.enter_context(closing(Connection(con))) for _ in range(CONNECTIONS)]
        pool = stack.enter_context(ThreadPoolExecutor(CONNECTIONS))
        for connection in connections:
            stack.callback(connection.cursor.interrupt)
        _side_by_side(pool, connections, steps)
    con.begin()


def _side_by_side(pool: ThreadPoolExecutor, idle: list[Connection], steps: Sequence[Step]) -> None:
    waiting, unfinished = list(steps), {step.name for step in steps}
    running: dict[Future[None], tuple[Step, Connection]] = {}
    failures: dict[int, BaseException] = {}
    while waiting or running:
        for step in [step for step in waiting if unfinished.isdisjoint(step.needs)]:
            beside = [other for other, _ in running.values()]
            if idle and not (beside and any(each.runs_alone for each in (step, *beside))):
                _announce(step, steps)
                waiting.remove(step)
                connection = idle.pop()
                running[pool.submit(connection.run, step)] = step, connection
        for future in wait(running, return_when=FIRST_COMPLETED).done:
            step, connection = running.pop(future)
            idle.append(connection)
            if failure := future.exception():
                failures[steps.index(step)] = failure
                waiting = [other for other in waiting if steps.index(other) < min(failures)]
            else:
                unfinished.remove(step.name)
    if failures:
        raise failures[min(failures)]


def _announce(step: Step, steps: Sequence[Step]) -> None:
    name = step.name.rpartition(".")[2].replace("_", " ")
    messages.detail(f"Step {steps.index(step) + 1} of {len(steps)}: {name}")
