"""What every reader produces."""

import datetime
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any, NamedTuple

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from citesql.errors import CitesqlError


class Question(CitesqlError):
    """The input can be read in two ways that rank differently. The message names the answers."""


class NotATable(Exception):
    """No reader knows the input. The message continues a sentence that starts with its name."""


class Rows(NamedTuple):
    """A batch for one base table. `kind` is a key of `staging.TABLES`."""

    kind: str
    columns: dict[str, Any]


@dataclass
class Source:
    """One table of an input. Its fields, as in cs_base.sources, are final once its rows are read."""

    layout: str
    sheet: str | None = None
    first_year: int | None = None
    last_year: int | None = None
    provider: str | None = None
    is_export: bool = False
    export_year: int | None = None
    exported_on: datetime.date | None = None
    owner: str | None = None
    named_owner: str | None = None
    stated_rows: int | None = None
    # The citations and h-index that a profile or report gives for all its papers together.
    stated_citations: int | None = None
    stated_h_index: int | None = None
    is_full_batch: bool = False
    row_count: int = 0
    rows: Iterator[Rows] = field(default_factory=lambda: iter(()))

    def date(self, day: datetime.date | None) -> None:
        if day:
            self.exported_on, self.export_year = day, day.year

    def ledger_fields(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "rows"}


def note(kind: str, subject: str, action: str) -> Rows:
    """A row for data_problems."""
    return Rows("notes", {"kind": [kind], "subject": [subject], "action": [action]})


def attribute(
    entity: str, name: str, lines: NDArray[np.int32], ids: pa.Array, values: pa.Array
) -> Rows:
    """The filled cells of one further column of papers or scholars."""
    cells = pa.table({"line": lines, "id": ids, "value": values.cast(pa.string())}).drop_null()
    labels = {"entity": pa.repeat(entity, len(cells)), "name": pa.repeat(name, len(cells))}
    return Rows("attributes", dict(zip(cells.column_names, cells.columns, strict=True)) | labels)


def owned(owner: str | None, ids: pa.Array) -> Iterator[Rows]:
    """The authorships of a source whose papers are all one person's."""
    if owner:
        yield Rows("authorships", {"paper_id": ids, "scholar_id": pa.repeat(owner, len(ids))})
