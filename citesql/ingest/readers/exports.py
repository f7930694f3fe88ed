"""What the readers of vendors' exports share: papers without ids, and a report's owner."""

import hashlib
import html
import re
from collections import Counter
from collections.abc import Generator, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from citesql import limits
from citesql.errors import CitesqlError
from citesql.ingest.readers import values
from citesql.ingest.readers.cells import SHOWN_CHARACTERS, Cells
from citesql.ingest.readers.data_rows import DataRows
from citesql.ingest.readers.grid import Batch, Grid, Row, filled_width
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.readers.source import Rows, Source, attribute, note, owned

YEAR = re.compile(r"(\d{4})(\.0)?")
MORE_AUTHORS = re.compile(r"(\bet al\.?|\bothers|\.\.\.|…)$")
MARKUP = re.compile(r"</?[a-z][^<>]*>", re.IGNORECASE)
RETRACTED = r"^RETRA[A-Z]+(?: ARTICLE)?:|\(Retracted [Aa]rticle"


class MadeIds:
    """Ids for papers that have none. The same paper gets the same id in any export, and two rows
    of one export never share one."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def next(self, year: int | None, *description: str | None) -> str:
        words = re.sub(r"[^\w|]", "", "|".join(part or "" for part in description).casefold())
        made = f"{year or 'undated'}-{hashlib.sha256(words.encode()).hexdigest()[:12]}"
        self._seen[made] += 1
        return made if self._seen[made] == 1 else f"{made}-{self._seen[made]}"


def papers(
    source: Source,
    lines: NDArray[np.int32],
    ids: pa.Array,
    listing: dict[str, Any],
    details: dict[str, Any],
) -> Iterator[Rows]:
    """`listing` has columns of cs_base.paper_rows, and `details` the papers' further columns."""
    source.row_count += len(ids)
    yield Rows("papers", {"line": lines, "paper_id": ids, **listing})
    for name, cells in details.items():
        yield attribute("paper", name, lines, ids, pa.array(cells))
    yield from owned(source.owner, ids)


def about_owner(source: Source, **details: str | None) -> Iterator[Rows]:
    for name, value in details.items():
        if source.owner and value:
            line = np.zeros(1, np.int32)
            yield attribute("scholar", name, line, pa.array([source.owner]), pa.array([value]))


def refuse_one_owner_for_many(name: str, authors: int, options: ReadOptions) -> None:
    """With --scholar-per-file, each of a file's several authors keeps their own id."""
    if authors > 1 and options.scholar and not options.scholar_per_file:
        raise CitesqlError(f"{name} holds {authors} authors. Load it without naming a scholar.")


def unmarked(text: str) -> str:
    return html.unescape(MARKUP.sub("", text))


def are_retracted(titles: pa.Array) -> pa.Array:
    """Web of Science says so in the title."""
    return pc.match_substring_regex(titles, RETRACTED)


def byline(names: Iterable[str]) -> str | None:
    """Authors separated by semicolons. A last item of "..." says that there are more."""
    listed = "; ".join(filter(None, map(str.strip, names)))
    whole = MORE_AUTHORS.sub("", listed).rstrip(",; ")
    return (f"{whole}; ..." if whole != listed.rstrip(",; ") else whole) or None


def years(cells: Cells, column: int) -> Generator[Rows, None, pa.Array]:
    """Years of publication. Nobody can correct a vendor's entry, so an impossible one is only noted."""
    found = cells.parsed(column, values.possible_year, pa.int16())
    if found.null_count:
        odd = cells.where(found.is_null().to_numpy(zero_copy_only=False))
        for line, text in zip(odd.lines, odd.label(column).to_pylist(), strict=True):
            if text and text.lower() not in ("0", "n.d."):
                yield impossible_year(cells, line, text, "the paper has no year")
    return found


def impossible_year(cells: Cells, line: int, text: str | None, outcome: str) -> Rows:
    action = f"{str(text)[:SHOWN_CHARACTERS]!r} is not a year, so {outcome}"
    return note("impossible year", f"{cells.grid.row_word} {line}", action)


def dated_entries(entries: Cells) -> Generator[Rows, None, NDArray[np.bool_]]:
    """Which yearly counts have a possible year in their first column. The others are noted."""
    years = entries.parsed(0, values.possible_year, pa.int16())
    is_dated: NDArray[np.bool_] = years.is_valid().to_numpy(zero_copy_only=False)
    for row in np.flatnonzero(~is_dated):
        text = entries.text(0)[row].as_py()
        yield impossible_year(entries, entries.lines[row], text, "its citations are left out")
    return is_dated


def cells_of(name: str, row_word: str, lines: NDArray[np.int32], **columns: pa.Array) -> Cells:
    """Fields of JSON records, to be read as a table's cells are."""
    grid = Grid(name, [], lambda _line, _width: iter(()), row_word=row_word)
    return Cells(grid, list(columns), Batch(lines, list(columns.values())))


def data_rows(grid: Grid, header: Row, key: int, year: int) -> DataRows:
    body = grid.forgiving_body or grid.body
    batches = partial(body, header.line, filled_width(header.cells))
    return DataRows(grid, header.cells, batches, key, year)


def year_columns(cells: Sequence[str]) -> dict[int, int]:
    """The position of each cell of a header that is a year."""
    matches = enumerate(YEAR.fullmatch(cell.strip()) for cell in cells)
    found = {int(match[1]): index for index, match in matches if match}
    return {
        year: index
        for year, index in found.items()
        if limits.FIRST_YEAR <= year <= limits.LAST_YEAR
    }


def is_unbroken(by_year: dict[int, int]) -> bool:
    """Whether there are year columns, side by side and with no year left out."""
    offsets = {year - index for year, index in by_year.items()}
    return len(offsets) == 1 and max(by_year) - min(by_year) + 1 == len(by_year)


def locators(*parts: Iterable[str | None]) -> list[str | None]:
    """Volume, page and the like as one text, where all are known."""
    return [
        ":".join(map(str, known)).lower() if all(known) else None
        for known in zip(*parts, strict=True)
    ]
