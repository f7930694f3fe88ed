"""Ranking a corpus on Spark, from its input to the output folder."""

import datetime
import os
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, nullcontext
from importlib.util import find_spec
from typing import TYPE_CHECKING

from citesql.api.connecting import open_current
from citesql.db import settings
from citesql.db.database import Database
from citesql.db.settings import LastYear
from citesql.errors import CitesqlError
from citesql.forecasting.citations.fits import checked_m
from citesql.ingest.readers.options import ReadOptions
from citesql.spark import plan
from citesql.udfs.curves import DEFAULT_M

if TYPE_CHECKING:
    from pyspark.sql import DataFrame, SparkSession


def build_on_spark(
    *sources: "str | os.PathLike[str] | DataFrame | Mapping[str, DataFrame]",
    output: str | os.PathLike[str],
    spark: "SparkSession | None" = None,
    master: str | None = None,
    conf: Mapping[str, str] | None = None,
    last_year: LastYear = None,
    benchmarks: plan.Benchmarks = None,
    db: Database = None,
    self_citations: str | None = None,
    author_lists: str | None = None,
    all_authors: bool | None = None,
    all_types: bool | None = None,
    columns: str | Mapping[str, str] | Sequence[str] | None = None,
    table: str | None = None,
    exported: str | datetime.date | None = None,
    counts: str | None = None,
    repeats: str | None = None,
    first_age: int | None = None,
    absent: str | None = None,
    fit: bool = True,
    m: float | None = None,
) -> str:
    """Rank Parquet tables, Spark DataFrames or an OpenAlex snapshot, and write the results.

    It runs on `spark`, else on the active session, else on one that it starts with `master` and
    `conf`. `benchmarks` maps names to the arguments of `add_benchmark`, or is a TOML file that does.
    `db` is a database whose benchmarks and settings are taken too. Returns a summary.
    """
    if not find_spec("pyspark"):
        raise CitesqlError(
            "Spark needs PySpark and Java 17 or 21. Install citesql[spark]: in a checkout, run "
            "pip install '.[spark]'"
        )
    from citesql.spark import session
    from citesql.spark.job import SparkJob

    options = ReadOptions.from_user(
        columns,
        table,
        encoding=None,
        scholar=None,
        scholar_per_file=False,
        exported=exported,
        counts=counts,
        repeats=repeats,
        first_age=first_age,
    )
    with ExitStack() as stack:
        mirror = stack.enter_context(plan.new_mirror())
        settings.choose(mirror, last_year, all_authors, all_types, absent)
        with nullcontext() if db is None else open_current(db) as con:
            wanted = plan.read(
                mirror, con, benchmarks, self_citations=self_citations, author_lists=author_lists
            )
        job = SparkJob(
            mirror,
            sources,
            options,
            wanted,
            last_year,
            all_authors,
            checked_m(DEFAULT_M if m is None else m) if fit else None,
        )
        return job.run(stack.enter_context(session.opened(spark, master, conf or {})), output)
