"""Following a change through: first the models, then the fits and forecasts that rest on them."""

from collections.abc import Collection, Iterator
from contextlib import contextmanager

from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.build import benchmark_store, fingerprints, following, in_file, indicators, models
from citesql.db import database
from citesql.forecasting import stored_results


def upgrade(con: DuckDBPyConnection) -> None:
    """Build everything if an earlier release built what is there."""
    if database.is_stale(con):
        rebuild(con)


def rebuild(con: DuckDBPyConnection) -> None:
    """Build everything."""
    with _ranking(con):
        in_file.rebuild(con)
    stored_results.refill(con, set(models.in_build_order()))


def update(con: DuckDBPyConnection) -> None:
    """Build whatever the changes to the base tables have reached."""
    changed = None if database.is_stale(con) else fingerprints.changed_inputs(con)
    if changed is None:
        rebuild(con)
    elif changed:
        with _ranking(con):
            reach = following.follow(con, changed)
        stored_results.refill(con, reach.models, reach.benchmarks)


@contextmanager
def _ranking(con: DuckDBPyConnection) -> Iterator[None]:
    """Say that work has begun and, afterwards, which benchmarks have turned to another paper score."""
    messages.progress("Checking and ranking")
    before = {} if database.is_stale(con) else _paper_scores(con)
    yield
    for name, score in _paper_scores(con).items():
        if before.get(name, score) != score:
            why = "too many members lack" if score == "latest" else "enough members have"
            messages.note(
                f"The benchmark {name} changes its paper score from {before[name]} to {score}, since "
                f"{why} yearly counts. Its standings change with it."
            )


def _paper_scores(con: DuckDBPyConnection) -> dict[str, str]:
    settled = benchmark_store.listed(con, is_settled=True)
    return {
        each["benchmark"]: each["paper_score"] for each in settled if each["stated_score"] == "auto"
    }


def rerank(con: DuckDBPyConnection, benchmarks: Collection[str]) -> None:
    """Build the rows of benchmarks that were added, changed or dropped, and leave all others."""
    in_file.rerank(con, benchmarks)
    stored_results.follow_benchmarks(con, benchmarks)


def keep_indicators(con: DuckDBPyConnection, names: Collection[str]) -> None:
    """From now on, store these further indicators and no others."""
    before = indicators.added(con)
    indicators.store(con, names)
    in_file.follow_indicators(con, before)
