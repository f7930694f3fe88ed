"""JSON Lines, or one JSON array, as a stream of records and as a grid."""

import json
import re
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute

from citesql import sqlfiles
from citesql.errors import CitesqlError, first_line
from citesql.sources.grid import Batch, Grid, Row
from citesql.sources.inputs import File

OPENING = re.compile(r'\s*(\{\s*["}]|\[\s*[{\]])')
OPENING_CHARACTERS = 1 << 20
BATCH_CHARACTERS = 8 << 20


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
        text.seek(0)
        first = next((line for line in text if line.strip()), "")
    if first.rstrip().endswith("}"):
        return _lines(file)
    return iter([batch_of([json.dumps(whole_document(file))])])


def register_checked(con: duckdb.DuckDBPyConnection, batch: pa.Table, name: str) -> None:
    """Make a batch the table `records`, if every record is an object."""
    con.register("records", batch)
    for (line,) in sqlfiles.rows(con, "json.first_malformed"):
        raise CitesqlError(f"{name}, line {line}: this is not a whole JSON object.")


def first_keys(file: File) -> set[str]:
    """The keys of the first record, and of the objects directly in it, which say what a file is."""
    with file.open_text() as text:
        opening = text.read(OPENING_CHARACTERS).lstrip("[ \t\r\n")
    try:
        first, _ = json.JSONDecoder().raw_decode(opening)
    except (json.JSONDecodeError, RecursionError):
        return set(re.findall(r'"(\w+)"\s*:', opening))  # It is longer than that, or broken.
    if not isinstance(first, dict):
        return set()
    return set(first).union(*(value for value in first.values() if isinstance(value, dict)))


def whole_document(file: File) -> Any:
    try:
        with file.open_text() as text:
            return json.load(text)
    except json.JSONDecodeError as error:
        raise CitesqlError(
            f"{file.name}, line {error.lineno}, column {error.colno}: this is not JSON ({error.msg})."
        ) from error
    except RecursionError:
        raise CitesqlError(f"{file.name} nests its JSON too deeply to be a table.") from None


def _elements(file: File) -> Iterator[pa.Table]:
    with tempfile.TemporaryDirectory() as folder, duckdb.connect() as con:
        # DuckDB streams an array, but only from plain UTF-8.
        copy = Path(folder, "array.json")
        with file.open_text() as text, copy.open("w", encoding="utf-8") as plain:
            shutil.copyfileobj(text, plain)
        line = 1
        try:
            array = con.sql(sqlfiles.statement("json.elements"), params={"path": str(copy)})
            for batch in array.to_arrow_reader(2048):
                yield batch_of(batch[0], line)
                line += len(batch)
        except (duckdb.Error, OSError) as error:
            cause = first_line(error).replace(str(copy), file.name)
            raise CitesqlError(f"{file.name} is not a whole JSON array: {cause}") from error


def _lines(file: File) -> Iterator[pa.Table]:
    line = 1
    with file.open_text() as text:
        while chunk := text.readlines(BATCH_CHARACTERS):
            batch = batch_of(chunk, line)
            yield batch.filter(pa.compute.invert(pa.compute.utf8_is_space(batch["record"])))
            line += len(chunk)


def batch_of(texts: Sequence[str], line: int = 1) -> pa.Table:
    lines = np.arange(line, line + len(texts), dtype=np.int32)
    return pa.table({"line": lines, "record": pa.array(texts, pa.string())})
