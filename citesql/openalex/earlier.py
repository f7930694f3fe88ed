"""What earlier fetches have left in the database."""

from dataclasses import dataclass
from typing import Self

from duckdb import DuckDBPyConnection

from citesql.db import sqlfiles
from citesql.openalex import peer_sample
from citesql.openalex.early_years import Yearly
from citesql.openalex.jobs import PEERS
from citesql.openalex.peer_sample import Sample


@dataclass
class Earlier:
    histories: dict[str, Yearly]
    # The paths of the sources whose early years were bought.
    with_early_years: set[str]
    peers: list[str]
    sample: Sample | None

    @classmethod
    def read(cls, con: DuckDBPyConnection) -> Self:
        stored = sqlfiles.rows(con, "openalex.early_years")
        sources = dict(sqlfiles.rows(con, "openalex.fetched"))
        peers = sorted(path.removeprefix(PEERS) for path in sources if path.startswith(PEERS))
        return cls(
            {id_: dict(zip(years, counts, strict=True)) for id_, years, counts in stored},
            {path for path, has_early_years in sources.items() if has_early_years},
            peers,
            peer_sample.stored(con) if peers else None,
        )
