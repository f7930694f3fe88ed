"""What the readers make of a file, without a database."""

from collections import defaultdict

import pyarrow as pa
from helpers import write_tables

from citesql.ingest.readers import recognise
from citesql.ingest.readers.inputs import File
from citesql.ingest.readers.options import ReadOptions


def read(content, **options):
    """The file's one source, and its rows of each kind."""
    file = File(write_tables(".", {"in.csv": content}) / "in.csv")
    (source,) = recognise.sources_in(file, ReadOptions(**options))
    found = defaultdict(list)
    for kind, columns in source.rows:
        found[kind] += pa.table(columns).to_pylist()
    return source, dict(found)
