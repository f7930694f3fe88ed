"""The options that several commands share."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer


class Format(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"
    parquet = "parquet"
    xlsx = "xlsx"


Db = Annotated[
    Path | None,
    typer.Option(
        "--db", metavar="FILE", help="The database. Default: $CITESQL_DB, else citesql.duckdb."
    ),
]
OutputFormat = Annotated[
    Format | None,
    typer.Option(
        "--format", help="Default: by the suffix of --output, else table.", case_sensitive=False
    ),
]
Output = Annotated[
    Path | None, typer.Option("--output", "-o", metavar="FILE", help="Write the rows to this file.")
]
MemoryLimit = Annotated[
    str | None,
    typer.Option(metavar="SIZE", help="Such as 4GB. Default: $CITESQL_MEMORY_LIMIT, else none."),
]
