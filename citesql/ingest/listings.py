"""What the ledger knows of each loaded table, and how much two of them have in common."""

import datetime
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from citesql.db import sqlfiles
from citesql.ingest import ledger
from citesql.ingest.ledger import Version
from citesql.places import short_path

WITHOUT_PAPERS = ("scholars", "authorships", "citations", "references")


@dataclass(eq=False)
class Listing:
    """A row of cs_base.sources."""

    version: Version
    is_new: bool
    source_id: int
    layout: str
    owner: str | None
    named_owner: str | None
    # Whether it shows that it is only a part of its report.
    is_batch: bool
    export_year: int | None
    exported_on: datetime.date | None
    first_year: int | None
    last_year: int | None

    @property
    def path(self) -> Path:
        return Path(self.version.path)

    @property
    def name(self) -> str:
        return short_path(self.path)

    @property
    def is_filed_by_name(self) -> bool:
        return "scholar_per_file" in self.version.options

    @property
    def is_owner_stated(self) -> bool:
        return "scholar" in self.version.options and not self.is_filed_by_name


def of_files(con: DuckDBPyConnection, versions: list[Version], new: set[Version]) -> list[Listing]:
    """DataFrames and fetched works are known by their keys alone, and are left out."""
    rows = {row[0]: row for row in sqlfiles.rows(con, "ledger.listings")}
    return [
        Listing(version, version in new, *rows[source_id])
        for version in versions
        if Path(version.path).is_absolute()
        for source_id in version.source_ids
    ]


class Share(NamedTuple):
    """How many items one table has, and how many of them another has too."""

    items: int = 0
    by_id: int = 0
    by_id_or_title: int = 0

    @property
    def is_most(self) -> bool:
        return 2 * self.by_id_or_title >= self.items > 0

    @property
    def is_all(self) -> bool:
        return self.by_id_or_title == self.items

    @property
    def is_unchanged(self) -> bool:
        return self.by_id == self.items


class Overlap(NamedTuple):
    first: Share
    second: Share

    @property
    def shared(self) -> int:
        return self.first.by_id_or_title

    @property
    def most_of_either(self) -> bool:
        return self.first.is_most or self.second.is_most

    @property
    def most_of_both(self) -> bool:
        return self.first.is_most and self.second.is_most


class Overlaps:
    def __init__(self, con: DuckDBPyConnection, pairs: list[tuple[Listing, Listing]]) -> None:
        self._shares: dict[tuple[int, int], Share] = {}
        if not pairs:
            return
        ids = {(a.source_id, b.source_id) for pair in pairs for a, b in (pair, pair[::-1])}
        ones, others = zip(*ids, strict=True)
        bare = {each.source_id for pair in pairs for each in pair if each.layout in WITHOUT_PAPERS}
        ledger.describe(con)
        for one, other, *counts in sqlfiles.rows(
            con,
            "ledger.overlaps",
            ones=list(ones),
            others=list(others),
            with_papers=list(set(ones) - bare),
            without_papers=list(bare),
        ):
            self._shares[one, other] = Share(*counts)

    def of(self, first: Listing, second: Listing) -> Overlap:
        ids = first.source_id, second.source_id
        return Overlap(self._shares.get(ids, Share()), self._shares.get(ids[::-1], Share()))
