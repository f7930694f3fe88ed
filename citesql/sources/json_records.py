"""JSON Lines, or one JSON array, as a stream of records and as a grid."""

import json
import re
from collections.abc import Iterator
from itertools import islice
from typing import Any

import duckdb
import numpy as np
import pyarrow as pa
import pyarrow.compute

from citesql import sqlfiles
from citesql.errors import CitesqlError
from citesql.sources.grid import Batch, Grid, Row
from citesql.sources.inputs import File

OPENING = re.compile(r'\s*(\{\s*["}]|\[\s*[{\]])')
BATCH_CHARACTERS = 8 << 20


def is_json(file: File) -> bool:
    with file.open_text() as text:
        return bool(OPENING.match(text.read(4096)))


def read_grid(file: File) -> Grid:
    """Every key of any record is a column."""
    keys: dict[str, None] = {}
    with duckdb.connect() as con:
        for batch in records(file):
            con.register("records", batch)
            for (line,) in sqlfiles.rows(con, "json.first_malformed"):
                raise CitesqlError(f"{file.name}, line {line}: this is not a whole JSON object.")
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
        first = next((line for line in text if line.strip()), "")
    if _is_whole_object(first):
        yield from _lines(file)
        return
    document = whole_document(file)
    elements = enumerate(document if isinstance(document, list) else [document], 1)
    while chunk := list(islice(elements, 100_000)):
        yield _batch(chunk[0][0], [json.dumps(element) for _, element in chunk])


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


def _is_whole_object(line: str) -> bool:
    return line.lstrip().startswith("{") and line.rstrip().endswith("}")


def _lines(file: File) -> Iterator[pa.Table]:
    line = 1
    with file.open_text() as text:
        while chunk := text.readlines(BATCH_CHARACTERS):
            batch = _batch(line, chunk)
            yield batch.filter(pa.compute.invert(pa.compute.utf8_is_space(batch["record"])))
            line += len(chunk)


def _batch(first_line: int, texts: list[str]) -> pa.Table:
    lines = np.arange(first_line, first_line + len(texts), dtype=np.int32)
    return pa.table({"line": lines, "record": pa.array(texts, pa.string())})
