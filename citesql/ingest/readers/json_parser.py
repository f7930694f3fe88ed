"""Running the statements that parse batches of JSON records, and naming a record that is at fault."""

from functools import cache
from typing import Any, Self

import duckdb
import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from citesql import limits
from citesql.db import sqlfiles
from citesql.errors import CitesqlError
from citesql.udfs.lists import owners, running_sums


class Parser:
    def __init__(self, name: str) -> None:
        self._name = name
        self.con = _database().cursor()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.con.close()

    def take(self, batch: pa.Table) -> None:
        """Make a batch of (line, record) the table `records`."""
        for block in batch.to_batches():
            for row in _too_deep(block["record"])[:1]:
                raise CitesqlError(
                    f"{self._name}, line {block['line'][row]}: this JSON is nested over the limit "
                    f"of {limits.JSON_DEPTH} levels."
                )
        self.con.register("records", batch)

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


def _too_deep(texts: pa.StringArray) -> NDArray[np.intp]:
    """The records that open too many brackets. Those in strings count too, but nearly balance."""
    offsets = np.frombuffer(texts.buffers()[1], np.int32)[texts.offset :][: len(texts) + 1]
    text = np.frombuffer(texts.buffers()[2] or b"", np.uint8)[offsets[0] : offsets[-1]]
    opens = (text == ord("[")) | (text == ord("{"))
    brackets = np.flatnonzero(opens | (text == ord("]")) | (text == ord("}")))
    per_record = np.diff(np.searchsorted(brackets, offsets - offsets[0]))
    depths = running_sums(np.where(opens[brackets], 1, -1), per_record)
    return owners(per_record)[depths > limits.JSON_DEPTH]
