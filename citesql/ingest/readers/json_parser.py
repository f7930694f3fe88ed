"""Running the statements that parse batches of JSON records, and naming a record that is at fault."""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, Self

import duckdb
import numpy as np
import pyarrow as pa

from citesql import limits
from citesql.db import sqlfiles
from citesql.errors import CitesqlError
from citesql.ingest.readers import text_bytes
from citesql.ingest.readers.read_ahead import read_ahead

# The one bit in which the two kinds of bracket differ.
SQUARE_TO_CURLY = 0x20


class Parser:
    """A connection on which to run statements over one file's records."""

    def __init__(self, name: str) -> None:
        self._name = name
        self.con = _database().cursor()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.con.close()

    def each(self, batches: Iterable[pa.Table]) -> Iterator[pa.Table]:
        """Make each batch of (line, record) the table `records` in turn."""
        for batch in read_ahead(map(self._within_depth, batches)):
            self.con.register("records", batch)
            yield batch

    def _within_depth(self, batch: pa.Table) -> pa.Table:
        for block in batch.to_batches():
            for row in _too_deep(block["record"]):
                raise CitesqlError(
                    f"{self._name}, line {block['line'][row]}: this JSON is nested over the limit "
                    f"of {limits.JSON_DEPTH} levels."
                )
        return batch

    def select(self, statement: str, **parameters: Any) -> pa.Table:
        """The rows come in the order of the records."""
        try:
            return self.con.sql(sqlfiles.statement(statement), params=parameters).to_arrow_table()
        except duckdb.InvalidInputException:
            self.refuse_malformed()
            raise

    def refuse_malformed(self) -> None:
        for (line,) in sqlfiles.rows(self.con, "json.first_malformed"):
            raise CitesqlError(f"{self._name}, line {line}: this is not a whole JSON object.")


@cache
def _database() -> duckdb.DuckDBPyConnection:
    """One for all files: opening a database takes longer than reading a page."""
    return duckdb.connect()


def _too_deep(texts: pa.StringArray) -> Iterator[int]:
    """The records that open too many brackets. Those in strings count too, but nearly balance."""
    offsets, text = text_bytes.offsets(texts), text_bytes.signed(texts)
    bounds = (offsets - offsets[0]).tolist()
    folded = text | SQUARE_TO_CURLY
    # In place, since getting a second array's memory takes longer than filling it.
    opens = np.equal(folded, ord("{"), out=folded.view(np.bool_))
    for row in np.flatnonzero(np.diff(offsets) > limits.JSON_DEPTH).tolist():
        record = slice(bounds[row], bounds[row + 1])
        if np.count_nonzero(opens[record]) > limits.JSON_DEPTH:
            is_bracket = opens[record] | (text[record] | SQUARE_TO_CURLY == ord("}"))
            if np.where(opens[record][is_bracket], 1, -1).cumsum().max() > limits.JSON_DEPTH:
                yield row
