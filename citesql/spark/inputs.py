"""From what a user names (files, folders, DataFrames) to tables in Parquet and OpenAlex works."""

import os
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, Literal

from pyspark.sql import DataFrame

from citesql import messages
from citesql.errors import CitesqlError, counted
from citesql.ingest.readers.inputs import FRAME
from citesql.spark.engine import Engine
from citesql.spark.folders import Location

PARQUET = re.compile(r"\.(parquet|pq)$", re.IGNORECASE)
JSON_LINES = re.compile(r"(\.(jsonl|ndjson)(\.gz)?|/updated_date=[^/]*/[^/]*\.gz)$", re.IGNORECASE)
# How Spark, Hive, DuckDB and others name the parts of one table.
PART = re.compile(r"((/[^/]*=[^/]*)+/[^/]*|/(part|data)[-_.]?\d[^/]*)$")
# A whole snapshot has a folder of parts for each kind of record.
OTHER_RECORDS = re.compile(
    r"/(authors|awards|concepts|continents|countries|domains|fields|funders|institutions|keywords|"
    r"languages|licenses|publishers|sdgs|sources|subfields|topics|[a-z]+-types)/"
    r"(updated_date=|deleted_ids\.csv)"
    r"|/merged_ids/"
)
DELETIONS = re.compile(r"/deleted_ids\.csv(\.gz)?$")
HIDDEN = re.compile(r"/[._]")
# Delta, Hudi and Iceberg keep the files of earlier versions beside the current ones.
VERSIONED = re.compile(r"/_delta_log/|/\.hoodie/|/metadata/[^/]*\.metadata\.json$")
OTHER_TABLES = re.compile(r"\.(csv|tsv|tab|xls\w?|ods)(\.gz)?$", re.IGNORECASE)

Form = Literal["parquet", "json", "csv"]


@dataclass
class Input:
    """One table, the JSON Lines of some works, or the CSV of deleted ones. `base` is the folder that
    holds its parts."""

    name: str
    files: list[Location]
    base: Location
    form: Form = "parquet"


def expand(engine: Engine, sources: Iterable[Any], output: Location) -> list[Input]:
    found: dict[tuple[str, Form], Input] = {}
    for number, source in enumerate(sources, 1):
        if isinstance(source, str | os.PathLike):
            items = list(_in_files(Location.of(engine.spark, source), output))
        else:
            frames = source if isinstance(source, Mapping) else {number: source}
            items = [_saved(engine, f"{FRAME}{name}", frame) for name, frame in frames.items()]
        found |= {(item.name, item.form): item for item in items}
    if not found:
        raise CitesqlError("Nothing to rank: give Parquet tables or an OpenAlex snapshot.")
    return list(found.values())


def _saved(engine: Engine, name: str, frame: object) -> Input:
    """Written out, a DataFrame is computed once, and its rows keep the numbers that they get."""
    if not isinstance(frame, DataFrame):
        raise CitesqlError(f"{name} is a {type(frame).__name__}, not a path or a Spark DataFrame.")
    folder = engine.new_folder()
    frame.write.parquet(folder.uri)
    return Input(name, [file for file, _ in _visible_files(folder)], folder)


def _visible_files(root: Location) -> Iterator[tuple[Location, int]]:
    for file, size in root.files():
        if VERSIONED.search(file.path_from(root)):
            raise CitesqlError(
                f"{root} holds a Delta, Hudi or Iceberg table, whose files include deleted rows. "
                "Read it with Spark, and give the DataFrame to citesql.build_on_spark."
            )
        if not HIDDEN.search(file.path_from(root)):
            yield file, size


def _in_files(root: Location, output: Location) -> Iterator[Input]:
    if not root.exists():
        hint = " Name files or folders, not a pattern." if "*" in root.uri else ""
        raise CitesqlError(f"There is no file or folder {root}.{hint}")
    tables: dict[tuple[str, Form], list[Location]] = defaultdict(list)
    unread = []
    for file, size in _visible_files(root):
        is_parquet = bool(PARQUET.search(file.uri))
        if file.uri.startswith(f"{output.uri}/") or OTHER_RECORDS.search(file.uri):
            continue
        if is_parquet or JSON_LINES.search(file.uri):
            if not size:
                raise CitesqlError(f"{file} is empty. Copy it again, or delete it.")
            below = PART.sub("", file.uri.removeprefix(root.uri)) if is_parquet else ""
            tables[root.uri + below, "parquet" if is_parquet else "json"].append(file)
        elif DELETIONS.search(file.uri):
            tables[file.uri, "csv"].append(file)
        elif OTHER_TABLES.search(file.uri):
            unread.append(file)
    if not tables:
        raise CitesqlError(
            f"{root} holds no Parquet tables and no OpenAlex works as JSON Lines, which are what "
            "Spark reads. Convert the tables to Parquet, or use `citesql load`."
        )
    if unread:
        messages.note(
            f"Passed over {counted(len(unread), 'files')} not in Parquet, such as {unread[0]}."
        )
    for (uri, form), files in tables.items():
        table = Location(root.spark, uri)
        yield Input(str(table), files, table.parent if files == [table] else table, form)
