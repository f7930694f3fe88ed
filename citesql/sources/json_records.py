"""JSON Lines, or one JSON array, as a stream of records and as a grid."""

import contextlib
import json
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from itertools import chain
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute
from numpy.typing import NDArray

from citesql import limits, sqlfiles
from citesql.errors import CitesqlError, first_line
from citesql.sources.grid import Batch, Grid, Row
from citesql.sources.inputs import File
from citesql.udfs.lists import owners, running_sums

OPENING = re.compile(r'\s*(\{\s*["}]|\[\s*[{\]])')
OPENING_CHARACTERS = 1 << 20
BATCH_CHARACTERS = 8 << 20
NESTING = np.zeros(256, np.int8)
NESTING[list(b"[{")], NESTING[list(b"]}")] = 1, -1


def is_json(file: File) -> bool:
    with file.open_text() as text:
        return bool(OPENING.match(text.read(4096)))


def read_grid(file: File) -> Grid:
    """Every key of any record is a column."""
    keys: dict[str, None] = {}
    with duckdb.connect() as con:
        for batch in records(file):
            register_checked(con, batch, file.name)
            keys |= dict.fromkeys(key for (key,) in sqlfiles.rows(con, "json.keys"))
            if len(keys) > limits.COLUMNS:
                break
    pointers = ["/" + key.replace("~", "~0").replace("/", "~1") for key in keys]

    def body(_after_line: int, _width: int) -> Iterator[Batch]:
        with duckdb.connect() as con:
            for batch in records(file):
                con.register("records", batch)
                found = con.sql(sqlfiles.statement("json.cells"), params={"pointers": pointers})
                table = found.to_arrow_table()
                cells = table["cells"].combine_chunks()
                columns = [pa.compute.list_element(cells, index) for index in range(len(keys))]
                yield Batch(table["line"].to_numpy(), columns)

    return Grid(file.name, [Row(0, list(keys))] if keys else [], body)


def records(file: File) -> Iterator[pa.Table]:
    """Batches of (line, record). In a file that is one array, `line` counts its elements."""
    with file.open_text() as text:
        if text.read(4096).lstrip().startswith("["):
            return _elements(file)
    first = next(filter(str.strip, file.lines(limits.JSON_RECORD_CHARACTERS)), "")
    if first.rstrip().endswith("}"):
        return _lines(file)
    return iter([batch_of([_whole_document(file)])])


def objects(file: File) -> Iterator[dict[str, Any]]:
    with duckdb.connect() as con:
        for batch in records(file):
            register_checked(con, batch, file.name)
            try:
                yield from map(json.loads, batch["record"].to_pylist())
            except ValueError as error:
                raise CitesqlError(f"{file.name} is not JSON: {first_line(error)}.") from error


def register_checked(con: duckdb.DuckDBPyConnection, batch: pa.Table, name: str) -> None:
    """Make a batch the table `records`, if every record is an object."""
    for row in _too_deep(batch["record"].combine_chunks())[:1]:
        raise CitesqlError(
            f"{name}, line {batch['line'][row]}: this JSON is nested over the limit of "
            f"{limits.JSON_DEPTH} levels."
        )
    con.register("records", batch)
    for (line,) in sqlfiles.rows(con, "json.first_malformed"):
        raise CitesqlError(f"{name}, line {line}: this is not a whole JSON object.")


def first_keys(file: File) -> set[str]:
    """The keys of the first record, and of the objects directly in it, which say what a file is."""
    with file.open_text() as text:
        opening = text.read(OPENING_CHARACTERS).lstrip("[ \t\r\n")
    try:
        first, _ = json.JSONDecoder().raw_decode(opening)
    except (ValueError, RecursionError):
        return set(re.findall(r'"(\w+)"\s*:', opening))  # It is longer than that, or broken.
    if not isinstance(first, dict):
        return set()
    return set(first).union(*(value for value in first.values() if isinstance(value, dict)))


def _whole_document(file: File) -> str:
    """One object over many lines. Python reads it first, since it can say where a fault is."""
    with file.open_text() as stream:
        text = stream.read(limits.JSON_RECORD_CHARACTERS + 1)
    if len(text) > limits.JSON_RECORD_CHARACTERS:
        raise CitesqlError(
            f"{file.name} is one JSON object of over {limits.JSON_RECORD_CHARACTERS:,} characters, "
            "which is the limit. Save it as JSON Lines or as an array."
        )
    try:
        with contextlib.suppress(RecursionError):  # The check of depth refuses it.
            json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        raise CitesqlError(
            f"{file.name}, line {error.lineno}, column {error.colno}: this is not JSON ({error.msg})."
        ) from error
    return text


def _too_deep(texts: pa.Array) -> NDArray[np.intp]:
    """The records that open too many brackets. Those in strings count too, but nearly balance."""
    texts = texts.cast(pa.large_string())
    offsets = np.frombuffer(texts.buffers()[1], np.int64)[
        texts.offset : texts.offset + len(texts) + 1
    ]
    steps = NESTING[np.frombuffer(texts.buffers()[2] or b"", np.uint8)[offsets[0] : offsets[-1]]]
    brackets = np.flatnonzero(steps)
    per_record = np.diff(np.searchsorted(brackets, offsets - offsets[0]))
    depths = running_sums(steps[brackets].astype(np.int64), per_record)
    return owners(per_record)[depths > limits.JSON_DEPTH]


def _elements(file: File) -> Iterator[pa.Table]:
    with tempfile.TemporaryDirectory() as folder, duckdb.connect() as con:
        # DuckDB streams an array, but only from plain UTF-8.
        copy = Path(folder, "array.json")
        with file.open_text() as text, copy.open("w", encoding="utf-8") as plain:
            shutil.copyfileobj(text, plain)
        line = 1
        try:
            array = con.sql(
                sqlfiles.statement("json.elements"),
                params={"path": str(copy), "limit": limits.JSON_RECORD_CHARACTERS},
            )
            for batch in array.to_arrow_reader(2048):
                yield batch_of(batch[0], line)
                line += len(batch)
        except (duckdb.Error, OSError) as error:
            cause = first_line(error).replace(str(copy), file.name)
            raise CitesqlError(f"{file.name} is not a whole JSON array: {cause}") from error


def _lines(file: File) -> Iterator[pa.Table]:
    chunk: list[str] = []
    line, size = 1, 0
    for text in chain(file.lines(limits.JSON_RECORD_CHARACTERS), [""]):
        if size > BATCH_CHARACTERS or not text:
            batch = batch_of(chunk, line)
            yield batch.filter(pa.compute.invert(pa.compute.utf8_is_space(batch["record"])))
            chunk, line, size = [], line + len(chunk), 0
        chunk.append(text)
        size += len(text)


def batch_of(texts: Sequence[str], line: int = 1) -> pa.Table:
    lines = np.arange(line, line + len(texts), dtype=np.int32)
    return pa.table({"line": lines, "record": pa.array(texts, pa.string())})
