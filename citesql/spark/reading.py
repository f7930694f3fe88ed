"""What an executor does with its share of an input: it runs the readers that `citesql load` runs."""

import tempfile
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path
from urllib.parse import unquote

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from pyspark import TaskContext

from citesql.errors import CitesqlError
from citesql.ingest.readers import openalex_deletions, plain, recognise
from citesql.ingest.readers.grid import Batch, Grid, Row
from citesql.ingest.readers.inputs import File
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.readers.source import Rows
from citesql.udfs.lists import to_lists, to_numpy

Batches = Iterator[pa.RecordBatch]
# One run of a reader: the id of its source, and its rows.
Reading = tuple[int, Iterator[Rows]]
Reader = Callable[[Batches], Iterator[Reading]]

KIND = "kind"
LINES, CODES = ("line", "lines"), ("code", "citing", "cited")
# How much of a file of works lies on an executor's disk at a time.
SPOOL_BYTES = 256 << 20


def tagged(read: Reader, schema: pa.Schema, most_tasks: int, batches: Batches) -> Batches:
    """A reader's rows of every kind in one stream: `schema` has a struct column for each kind.

    Every run of a reader codes the ids in references from 0, so each is moved to a range of its own.
    """
    context = TaskContext.get()
    assert context is not None
    next_code = context.partitionId() << 32
    try:
        if context.partitionId() >= most_tasks:
            raise CitesqlError("The input has too many files. Merge them into fewer.")
        for source_id, reading in read(batches):
            first_code = next_code
            for rows in reading:
                next_code += len(rows.columns.get("code", ()))
                yield from _tagged(schema, source_id, _moved(rows, CODES, first_code))
    except CitesqlError as error:
        # Returned as a row: Spark would retry an exception, and then wrap it in a Java traceback.
        yield from _tagged(schema, 0, Rows("refusals", {"message": [str(error)]}))


def _tagged(schema: pa.Schema, source_id: int, rows: Rows) -> Batches:
    for batch in pa.table(rows.columns).to_batches():
        size, fields = len(batch), list(schema.field(rows.kind).type)
        given = dict(zip(batch.schema.names, batch.columns, strict=True))
        given["source_id"] = pa.repeat(source_id, size)
        cells = [given.get(field.name, pa.nulls(size)).cast(field.type) for field in fields]
        columns = {field.name: pa.nulls(size, field.type) for field in schema}
        columns[KIND] = pa.repeat(rows.kind, size)
        columns[rows.kind] = pa.StructArray.from_arrays(cells, fields=fields)
        yield pa.record_batch(columns, schema)


def read_table(
    source_id: int, name: str, header: list[str], options: ReadOptions, batches: Batches
) -> Iterator[Reading]:
    """Each batch has the table's columns, and then the rows' numbers."""

    def body(_after_line: int, width: int) -> Iterator[Batch]:
        return (Batch(batch.columns[-1].to_numpy(), batch.columns[:width]) for batch in batches)

    yield source_id, plain.read(Grid(name, [Row(0, header)], body, is_part=True), options).rows


def read_deletions(source_id: int, name: str, batches: Batches) -> Iterator[Reading]:
    yield source_id, (openalex_deletions.rows_of(name, batch.columns[0]) for batch in batches)


@dataclass
class Spool(File):
    """A stretch of a file of works, which messages call by that file's name."""

    label: str = ""
    # The number of works in it, known once it is read.
    works: int = 0

    @property
    def name(self) -> str:
        return self.label


def read_works(sources: dict[str, tuple[int, str]], batches: Batches) -> Iterator[Reading]:
    """Each batch has a file, the byte at which Spark began to read it, and a record of JSON.

    `sources` has each file's id and name. A work's line is that byte plus its number from there.
    """
    for (file, start), stretches in groupby(_by_split(batches), key=lambda stretch: stretch[0]):
        (source_id, name), passed = sources[unquote(file)], 0
        records = (records for _, records in stretches)
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder, "works.jsonl")
            while _spool(records, path):
                spool = Spool(path, label=_label(name, start, passed))
                yield source_id, _works(spool, start + passed)
                passed += spool.works


def _label(name: str, start: int, passed: int) -> str:
    """A message counts lines from the start of a spool, so it must say where in the file that is."""
    skipped = []
    if start:
        skipped.append(f"byte {start:,}")
    if passed:
        skipped.append(f"{passed:,} works")
    return f"{name} after {' and '.join(skipped)}" if skipped else name


def _by_split(batches: Batches) -> Iterator[tuple[tuple[str, int], pa.Array]]:
    for batch in batches:
        files, starts, records = batch.columns
        is_new = pc.or_(pc.not_equal(files[1:], files[:-1]), pc.not_equal(starts[1:], starts[:-1]))
        firsts = [0, *(np.flatnonzero(is_new) + 1)]
        for first, end in zip(firsts, [*firsts[1:], len(batch)], strict=True):
            yield (files[first].as_py(), starts[first].as_py()), records[first:end]


def _spool(stretches: Iterable[pa.Array], path: Path) -> int:
    """Returns the bytes written."""
    with path.open("wb") as file:
        for records in stretches:
            file.writelines(record + b"\n" for record in records.cast(pa.binary()).to_pylist())
            if file.tell() >= SPOOL_BYTES:
                break
        return file.tell()


def _works(file: Spool, passed: int) -> Iterator[Rows]:
    with recognise.naming_damage(file):
        options = ReadOptions(encoding="utf-8", from_references=True)
        (source, *_) = recognise.sources_in(file, options)
        if source.provider != "OpenAlex":
            raise CitesqlError(
                f"{file.name} holds no OpenAlex works. Give plain tables as Parquet."
            )
        for rows in source.rows:
            # What a file says of an author belongs to no one work, and stays at line 0.
            is_unplaced = not np.any(rows.columns.get("line", 0))
            yield rows if is_unplaced else _moved(rows, LINES, passed)
    file.works = source.row_count
    yield Rows("dates", {"export_year": [source.export_year], "row_count": [source.row_count]})


def _moved(rows: Rows, columns: Iterable[str], offset: int) -> Rows:
    present = rows.columns.keys() & columns
    moved = {name: _plus(pa.array(rows.columns[name]), offset) for name in present}
    return Rows(rows.kind, rows.columns | moved)


def _plus(numbers: pa.Array, offset: int) -> pa.Array:
    if not pa.types.is_list(numbers.type):
        return pc.add(numbers.cast(pa.int64()), offset)
    lengths = to_numpy(numbers.value_lengths())
    return pc.if_else(numbers.is_valid(), to_lists(_plus(numbers.flatten(), offset), lengths), None)
