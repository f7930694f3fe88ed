"""Following a change through: first the models, then the fits and forecasts that rest on them."""

from collections.abc import Collection

from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.build import benchmark_store, in_file, indicators
from citesql.db import database
from citesql.forecasting import stored_results


def rebuild(con: DuckDBPyConnection, changed: set[str] | None = None) -> None:
    """Build what reads these tables, or everything. With none, only bring an old file up to date."""
    before = {} if database.is_stale(con) or changed == set() else _paper_scores(con)
    reached = in_file.rebuild(con, changed)
    for name, score in _paper_scores(con).items() if before else ():
        if before.get(name, score) != score:
            why = "too many members lack" if score == "latest" else "enough members have"
            messages.note(
                f"The benchmark {name} changes its paper score from {before[name]} to {score}, since "
                f"{why} yearly counts. Its standings change with it."
            )
    stored_results.refill(con, reached)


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
