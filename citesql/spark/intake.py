"""Filling the base tables from the inputs, with the reading done by the executors."""

import json
from collections import defaultdict
from functools import partial, reduce

from pyspark.sql import Column, DataFrame
from pyspark.sql import functions as F
from pyspark.sql.pandas.types import to_arrow_schema
from pyspark.sql.types import StructType

from citesql import messages
from citesql.db import sqlfiles
from citesql.errors import CitesqlError
from citesql.ingest import ledger, staging
from citesql.ingest.readers import openalex, openalex_deletions, recognise, typed_tables
from citesql.ingest.readers.grid import Grid, Row
from citesql.ingest.readers.headers import find_header
from citesql.ingest.readers.inputs import FRAME, Frame
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.readers.source import NotATable, Question, Source
from citesql.spark import numbering, reading
from citesql.spark.engine import Engine
from citesql.spark.inputs import Input

# The layout of a snapshot's sources. The SQL models test for this very text.
SNAPSHOT = "OpenAlex references"
SAMPLED_ROWS = 5_000
REPORTS = {
    "refusals": "message string",
    "dates": "source_id int, export_year int, row_count bigint",
}


class SparkIntake:
    """Reads each table as one source, so that its years of coverage are those of all its parts."""

    def __init__(self, engine: Engine, inputs: list[Input], options: ReadOptions) -> None:
        self._engine, self._inputs, self._options = engine, inputs, options
        self._parts: dict[str, list[DataFrame]] = defaultdict(list)
        self._sources: dict[int, tuple[str, Source]] = {}
        # Keys are source_id * 2**32 plus a line or code. Ids far apart leave room for larger ones.
        self._spacing = 2**31 // (sum(len(item.files) for item in inputs) + 1)
        for table in staging.TABLES.values():
            bound = engine.mirror.table(table)
            for column, type_ in zip(bound.columns, map(str, bound.types), strict=True):
                if column in (*reading.LINES, *reading.CODES):
                    wider = type_.replace("INTEGER", "BIGINT")
                    engine.mirror.execute(f"alter table {table} alter {column} type {wider}")

    def run(self) -> set[str]:
        """Returns the layouts that were read."""
        for item in self._inputs:
            messages.progress(f"Reading {item.name}")
            self._engine.begin(f"reading {item.name}")
            take = {"parquet": self._take_parquet, "json": self._take_json, "csv": self._take_csv}
            take[item.form](item)
        options = json.dumps(self._options.stored(), sort_keys=True)
        entries = [
            {"source_id": source_id, "path": path, "sha256": "", "options": options}
            | source.ledger_fields()
            for source_id, (path, source) in self._sources.items()
        ]
        ledger.add(self._engine.mirror, entries)
        for kind in self._parts.keys() & staging.TABLES:
            rows = reduce(DataFrame.union, self._parts[kind])
            # Every task makes the same notes on a table's header.
            self._engine.provide(staging.TABLES[kind], rows.distinct() if kind == "notes" else rows)
        layouts = {source.layout for _, source in self._sources.values()}
        if SNAPSHOT in layouts:
            current = self._engine.frame(sqlfiles.statement("spark.current_references"))
            self._engine.provide(staging.TABLES["references"], current)
        return layouts

    def _take_parquet(self, item: Input) -> None:
        reader = self._engine.spark.read.options(basePath=item.base.uri, mergeSchema=True)
        rows = reader.parquet(*(file.pattern for file in item.files))
        header = rows.columns
        if openalex.has_keys(set(header)):
            used = [name for name in (*openalex.FIELDS, "referenced_works") if name in header]
            self._take_works(item, rows, F.to_json(F.struct(*used)))
        elif openalex_deletions.is_header(header):
            self._take_deletions(item, rows)
        else:
            self._take_table(item, rows)

    def _take_table(self, item: Input, rows: DataFrame) -> None:
        header = rows.columns
        source = self._recognise(item, rows)
        options = self._options
        _, columns = find_header(Grid(item.name, [Row(0, header)], lambda *_: iter(())), options)
        # PySpark takes a dot in a column's name for a field.
        names = [f"c{n}" for n in range(len(header) + 1)]
        numbered = numbering.numbered(rows).toDF(*names)
        if columns.table in ("citations", "wide"):
            paper = names[columns.known["paper_id"]]
            self._ask(item, rows.toDF(*names[:-1]), paper, header)
            if columns.table == "citations" or options.repeats == "add":
                numbered = numbered.repartition(paper)  # One task makes a paper's whole history.
        source_id = self._add(item.name, source)
        self._read(numbered, partial(reading.read_table, source_id, item.name, header, options))

    def _ask(self, item: Input, rows: DataFrame, paper: str, header: list[str]) -> None:
        """Check a table of counts for ambiguity on all rows of some papers, since a task sees only part."""
        papers = rows.select(F.col(paper).alias("sampled")).limit(SAMPLED_ROWS)
        sample = rows.join(F.broadcast(papers), F.col(paper) == F.col("sampled"), "semi")
        table = sample.limit(typed_tables.BATCH_ROWS).toArrow().rename_columns(header)
        try:
            list(recognise.sources_in(Frame(item.name, table), self._options)[0].rows)
        except Question:
            raise
        except CitesqlError:
            return  # A task will meet the same fault, and can name its row.

    def _recognise(self, item: Input, rows: DataFrame) -> Source:
        """A table is known by its header."""
        try:
            header = Frame(item.name, rows.limit(0).toArrow())
            source = recognise.sources_in(header, self._options)[0]
        except NotATable as reason:
            raise CitesqlError(f"{item.name} {reason}") from None
        if source.is_export:
            raise CitesqlError(
                f"{item.name} is an export from {source.provider}. Use `citesql load`."
            )
        return source

    def _take_json(self, item: Input) -> None:
        reader = self._engine.spark.read.options(recursiveFileLookup=True)
        self._take_works(item, reader.text([file.pattern for file in item.files]), F.col("value"))

    def _take_csv(self, item: Input) -> None:
        rows = self._engine.spark.read.csv(item.files[0].pattern, header=True)
        if not openalex_deletions.is_header(rows.columns):
            raise CitesqlError(
                f"{item.name} should have the columns {' and '.join(openalex_deletions.HEADER)}. "
                "Copy it again from the snapshot."
            )
        self._take_deletions(item, rows)

    def _take_deletions(self, item: Input, rows: DataFrame) -> None:
        source_id = self._add(item.name, Source(openalex_deletions.LAYOUT))
        self._read(rows, partial(reading.read_deletions, source_id, item.name))

    def _take_works(self, item: Input, rows: DataFrame, record: Column) -> None:
        """Here each file is a source, since a snapshot's parts date from different years."""
        sources = {}
        for file in item.files:
            name = item.name if item.name.startswith(FRAME) else str(file)
            source = Source(SNAPSHOT, provider="OpenAlex", is_export=True)
            sources[file.uri] = self._add(name, source), name
        records = rows.select(
            "_metadata.file_path", "_metadata.file_block_start", record.alias("record")
        )
        parts = self._read(records, partial(reading.read_works, sources))
        if "references" not in parts:
            raise CitesqlError(
                f"No work in {item.name} has referenced_works, from which Spark counts citations. "
                "For works with counts_by_year only, use `citesql load`."
            )
        dates = parts["dates"].groupBy("source_id").agg(F.max("export_year"), F.sum("row_count"))
        for source_id, *facts in dates.collect():
            _, source = self._sources[source_id]
            source.export_year, source.row_count = facts

    def _add(self, path: str, source: Source) -> int:
        source_id = (len(self._sources) + 1) * self._spacing
        self._sources[source_id] = path, source
        return source_id

    def _read(self, rows: DataFrame, read: reading.Reader) -> dict[str, DataFrame]:
        """Read in one pass, into a folder for each kind of row."""
        engine, folder = self._engine, self._engine.new_folder()
        kinds = {kind: engine.schema(table) for kind, table in staging.TABLES.items()} | REPORTS
        listed = ", ".join(f"`{kind}` struct<{columns}>" for kind, columns in kinds.items())
        schema = StructType.fromDDL(f"{reading.KIND} string, {listed}")
        assert isinstance(schema, StructType)
        task = partial(reading.tagged, read, to_arrow_schema(schema, timezone="UTC"), self._spacing)
        rows.mapInArrow(task, schema).write.partitionBy(reading.KIND).parquet(folder.uri)
        parts = {}
        for kind in kinds:
            if (saved := folder / f"{reading.KIND}={kind}").exists():
                reader = engine.spark.read.schema(StructType([schema[kind]]))
                parts[kind] = reader.parquet(saved.pattern).select(f"`{kind}`.*")
                self._parts[kind].append(parts[kind])
        if "refusals" in parts:
            raise CitesqlError(parts["refusals"].agg(F.min("message")).collect()[0][0])
        return parts
