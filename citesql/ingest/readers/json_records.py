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
import pyarrow.compute as pc

from citesql import limits
from citesql.db import sqlfiles
from citesql.errors import CitesqlError, first_line
from citesql.ingest.readers import line_blocks
from citesql.ingest.readers.grid import Batch, Grid, Row
from citesql.ingest.readers.inputs import File
from citesql.ingest.readers.json_parser import Parser

KEYS_WITHIN = 1 << 20
# A batch is large enough to be worth a round of statements.
BATCH_BYTES = 48 << 20
BATCH_RECORDS = 100_000


def read_grid(file: File) -> Grid:
    """Every key of any record is a column."""
    keys: dict[str, None] = {}
    with Parser(file.name) as parser:
        for _ in parser.each(records(file)):
            parser.refuse_malformed()
            keys |= dict.fromkeys(parser.select("json.keys")[0].to_pylist())
            if len(keys) > limits.COLUMNS:
                break
    pointers = ["/" + key.replace("~", "~0").replace("/", "~1") for key in keys]

    def body(_after_line: int, _width: int) -> Iterator[Batch]:
        with Parser(file.name) as parser:
            for batch in parser.each(records(file)):
                cells = parser.select("json.cells", pointers=pointers)[0].combine_chunks()
                columns = [pc.list_element(cells, index) for index in range(len(keys))]
                yield Batch(batch["line"].to_numpy(), columns)

    return Grid(file.name, [Row(0, list(keys))] if keys else [], body)


def records(file: File) -> Iterator[pa.Table]:
    """Batches of (line, record). In a file that is one array, `line` counts its elements."""
    if file.opening(4096).lstrip().startswith("["):
        return _elements(file)
    blocks = _lines(file)
    first = next(blocks)
    if first["record"][0].as_py().rstrip().endswith("}"):
        return _gathered(chain([first], blocks))
    return iter([batch_of([_whole_document(file)])])


def objects(file: File) -> Iterator[dict[str, Any]]:
    with Parser(file.name) as parser:
        for batch in parser.each(records(file)):
            parser.refuse_malformed()
            try:
                yield from map(json.loads, batch["record"].to_pylist())
            except ValueError as error:
                raise CitesqlError(f"{file.name} is not JSON: {first_line(error)}.") from error


def first_keys(file: File) -> set[str]:
    """The keys of the first record, and of the objects directly in it, which say what a file is."""
    opening = file.opening(KEYS_WITHIN).lstrip("[ \t\r\n")
    try:
        first, _ = json.JSONDecoder().raw_decode(opening)
    except (ValueError, RecursionError):
        return set(re.findall(r'"(\w+)"\s*:', opening))  # The record is cut short or broken.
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
        with contextlib.suppress(RecursionError):  # The depth check refuses it later.
            json.loads(text, parse_int=str)
    except json.JSONDecodeError as error:
        raise CitesqlError(
            f"{file.name}, line {error.lineno}, column {error.colno}: this is not JSON ({error.msg})."
        ) from error
    return text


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
    for line, texts in line_blocks.read(file, limits.JSON_RECORD_CHARACTERS):
        block, is_blank = batch_of(texts, line), pc.utf8_is_space(texts)
        if is_blank.false_count:
            yield block.filter(pc.invert(is_blank)) if is_blank.true_count else block


def _gathered(blocks: Iterator[pa.Table]) -> Iterator[pa.Table]:
    for first in blocks:
        batch, size, rows = [first], first.nbytes, len(first)
        while size < BATCH_BYTES and rows < BATCH_RECORDS and (block := next(blocks, None)):
            batch.append(block)
            size, rows = size + block.nbytes, rows + len(block)
        yield pa.concat_tables(batch)


def batch_of(texts: Sequence[str], line: int = 1) -> pa.Table:
    lines = np.arange(line, line + len(texts), dtype=np.int32)
    return pa.table({"line": lines, "record": pa.array(texts, pa.string())})
