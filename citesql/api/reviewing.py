"""Writing a review file, in which the user checks the papers of some records."""

import codecs
import os
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql.api import querying, targets
from citesql.api.connecting import open_current
from citesql.db import lookup, named_queries, row_files, sqlfiles
from citesql.db.database import Database
from citesql.errors import CitesqlError
from citesql.ingest import corrections, review_edits, review_file
from citesql.ingest.readers import recognise
from citesql.ingest.readers.inputs import File

if TYPE_CHECKING:
    import pandas as pd


def review(
    output: str | os.PathLike[str] | None = None,
    *,
    scholar: str | Sequence[str] | None = None,
    db: Database = None,
) -> "pd.DataFrame":
    """Every paper in these records, or in all, with the doubtful ones first.

    It is also written to `output`, an .xlsx or .csv file, if that is given. Edit `keep`, `year` and
    `reason`, and pass the file or the DataFrame to `load`.
    """
    target = None if output is None else Path(output).expanduser()
    if target and target.suffix.lower() not in (".xlsx", ".csv"):
        raise CitesqlError(f"Name the review {target.stem}.xlsx or {target.stem}.csv.")
    targets.check_target(target, db)
    named = [scholar] if isinstance(scholar, str) else scholar or ()
    with open_current(db) as con, querying.explaining("The review"):
        rows = _rows(con, [lookup.find_scholar(con, text) for text in named] or None)
        if target:
            _refuse_losing_edits(con, target)
            with targets.writing(target) as draft:
                _save(con, rows, target.suffix.lower(), draft)
        return con.from_arrow(rows).df()


def _rows(con: DuckDBPyConnection, scholars: list[str] | None) -> pa.Table:
    doubts = con.sql(named_queries.built_in()["doubts"].sql, params={"scholar": scholars})
    con.register("doubts", doubts.to_arrow_table())
    parameters = {"scholar": scholars, "now": corrections.now().isoformat(" ")}
    rows = con.sql(sqlfiles.statement("corrections.review"), params=parameters).to_arrow_table()
    if not len(rows):
        raise CitesqlError(
            "There are no papers to review. Load authorships, or an export with --scholar ID."
        )
    return rows


def _refuse_losing_edits(con: DuckDBPyConnection, target: Path) -> None:
    if not target.is_file():
        return
    file = File(target.resolve())
    with recognise.naming_damage(file):
        earlier = review_file.read(file)
    rows = review_edits.rows_to_weigh(con, earlier) if earlier else []
    if earlier and rows and review_edits.Edits(con, earlier, rows).has_news:
        raise CitesqlError(
            f"{target} has edits that are not loaded yet. Load it, delete it, or give another name."
        )


def _save(con: DuckDBPyConnection, rows: pa.Table, suffix: str, path: Path) -> None:
    if suffix == ".xlsx":
        from citesql.reports import review_workbook

        review_workbook.save(rows, path)
    else:
        row_files.save(con.from_arrow(rows), "csv", path)
        # Without this mark Excel garbles accents.
        path.write_bytes(codecs.BOM_UTF8 + path.read_bytes())
