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
from citesql.ingest.readers import text_bytes, values
from citesql.ingest.readers.grid import Batch, Grid

SHOWN_CHARACTERS = 60
# Eight digits may be a date.
MOST_PLAIN_DIGITS = 7
LONGEST_MARKER = max(map(len, values.MISSING))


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
        return _without_markers(self.text(column))

    def ids(self, column: int) -> pa.Array:
        return _as_ids(self._required(column, self.label(column)))

    def repeated_ids(self, column: int) -> pa.DictionaryArray:
        """As `ids`, but quicker where each id stands on many rows. The dictionary may repeat one."""
        raw = self.batch.columns[column]
        coded = _runs(raw) or _coded(raw)
        names = _without_markers(_clean(coded.dictionary))
        if names.null_count or coded.null_count:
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
        """Read a column with one of the readers in `values`."""
        raw = self.batch.columns[column]
        numbers = _plain_numbers(raw, read) if pa.types.is_integer(type_) else None
        result = self._each_value(column, read, type_) if numbers is None else numbers.cast(type_)
        return self._required(column, result) if required else result

    def _each_value(self, column: int, read: Callable[[str], Any], type_: pa.DataType) -> pa.Array:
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
        return pa.array(parsed, type_).take(coded.indices)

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


def _plain_numbers(column: pa.Array, read: Callable[[str], Any]) -> pa.Array | None:
    """The column as numbers, if it has only digits and `read` takes them as they stand.

    Each reader takes an unbroken range of numbers, so only the two ends are put to it.
    """
    if column.type != pa.string() or column.null_count or not len(column):
        return None
    lengths, characters = np.diff(text_bytes.offsets(column)), text_bytes.signed(column)
    if lengths.min() == 0 or lengths.max() > MOST_PLAIN_DIGITS:
        return None
    if characters.min() < ord("0") or characters.max() > ord("9"):
        return None
    numbers = column.cast(pa.int32())
    with contextlib.suppress(ValueError):
        if all(read(str(end)) == end for end in pc.min_max(numbers).as_py().values()):
            return numbers
    return None


def _without_markers(texts: pa.Array) -> pa.Array:
    if _shortest(texts) > LONGEST_MARKER:
        return texts
    is_missing = pc.is_in(texts, pa.array(sorted(values.MISSING)))
    return pc.if_else(is_missing, None, texts) if is_missing.true_count else texts


def _shortest(texts: pa.Array) -> int:
    """In bytes."""
    return pc.min(pc.binary_length(texts)).as_py() or 0


def _as_ids(texts: pa.Array) -> pa.Array:
    """12.0 is the id 12 after a trip through a column of floats."""
    if pc.any(pc.ends_with(texts, ".0")).as_py():
        return pc.replace_substring_regex(texts, r"^(\d+)\.0$", r"\1")
    return texts


def _runs(column: pa.Array) -> pa.DictionaryArray | None:
    """Where equal texts mostly stand together, comparing neighbours is quicker than hashing."""
    if column.type != pa.string() or column.null_count:
        return None
    is_change = pc.not_equal(column[1:], column[:-1])
    if 2 * is_change.true_count >= len(column):
        return None
    firsts = np.append(0, pc.indices_nonzero(is_change).to_numpy().astype(np.int64) + 1)
    codes = np.repeat(np.arange(len(firsts), dtype=np.int32), np.diff(firsts, append=len(column)))
    return pa.DictionaryArray.from_arrays(codes, column.take(firsts), safe=False)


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
    lowest = text_bytes.signed(column).min(initial=127)
    if lowest <= ord(" "):
        column = pc.utf8_trim(pc.utf8_trim_whitespace(column), "\ufeff\u200b")
        if lowest < 0:
            column = pc.replace_substring(pc.utf8_normalize(column, "NFC"), "\xa0", " ")
    return column if _shortest(column) else pc.if_else(pc.equal(column, ""), None, column)
