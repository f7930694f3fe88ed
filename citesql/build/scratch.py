"""The ranking run again in memory, on changed data, while the user's database stays as it is.

with Scratch(con, benchmarks=["tenured"]) as scratch:
    scratch.add_benchmark("late", like="tenured", paper_score="p10", hindsight=True)
    for year in (2005, 2010):
        scratch.rank(last_year=year).sql("from v1.scholar_standings").df()
"""

from collections.abc import Iterable
from dataclasses import asdict
from functools import cache
from typing import TYPE_CHECKING, Any, Self

import duckdb
from duckdb import DuckDBPyConnection

from citesql.build import benchmark_store, definitions, fairness, markers
from citesql.db import functions, memory, sqlfiles
from citesql.errors import CitesqlError
from citesql.ranking_options import Options

if TYPE_CHECKING:
    import pandas as pd

VIEWS = (
    *("v1.corpus", "v1.papers", "v1.scholars", "v1.authorships", "v1.paper_citations"),
    *("v1.benchmarks", "v1.citation_percentiles", "v1.paper_standings", "v1.paper_percentiles"),
    *("v1.scholar_standings", "v1.scholar_percentiles", "v1.current_standings"),
    *("v1.scholar_future_percentiles", "v1.scholar_papers"),
)
# An earlier last year only shortens these, which is quicker than building them again.
SHORTENED = ("calendar", "paper_histories", "careers")
# These are built again only for extra records. Of career_spans, VIEWS read only when each began.
OF_CAREERS = ("careers", "career_spans")
# What extra records are added to, besides the histories.
RECORDS = ("paper_keys", "paper_attributes", "scholar_keys", "scholar_details", "authored")
# What these are built from is settled by the load, and is never built again here.
LOADED = ("cs_derived.paper_histories", "cs_derived.authored")
# Scores begin here. Who and what belongs to a benchmark is settled before.
SCORES = "cs_derived.age_scores"
MEMORY_SHARE = 0.8
# One of DuckDB's row groups.
COPIED_ROWS = 122_880


def _sources_of(names: Iterable[str]) -> set[str]:
    found = set(names)
    for name, definition in reversed(definitions.in_build_order().items()):
        if name in found:
            found.update(definition.reads)
    return found


@cache
def _scoring() -> set[str]:
    return {definition.full_name for definition in definitions.downstream_of({SCORES})}


class Scratch:
    """A copy of what the ranking reads. `con` may be read-only, or inside a transaction.

    Given `benchmarks`, only those are ranked, with any that are added. While it is open, it has most
    of the memory that `con` is allowed.
    """

    def __init__(self, con: DuckDBPyConnection, benchmarks: Iterable[str] | None = None) -> None:
        self._source = con
        self._con = functions.register(duckdb.connect())
        self._present: set[str] = set()
        self._given = {f"cs_derived.{name}" for name in (*SHORTENED, *RECORDS, *OF_CAREERS)}
        self._changed: set[str] = set()
        self._last_year: int | None = None
        self._has_more_records = False
        self._kept: set[str] | None = None
        self._conditions: dict[str, str] = {}
        self._stand_ins: dict[str, str] = {}
        self._outdated: set[str] = set()
        self._unchecked: list[str] = []
        sqlfiles.run(self._con, "scratch.prepare")
        [(self._memory, spill)] = sqlfiles.rows(con, "scratch.allowance")
        self._con.execute(f"set temp_directory = {sqlfiles.literal(f'{spill}.scratch')}")
        memory.allow(self._con, self._memory * MEMORY_SHARE)
        memory.allow(con, self._memory * (1 - MEMORY_SHARE))
        sqlfiles.run(self._con, "schema.prepare_rebuild")
        for name in SHORTENED:
            self._copy(f"cs_derived.{name}", into=f"uncut.{name}")
        for name in ("benchmarks", "imports", "imported_peers", "sources"):
            self._copy(f"cs_base.{name}")
        # Markers read the last two, whatever the definitions say.
        for name in (*RECORDS, "attribute_types", "benchmark_keys"):
            self._copy(f"cs_derived.{name}")
        self._cut(None)
        self._changed.clear()
        if benchmarks is not None:
            self._keep(benchmarks)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *_: object) -> None:
        self._con.close()
        if error is None:  # A transaction that has failed takes no further statement.
            memory.allow(self._source, self._memory)

    def add_benchmark(self, name: str, *, like: str = "all", **changes: Any) -> None:
        """Add a benchmark with the members and options of `like`, one of the user's, but for
        `changes`: any keywords of `citesql.add_benchmark`."""
        model = benchmark_store.definition(self._source, like)
        if model is None or model.is_imported:
            raise CitesqlError(f"The database does not hold the members of a benchmark {like!r}.")
        chosen = asdict(model.options) | {"within": model.options.papers_within} | changes
        del chosen["papers_within"]
        scholars, papers = (
            chosen.pop("scholars", model.scholars),
            chosen.pop("papers", model.papers),
        )
        benchmark_store.store(self._con, name, scholars, papers, Options.from_user(**chosen))
        self._changed.add("cs_base.benchmarks")
        self._unchecked.append(name)
        if self._kept is not None:
            self._keep([name])

    def add_records(
        self,
        *,
        papers: "pd.DataFrame",
        scholars: "pd.DataFrame",
        authorships: "pd.DataFrame",
        citations: "pd.DataFrame",
    ) -> None:
        """Add new papers and scholars, given as the plain input tables, with every year known.

        As after a load, they join each benchmark whose conditions they meet. Further columns must
        be ones that the database has.
        """
        tables = (papers, scholars, authorships, citations)
        for name, table in zip(
            ("papers", "scholars", "authorships", "citations"), tables, strict=True
        ):
            self._con.register(f"more_{name}", table)
        if taken := sqlfiles.rows(self._con, "scratch.taken_ids"):
            raise CitesqlError(f"The id {taken[0][0]!r} is in the database already.")
        sqlfiles.run(self._con, "scratch.add_records")
        self._changed |= {f"cs_derived.{name}" for name in RECORDS}
        self._given -= {f"cs_derived.{name}" for name in OF_CAREERS}
        self._has_more_records = True

    def narrow(self, name: str, condition: str) -> None:
        """Keep only some rows of a derived table, for a caller whose results need no others."""
        self._conditions[name] = condition
        self._changed.add(name)

    def score_from(self, name: str, other: str) -> None:
        """Let scores, and what rests on them, read another table in place of a derived one."""
        self._stand_ins[name] = other
        self._changed.add(SCORES)

    def rank(
        self, last_year: int | None = None, views: Iterable[str] = VIEWS
    ) -> DuckDBPyConnection:
        """A connection with the views as of `last_year`, or the database's own, until the next call."""
        if last_year != self._last_year or self._has_more_records:
            self._cut(last_year)
        outdated = {item.full_name for item in definitions.downstream_of(self._changed)}
        outdated -= self._given | _sources_of(LOADED)
        self._present -= outdated
        self._outdated |= outdated
        for name in views:
            self._provide(name)
        self._changed.clear()
        while self._unchecked:
            fairness.check(self._con, self._unchecked.pop())
        return self._con

    def snapshot(self) -> DuckDBPyConnection:
        """A connection that keeps the last ranking, whatever comes next, until it commits."""
        cursor = self._con.cursor()
        cursor.begin()
        sqlfiles.rows(cursor, "scratch.latest_year")  # A transaction's moment is its first read.
        return cursor

    def _cut(self, last_year: int | None) -> None:
        latest = sqlfiles.value(self._con, "scratch.latest_year")
        if last_year is not None and (latest is None or last_year > latest):
            raise CitesqlError(f"Cannot rank as of {last_year}: the data is not complete that far.")
        sqlfiles.run(self._con, "scratch.cut_calendar", last_year=last_year)
        sqlfiles.run(self._con, "scratch.cut_histories")
        names = {f"cs_derived.{name}" for name in SHORTENED}
        self._present |= names
        self._changed |= names
        self._last_year, self._has_more_records = last_year, False

    def _keep(self, names: Iterable[str]) -> None:
        """Built-in benchmarks come from this view, and not from a table that could be emptied."""
        name = "cs_derived.benchmark_definitions"
        self._kept = {*(self._kept or ()), *names}
        self._con.execute(
            f"create or replace view {name} as from ({definitions.in_build_order()[name].sql}) "
            f"where benchmark in [{', '.join(map(sqlfiles.literal, self._kept))}]"
        )
        self._present.add(name)
        self._given.add(name)
        self._changed.add(name)

    def _provide(self, name: str) -> None:
        """Copy a table that still holds, and build anything else from its definition."""
        if name in self._present:
            return
        definition = definitions.in_build_order().get(name)
        if definition is None or (definition.is_stored and name not in self._outdated):
            self._copy(name)
            return
        for read in definition.reads:
            self._provide(read)
        kind = "table" if definition.is_stored else "view"
        sql = definition.sql
        if name in _scoring():
            for table, other in self._stand_ins.items():
                sql = sql.replace(table, other)
        body = markers.fill(self._con, sql)
        if name in self._conditions:
            body = f"from (\n{body}\n) as rows where {self._conditions[name]}"
        self._con.execute(f"create or replace {kind} {name} as\n{body}")
        if definition.schema == "v1":
            self._con.execute(f"create or replace view main.{definition.name} as from {name}")
        self._present.add(name)

    def _copy(self, name: str, into: str | None = None) -> None:
        rows = self._source.sql(f"from {name}").to_arrow_reader(COPIED_ROWS)
        self._con.from_arrow(rows).create(into or name)
        self._present.add(into or name)
