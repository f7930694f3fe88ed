"""A snapshot's list of the works that OpenAlex has deleted."""

from citesql.ingest.readers.grid import Grid
from citesql.ingest.readers.source import Source


def read(grid: Grid) -> Source | None:
    return None
