"""The steps of a build on Spark: read, check, rank, fit and write."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from duckdb import DuckDBPyConnection
from pyspark.sql import SparkSession

from citesql import messages
from citesql.build import benchmark_store, checks, conditions, fairness, self_citations
from citesql.build.benchmark_names import each_value
from citesql.db import settings, sqlfiles
from citesql.db.settings import LastYear
from citesql.errors import CitesqlError, counted
from citesql.ingest.readers.options import ReadOptions
from citesql.spark import fitting, inputs, publishing, session
from citesql.spark.engine import Engine
from citesql.spark.folders import Location
from citesql.spark.intake import SNAPSHOT, SparkIntake
from citesql.spark.plan import Wanted


@dataclass
class SparkJob:
    mirror: DuckDBPyConnection
    sources: Sequence[Any]
    options: ReadOptions
    wanted: dict[str, Wanted]
    last_year: LastYear
    all_authors: bool | None
    # The citation model's constant, or None for no fits.
    m: float | None

    def run(self, spark: SparkSession, folder: str | os.PathLike[str]) -> str:
        with session.explaining_failure(lambda: f"writing {folder}"):
            output = Location.of(spark, folder)
            with publishing.drafting(output) as (draft, scratch):
                engine = Engine(spark, self.mirror, scratch)
                with session.explaining_failure(lambda: engine.step):
                    self._read(engine, output)
                    self._check(engine)
                    self._add_benchmarks(engine)
                    self._write(engine, draft)
                    return _summary(spark, draft, output)

    def _read(self, engine: Engine, output: Location) -> None:
        found = inputs.expand(engine, self.sources, output)
        layouts = SparkIntake(engine, found, self.options).run()
        if self.all_authors is None and SNAPSHOT in layouts and "scholars" not in layouts:
            # Unlike a download, a snapshot has every author's whole record.
            settings.choose(self.mirror, None, all_authors=True)

    def _check(self, engine: Engine) -> None:
        messages.progress("Checking and ranking")
        engine.begin("checking")
        con = engine.con
        checks.refuse_huge_totals(con)
        if self_citations.setting(self.mirror) == "exclude":
            self_citations.check_known(con)
        for check in checks.all_checks():
            # Naming the rows takes three passes, and seeing that there are none takes one.
            if not engine.frame(check).isEmpty():
                checks.refuse_disagreement(con, check)
        settings.check_data_reaches(con, self.last_year)
        if sqlfiles.value(con, "spark.last_year") is None:
            raise CitesqlError(
                "Nothing can be ranked: give a table of papers, and their citations or references."
            )

    def _add_benchmarks(self, engine: Engine) -> None:
        """Nothing has read the mirror's benchmarks yet, so Spark gets them all at once."""
        con, added = engine.con, []
        engine.require(*(f"v1.{view}" for view in conditions.READABLE))
        for name, (scholars, papers, for_each, options) in self.wanted.items():
            members = each_value(con, name, for_each, scholars) if for_each else {name: scholars}
            for member, condition in members.items():
                benchmark_store.store(self.mirror, member, condition, papers, options)
                added.append(member)
        for name in added:
            fairness.check(con, name)
        for sentence in fairness.advice(con):
            messages.note(sentence)

    def _write(self, engine: Engine, draft: Location) -> None:
        for view in publishing.RANKING_VIEWS:
            publishing.write_view(engine, view, draft)
        for name, *_ in sqlfiles.rows(engine.con, "benchmarks.conditions"):
            publishing.write_benchmark(engine, name, draft)
        if self.m is not None:
            messages.progress("Fitting the citation model")
            engine.begin("fitting")
            fitting.fit(engine, self.m)
            for view in publishing.FIT_VIEWS:
                publishing.write_view(engine, view, draft)


def _summary(spark: SparkSession, draft: Location, output: Location) -> str:
    (corpus,) = spark.read.parquet((draft / "corpus").pattern).collect()
    problems = spark.read.parquet((draft / "data_problems").pattern).groupBy("kind").count()
    kinds = ", ".join(f"{kind} ({number:,})" for kind, number in sorted(problems.collect()))
    summary = (
        f"Wrote {output}: {counted(corpus.papers, 'papers')} and "
        f"{counted(corpus.scholars, 'scholars')}, ranked through {corpus.last_year}."
    )
    return f"{summary}\ndata_problems lists: {kinds}." if kinds else summary
