"""The ranking run again in memory, on changed data, while the user's database stays as it is.

with Scratch(con, benchmarks=["tenured"]) as scratch:
    scratch.add_benchmark("late", like="tenured", paper_score="p10", hindsight=True)
    for year in (2005, 2010):
        scratch.rank(last_year=year).sql("from v1.scholar_standings").df()
"""

import re
from collections.abc import Iterable
from contextlib import ExitStack
from dataclasses import asdict
from typing import TYPE_CHECKING, Any, Self

import duckdb
from duckdb import DuckDBPyConnection

from citesql.build import benchmark_store, builder, fairness, indicators, models
from citesql.build.models import Model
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
RECORDS = ("kept_papers", "paper_columns", "kept_scholars", "scholars_with_columns", "authored")
# What these are built from is settled by the load, and is never built again here.
LOADED = (
    "cs_derived.paper_histories",
    "cs_derived.authored",
    "cs_derived.exported_totals",
    "cs_derived.current_totals",
)
# Scores begin here. Who and what belongs to a benchmark is settled before.
SCORES = "cs_derived.paper_scores"
MEMORY_SHARE = 0.8
# One of DuckDB's row groups.
COPIED_ROWS = 122_880


class Scratch(builder.Target):
    """A copy of what the ranking reads. `con` may be read-only, or inside a transaction.

    Given `benchmarks`, only those are ranked, with any that are added. While it is open, it has most
    of the memory that `con` is allowed.
    """

    def __init__(self, con: DuckDBPyConnection, benchmarks: Iterable[str] | None = None) -> None:
        super().__init__(functions.register(duckdb.connect()))
        self._source = con
        self._given = {f"cs_derived.{name}" for name in (*SHORTENED, *RECORDS, *OF_CAREERS)}
        self._changed: set[str] = set()
        self._last_year: int | None = None
        self._has_more_records = False
        self._kept: set[str] | None = None
        self._narrowed: dict[str, tuple[str, str]] = {}
        self._stand_ins: dict[str, str] = {}
        self._outdated: set[str] = set()
        self._view_texts: dict[str, str] = {}
        self._unchecked: list[str] = []
        sqlfiles.run(self.con, "scratch.prepare")
        spill = sqlfiles.value(con, "scratch.spill_folder")
        self.con.execute(f"set temp_directory = {sqlfiles.literal(f'{spill}.scratch')}")
        memory.allow(self.con, memory.allowance(con) * MEMORY_SHARE)
        self._room = ExitStack()
        self._room.enter_context(memory.making_room(con, MEMORY_SHARE))
        sqlfiles.run(self.con, "schema.create_schemas")
        for name in SHORTENED:
            self._copy(f"cs_derived.{name}", into=f"uncut.{name}")
        for name in ("benchmarks", "imports", "imported_peers", "sources"):
            self._copy(f"cs_base.{name}")
        # Templates ask about the last two.
        for name in (*RECORDS, "attribute_types", "benchmark_keys"):
            self._copy(f"cs_derived.{name}")
        self._given |= indicators.lend_to(self.con)
        self._cut(None)
        self._changed.clear()
        if benchmarks is not None:
            self._keep(benchmarks)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.con.close()
        self._room.close()

    def add_benchmark(self, name: str, *, like: str = "all", **changes: Any) -> None:
        """Add a benchmark with the members and options of `like`, one of the user's, but for
        `changes`: any keywords of `citesql.add_benchmark`."""
        self.add_unchecked(name, like=like, **changes)
        self._unchecked.append(name)

    def add_unchecked(self, name: str, *, like: str, **changes: Any) -> None:
        """The same, but options that need what the data lacks leave scores unknown, and are not refused."""
        model = benchmark_store.definition(self._source, like, is_settled=True)
        if model is None or model.is_imported:
            raise CitesqlError(f"The database does not hold the members of a benchmark {like!r}.")
        chosen = asdict(model.options) | {"within": model.options.papers_within} | changes
        del chosen["papers_within"]
        scholars, papers = (
            chosen.pop("scholars", model.scholars),
            chosen.pop("papers", model.papers),
        )
        benchmark_store.store(self.con, name, scholars, papers, Options.from_user(**chosen))
        self._changed.add("cs_base.benchmarks")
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
            self.con.register(f"more_{name}", table)
        if taken := sqlfiles.rows(self.con, "scratch.taken_ids"):
            raise CitesqlError(f"The id {taken[0][0]!r} is in the database already.")
        sqlfiles.run(self.con, "scratch.add_records")
        self._changed |= {f"cs_derived.{name}" for name in RECORDS}
        self._given -= {f"cs_derived.{name}" for name in OF_CAREERS}
        self._has_more_records = True

    def narrow(self, name: str, condition: str, columns: str = "*") -> None:
        """Keep only part of a derived table, for a caller whose results need no more."""
        self._narrowed[name] = condition, columns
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
        outdated = models.downstream_of(self._changed) - self._given - models.upstream_of(LOADED)
        self.current -= outdated
        self._outdated |= outdated
        builder.build(self, views)
        self._changed.clear()
        while self._unchecked:
            fairness.check(self.con, self._unchecked.pop())
        return self.con

    def snapshot(self) -> DuckDBPyConnection:
        """A connection that keeps the last ranking, whatever comes next, until it commits."""
        cursor = self.con.cursor()
        cursor.begin()
        sqlfiles.rows(cursor, "scratch.latest_year")  # A transaction's moment is its first read.
        return cursor

    def _cut(self, last_year: int | None) -> None:
        latest = sqlfiles.value(self.con, "scratch.latest_year")
        if last_year is not None and (latest is None or last_year > latest):
            raise CitesqlError(f"Cannot rank as of {last_year}: the data is not complete that far.")
        sqlfiles.run(self.con, "scratch.cut_calendar", last_year=last_year)
        sqlfiles.run(self.con, "scratch.cut_histories")
        names = {f"cs_derived.{name}" for name in SHORTENED}
        self.current |= names
        self._changed |= names
        self._last_year, self._has_more_records = last_year, False

    def _keep(self, names: Iterable[str]) -> None:
        """Built-in benchmarks come from this view, and not from a table that could be emptied."""
        name = "cs_derived.benchmark_definitions"
        self._kept = {*(self._kept or ()), *names}
        self.con.execute(
            f"create or replace view {name} as from ({models.in_build_order()[name].sql}) "
            f"where benchmark in [{', '.join(map(sqlfiles.literal, self._kept))}]"
        )
        self.current.add(name)
        self._given.add(name)
        self._changed.add(name)

    def borrow(self, name: str) -> bool:
        """Copy a table that no change has reached."""
        model = models.in_build_order().get(name)
        if model and (not model.is_stored or name in self._outdated):
            return False
        self._copy(name)
        return True

    def create(self, con: DuckDBPyConnection, model: Model, sql: str) -> None:
        if self._stand_ins and model.full_name in models.downstream_of({SCORES}):
            for table, other in self._stand_ins.items():
                sql = re.sub(rf"{re.escape(table)}\b", other, sql)
        if model.full_name in self._narrowed:
            condition, columns = self._narrowed[model.full_name]
            sql = f"select {columns} from (\n{sql}\n) as rows where {condition}"
        if not model.is_stored:
            if self._view_texts.get(model.full_name) == sql:
                return
            self._view_texts[model.full_name] = sql
        super().create(con, model, sql)
        if model.schema == "v1":
            con.execute(f"create or replace view main.{model.name} as from {model.full_name}")

    def _copy(self, name: str, into: str | None = None) -> None:
        rows = self._source.sql(f"from {name}").to_arrow_reader(COPIED_ROWS)
        self.con.from_arrow(rows).create(into or name)
        self.current.add(into or name)
