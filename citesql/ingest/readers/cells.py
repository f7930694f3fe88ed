"""Reading whole columns of a batch, and naming the line and column of a cell that fails."""

import contextlib
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from citesql.errors import CitesqlError
from citesql.ingest.readers import values
from citesql.ingest.readers.grid import Batch, Grid

SHOWN_CHARACTERS = 60


@dataclass
class Cells:
    grid: Grid
    header: Sequence[str]
    batch: Batch
    _texts: dict[int, pa.Array] = field(default_factory=dict, init=False)

    @property
    def lines(self) -> NDArray[np.int32]:
        return self.batch.lines

    def where(self, is_kept: NDArray[np.bool_]) -> "Cells":
        columns = [column.filter(is_kept) for column in self.batch.columns]
        return Cells(self.grid, self.header, Batch(self.lines[is_kept], columns))

    def with_column(self, column: int, cells: pa.Array) -> "Cells":
        columns = [*self.batch.columns[:column], cells, *self.batch.columns[column + 1 :]]
        return Cells(self.grid, self.header, Batch(self.lines, columns))

    def text(self, column: int) -> pa.Array:
        """Stripped text in one Unicode form, with NULL for an empty cell."""
        if column not in self._texts:
            self._texts[column] = _clean(self.batch.columns[column])
        return self._texts[column]

    def label(self, column: int) -> pa.Array:
        """Text in which a marker such as NA means no value."""
        text = self.text(column)
        is_missing = _is_missing(text)
        return pc.if_else(is_missing, None, text) if pc.any(is_missing).as_py() else text

    def ids(self, column: int) -> pa.Array:
        return _as_ids(self._required(column, self.label(column)))

    def repeated_ids(self, column: int) -> pa.DictionaryArray:
        """The same as `ids`, but quicker and smaller where each id stands on many rows."""
        coded = _coded(self.batch.columns[column])
        names = _clean(coded.dictionary)
        if names.null_count or coded.null_count or pc.any(_is_missing(names)).as_py():
            return self.ids(column).dictionary_encode()
        return pa.DictionaryArray.from_arrays(coded.indices, _as_ids(names), safe=False)

    def years(self, column: int, required: bool = False) -> pa.Array:
        return self.parsed(column, values.year, pa.int16(), required)

    def ages(self, column: int, required: bool = False) -> pa.Array:
        return self.parsed(column, values.age, pa.int16(), required)

    def counts(self, column: int, required: bool = False) -> pa.Array:
        read = partial(values.count, comma_groups_digits=self.grid.comma_groups_digits)
        return self.parsed(column, read, pa.int32(), required)

    def stated(self, column: int) -> pa.Array:
        """Stated totals. They are only compared with our counts, so an unreadable one becomes NULL."""
        return self.parsed(column, values.stated, pa.int32())

    def stacked_counts(self, columns: Sequence[int]) -> pa.Array:
        """Many columns of counts end to end, read in one go."""
        arrays = [self.batch.columns[column] for column in columns]
        if len({array.type for array in arrays}) == 1:
            stack = Batch(np.tile(self.lines, len(arrays)), [pa.concat_arrays(arrays)])
            with contextlib.suppress(CitesqlError):  # Retry below, to name the faulty column.
                return Cells(self.grid, [""], stack).counts(0)
        return pa.concat_arrays([self.counts(column) for column in columns])

    def flags(self, column: int) -> pa.Array:
        return self.parsed(column, values.flag, pa.bool_())

    def parsed(
        self, column: int, read: Callable[[str], Any], type_: pa.DataType, required: bool = False
    ) -> pa.Array:
        """Years, counts and flags take few distinct values, so each is read once."""
        coded = _coded(self.batch.columns[column])
        parsed = []
        for code, value in enumerate(coded.dictionary.to_pylist()):
            text = values.as_text(value)
            try:
                parsed.append(read(text))
            except ValueError as cause:
                shown = text if len(text) <= SHOWN_CHARACTERS else text[:SHOWN_CHARACTERS] + "..."
                row = pc.index(coded.indices, code).as_py()
                raise self.refusal(column, row, f"{shown!r} {cause}") from None
        result = pa.array(parsed, type_).take(coded.indices)
        return self._required(column, result) if required else result

    def refusal(self, column: int, row: int, cause: str) -> CitesqlError:
        where = f"{self.grid.name}, {self.grid.row_word} {self.lines[row]}"
        return CitesqlError(f"{where}, column {self.header[column].strip()}: {cause}.")

    def _required(self, column: int, result: pa.Array) -> pa.Array:
        if result.null_count:
            row = pc.index(result.is_null(), True).as_py()
            text = self.text(column)[row].as_py()
            found = f"it is {text!r}" if text else "it is empty"
            raise self.refusal(column, row, f"a value is needed, but {found}")
        return result


def _is_missing(texts: pa.Array) -> pa.Array:
    return pc.is_in(texts, pa.array(sorted(values.MISSING)))


def _as_ids(texts: pa.Array) -> pa.Array:
    """12.0 is the id 12 after a trip through a column of floats."""
    if pc.any(pc.ends_with(texts, ".0")).as_py():
        return pc.replace_substring_regex(texts, r"^(\d+)\.0$", r"\1")
    return texts


def _coded(column: pa.Array) -> pa.DictionaryArray:
    if pa.types.is_dictionary(column.type):
        column = column.dictionary_decode()
    if pa.types.is_nested(column.type) or pa.types.is_null(column.type):
        column = pa.array(map(values.as_text, column.to_pylist()), pa.string())
    return column.dictionary_encode()


def _clean(column: pa.Array) -> pa.Array:
    if pa.types.is_integer(column.type) or column.type in (pa.large_string(), pa.string_view()):
        column = column.cast(pa.string())
    elif column.type != pa.string():
        coded = _coded(column)
        texts = pa.array(map(values.as_text, coded.dictionary.to_pylist()), pa.string())
        column = texts.take(coded.indices)
    data = np.frombuffer(column.buffers()[2] or b"", np.int8)
    # Spaces, control characters and, as signed bytes, all of non-ASCII lie at or below 32.
    if data.min(initial=127) <= 32:
        column = pc.utf8_trim(pc.utf8_trim_whitespace(column), "\ufeff\u200b")
        if data.min() < 0:
            column = pc.replace_substring(pc.utf8_normalize(column, "NFC"), "\xa0", " ")
    is_empty = pc.equal(pc.binary_length(column), 0)
    return pc.if_else(is_empty, None, column) if pc.any(is_empty).as_py() else column
