"""What a user can say about how to read the files of a load."""

import codecs
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field
from typing import Any, Self

from citesql.errors import CitesqlError, did_you_mean

TABLES = ("papers", "scholars", "authorships", "citations", "references")


@dataclass(frozen=True)
class ReadOptions:
    # Our name for a column, and the file's.
    renames: dict[str, str] = field(default_factory=dict)
    # The columns of a file with no header, in order.
    header: list[str] = field(default_factory=list)
    table: str | None = None
    encoding: str | None = None

    @classmethod
    def from_user(
        cls,
        columns: str | Mapping[str, str] | Sequence[str] | None,
        table: str | None,
        encoding: str | None,
    ) -> Self:
        if table and table not in TABLES:
            raise CitesqlError(
                f"--table takes one of {', '.join(TABLES)}.{did_you_mean(table, TABLES)}"
            )
        try:
            encoding = encoding and codecs.lookup(encoding).name
        except LookupError:
            raise CitesqlError(
                f"There is no encoding {encoding!r}. Try one such as cp1251."
            ) from None
        if isinstance(columns, Mapping):
            return cls(renames=dict(columns), table=table, encoding=encoding)
        items = columns.split(",") if isinstance(columns, str) else list(columns or [])
        pairs = [[part.strip() for part in item.split("=", 1)] for item in items]
        if all(len(pair) == 2 for pair in pairs):
            return cls(renames=dict(pairs), table=table, encoding=encoding)
        if any(len(pair) == 2 for pair in pairs):
            raise CitesqlError(
                "--columns takes either pairs (paper_id=Key,year=Jahr) or, for a file with no "
                "header, names in order (paper_id,year), but not both."
            )
        return cls(header=[name for (name,) in pairs], table=table, encoding=encoding)

    def stored(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value}

    def or_else(self, earlier: dict[str, Any]) -> Self:
        """A file keeps the options that it was loaded with until new ones are given."""
        return self if self.stored() else type(self)(**earlier)
