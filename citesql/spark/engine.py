"""Spark behind the few methods of a DuckDB connection that templates, checks and fits call."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from itertools import count
from typing import Any, cast

import pyarrow as pa
from duckdb import DuckDBPyConnection
from pyspark.sql import DataFrame, SparkSession
from pyspark.sql import functions as F
from pyspark.sql.pandas.functions import arrow_udf
from sqlglot import exp

from citesql import messages
from citesql.build import builder, models
from citesql.build.models import Model
from citesql.spark import numbering
from citesql.spark.dialect import spark_type
from citesql.spark.folders import Location
from citesql.spark.functions import Function
from citesql.spark.translation import spark_sql, translate, view_name

# Views that are read several times. DuckDB computes them again faster than it would store them.
STORED_TOO = ("cs_derived.keyed_references", "v1.paper_ranks")


class Engine(builder.Target):
    """Builds each model when a statement first reads it, and keeps stored ones as Parquet.

    `mirror` is a DuckDB database with the same tables, but none of the corpus's rows. It says what
    columns and types a statement has, and what is wrong with one.
    """

    def __init__(self, spark: SparkSession, mirror: DuckDBPyConnection, scratch: Location) -> None:
        super().__init__(cast(DuckDBPyConnection, self))
        self.spark = spark
        self.mirror = mirror
        self.step = "looking at the input"
        self._scratch = scratch
        self._numbers = count()
        self._functions: set[str] = set()
        self._results: dict[tuple[str, str], Result] = {}

    def begin(self, step: str) -> None:
        """Name what comes next, for Spark's UI and for any failure."""
        self.step = step
        self.spark.sparkContext.setJobDescription(f"citesql: {step}")

    def execute(self, sql: str, parameters: Mapping[str, Any] | None = None) -> "Result":
        return self.sql(sql, params=parameters)

    def sql(self, sql: str, params: Mapping[str, Any] | None = None) -> "Result":
        """No table changes once it is built, so a statement that is repeated runs once."""
        if not models.tables_read(sql):  # It asks about DuckDB itself, such as its functions.
            return cast(Result, self.mirror.sql(sql, params=params))
        key = sql, repr(params or {})
        if key not in self._results:
            self._results[key] = Result(self.frame(sql, params))
        return self._results[key]

    def frame(self, sql: str, parameters: Mapping[str, Any] | None = None) -> DataFrame:
        self.require(*models.tables_read(sql))
        translation = translate(self.mirror, sql, parameters)
        for name in translation.functions.keys() - self._functions:
            self.spark.udf.register(name, _arrow_udf(translation.functions[name]))
            self._functions.add(name)
        for name, query in translation.tables.items():
            self.stored(self._run(query)).createOrReplaceTempView(name)
        return _typed(self._run(translation.tree), translation.columns)

    def require(self, *tables: str) -> None:
        builder.build(self, tables)

    def borrow(self, name: str) -> bool:
        if is_base := super().borrow(name):
            self.copy(name)
        return is_base

    def provide(self, table: str, rows: DataFrame) -> None:
        rows.createOrReplaceTempView(view_name(table))
        self.current.add(table)

    def copy(self, table: str) -> None:
        """Hand Spark one of the small tables that the mirror does hold, such as the settings."""
        held = self.mirror.table(table).to_arrow_table()
        # PySpark fails on a column with no chunks, which is how DuckDB gives an empty table.
        rows = pa.table([column.combine_chunks() for column in held.columns], held.schema.names)
        self.provide(table, self.spark.createDataFrame(rows, self.schema(table)))

    def schema(self, table: str) -> str:
        bound = self.mirror.table(table)
        columns = zip(bound.columns, map(str, bound.types), strict=True)
        return ", ".join(f"`{name}` {spark_type(type_)}" for name, type_ in columns)

    def new_folder(self) -> Location:
        return self._scratch / str(next(self._numbers))

    def stored(self, rows: DataFrame) -> DataFrame:
        """The rows, computed once. If there are none, the planner knows, and drops what joins them."""
        folder = self.new_folder()
        rows.write.parquet(folder.uri)
        saved = self.spark.read.schema(rows.schema).parquet(folder.pattern)
        return saved.limit(0) if saved.isEmpty() else saved

    def create(self, con: DuckDBPyConnection, model: Model, sql: str) -> None:
        outer_step = self.step
        self.begin(f"building {model.name}")
        messages.detail(f"Building {model.name.replace('_', ' ')}")
        rows = self.frame(sql)
        self.mirror.execute(f"create table {model.full_name} as from (\n{sql}\n) limit 0")
        if model.schema == "v1":
            self.mirror.execute(f"create view main.{model.name} as from {model.full_name}")
        is_stored = model.is_stored or model.full_name in STORED_TOO
        self.provide(model.full_name, self.stored(rows) if is_stored else rows)
        self.begin(outer_step)

    def _run(self, select: exp.Expr) -> DataFrame:
        """Spark would compute `row_number() over (order by ...)` in one task. A sort takes many."""
        if isinstance(select, exp.Select) and not any(map(select.args.get, ("joins", "group"))):
            for window in select.find_all(exp.Window):
                is_whole = window.parent_select is select and not window.args.get("partition_by")
                if is_whole and isinstance(window.this, exp.RowNumber):
                    self._number_by_sorting(select, window)
                    break
        return self.spark.sql(spark_sql(select))

    def _number_by_sorting(self, select: exp.Select, window: exp.Window) -> None:
        source = select.args["from_"].this
        query = exp.select("*").from_(source.copy()).order_by(*window.args["order"].expressions)
        query.set("where", select.args.pop("where", None))
        folder = self.new_folder()
        self.spark.sql(spark_sql(query)).write.parquet(folder.uri)
        name = f"numbered_{next(self._numbers)}"
        numbering.numbered(self.spark.read.parquet(folder.pattern)).createOrReplaceTempView(name)
        source.replace(exp.table_(name, alias=source.alias))
        window.replace(exp.column(numbering.LINE))


@dataclass
class Result:
    rows: DataFrame

    @property
    def columns(self) -> list[str]:
        return self.rows.columns

    def fetchall(self) -> list[tuple[Any, ...]]:
        return self._fetched

    def to_arrow_table(self) -> pa.Table:
        return self.rows.toArrow()

    @cached_property
    def _fetched(self) -> list[tuple[Any, ...]]:
        return [tuple(row) for row in self.rows.collect()]


def _arrow_udf(function: Function) -> Any:
    def run(*columns: pa.Array) -> pa.Array:  # PySpark reads the kind of UDF from these hints.
        return function.run(*columns)

    return arrow_udf(run, spark_type(function.returns))  # type: ignore[call-overload]


def _typed(rows: DataFrame, columns: list[tuple[str, str]]) -> DataFrame:
    """With DuckDB's names and types, which the next step's translation takes for granted."""
    numbered = rows.toDF(*(f"c{n}" for n in range(len(columns))))
    return numbered.select(
        [
            F.col(f"c{n}").cast(spark_type(type_)).alias(name)
            for n, (name, type_) in enumerate(columns)
        ]
    )
