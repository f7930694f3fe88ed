"""Results that a user asks for once, fits and forecasts, and that then follow the data.

Each table is declared, empty, by a file in sql/models/results whose `after:` line names what it is
computed from. A rebuild of any of that empties the table, so that it cannot be stale, and `refill`
then computes it again if it had been asked for.
"""

import json
from collections.abc import Collection, Iterable
from typing import Protocol, cast

from duckdb import DuckDBPyConnection

from citesql.build import models
from citesql.build.builder import create_empty
from citesql.db import settings, sqlfiles
from citesql.forecasting import Request


class Builder(Protocol):
    """A module that fills tables of cs_results."""

    @property
    def TABLES(self) -> tuple[str, ...]: ...

    def build(self, con: DuckDBPyConnection, options: Request) -> None:
        """Insert into the empty TABLES.

        It runs inside any load or unload, so it must accept thin data and none at all.
        """

    def summary(self, con: DuckDBPyConnection) -> list[str]:
        """Sentences that say what they hold."""


def options_of(con: DuckDBPyConnection, command: str) -> Request | None:
    """The options that a command's results were asked for with, or None if they were not."""
    stored = settings.get(con, command)
    return None if stored is None else cast(Request, json.loads(stored))


def build(con: DuckDBPyConnection, command: str, options: Request) -> list[str]:
    """Compute a command's results, and keep them current from now on."""
    settings.put(con, command, json.dumps(options))
    builders = _builders(command)
    for builder in builders:
        _fill(con, builder, options)
    filled = {table for builder in builders for table in builder.TABLES}
    refill(con, models.downstream_of(filled) - filled)
    return [line for builder in builders for line in builder.summary(con)]


def drop(con: DuckDBPyConnection, command: str) -> None:
    settings.put(con, command, None)
    for builder in _builders(command):
        _empty(con, builder.TABLES)


def refill(con: DuckDBPyConnection, rebuilt: set[str], reranked: Iterable[str] = ()) -> None:
    """Compute again the results that had been asked for, and whose inputs have changed.

    `reranked` are the benchmarks whose rows changed in tables that were not `rebuilt` whole.
    """
    for command in ("fit", "forecast"):
        if (options := options_of(con, command)) is not None:
            for builder in _builders(command):
                if rebuilt.intersection(builder.TABLES):
                    _fill(con, builder, options)
    benchmarks = set(reranked)
    if "cs_results.forecast_starts" not in rebuilt and rebuilt & {"v1.papers", "v1.scholars"}:
        # An edited column can change who these held in a past year, and leave today's members alone.
        benchmarks |= {name for (name,) in sqlfiles.rows(con, "replay.chosen_by_citations")}
    if benchmarks:
        follow_benchmarks(con, benchmarks)


def follow_benchmarks(con: DuckDBPyConnection, benchmarks: Collection[str]) -> None:
    """Replace the results of benchmarks that were added, changed or dropped, and leave all others."""
    for name in models.downstream_of({"cs_derived.benchmark_keys"}):
        table = models.in_build_order()[name]
        if table.schema == "cs_results" and table.is_stored:
            con.execute(f"delete from {table.full_name} where benchmark in $1", [list(benchmarks)])
    if (options := options_of(con, "forecast")) is not None:
        from citesql.forecasting.percentiles import stored

        stored.extend(con, options, benchmarks)


def _builders(command: str) -> list[Builder]:
    """In the order in which they depend on each other. They load only once they are needed."""
    from citesql.forecasting.citations import fits, forecasts
    from citesql.forecasting.percentiles import stored

    return [fits] if command == "fit" else [forecasts, stored]


def _fill(con: DuckDBPyConnection, builder: Builder, options: Request) -> None:
    _empty(con, builder.TABLES)
    builder.build(con, options)


def _empty(con: DuckDBPyConnection, tables: Iterable[str]) -> None:
    for name in tables:
        create_empty(con, name)
