"""Loading files into a database and taking them out, each in one transaction."""

import datetime
import os
from collections.abc import Iterable, Mapping, Sequence
from fnmatch import fnmatchcase
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql.api import rebuilding
from citesql.db import database, memory, settings
from citesql.db.database import Database, Transaction
from citesql.db.settings import LastYear
from citesql.errors import CitesqlError, did_you_mean
from citesql.ingest import ledger, mixing
from citesql.ingest.intake import Intake
from citesql.ingest.ledger import Entry
from citesql.ingest.readers import inputs
from citesql.ingest.readers.folders import Folders
from citesql.ingest.readers.inputs import Input
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.summary import Change, Summary, summarise
from citesql.places import short_path

if TYPE_CHECKING:
    import pandas as pd


def load(
    *sources: "str | os.PathLike[str] | pd.DataFrame | Mapping[str, pd.DataFrame] | Iterable[Any]",
    db: Database = None,
    last_year: LastYear = None,
    columns: str | Mapping[str, str] | Sequence[str] | None = None,
    table: str | None = None,
    encoding: str | None = None,
    scholar: str | None = None,
    scholar_per_file: bool = False,
    exported: str | datetime.date | None = None,
    mix_databases: bool | None = None,
    mix_dates: bool | None = None,
    counts: str | None = None,
    repeats: str | None = None,
    first_age: int | None = None,
    replace: bool | None = None,
    all_authors: bool | None = None,
    all_types: bool | None = None,
    absent: str | None = None,
    dry_run: bool = False,
    memory_limit: str | None = None,
) -> Summary:
    """Load files, folders, globs and DataFrames, and rank what the database then holds.

    DataFrames in a dict are known to the ledger by their keys, so that a later one under the same
    key replaces the earlier. `replace` says whether a file takes the place of a similar one that
    is loaded, or adds to it, where the files do not decide. `exported` is the day on which the
    totals were counted, for files that do not say.
    """
    options = ReadOptions.from_user(
        columns,
        table,
        encoding,
        scholar,
        scholar_per_file,
        exported,
        counts=counts,
        repeats=repeats,
        first_age=first_age,
    )
    folders = Folders()
    found, passed_over = inputs.expand(sources, database.locate(db), folders)
    with database.transaction(
        db, create=True, keep=not dry_run, memory_limit=memory_limit
    ) as transaction:
        refuse_demo(transaction)
        settings.allow_mixing(transaction.con, mix_databases, mix_dates)
        summary = load_inputs(
            transaction.con,
            found,
            options,
            last_year,
            all_authors,
            all_types,
            absent,
            replace=replace,
            folders=folders,
        )
    summary.changes += [Change(short_path(path), "passed over", why) for path, why in passed_over]
    summary.is_dry_run = dry_run
    return summary


def refuse_demo(transaction: Transaction) -> None:
    if any(path.startswith(inputs.SIMULATED) for path in ledger.entries(transaction.con)):
        raise CitesqlError(
            f"{transaction.path} holds the demo's simulated data, which must not mix with real "
            "data. Name another database with --db, or delete this one."
        )


def load_inputs(
    con: DuckDBPyConnection,
    found: list[Input],
    options: ReadOptions,
    last_year: LastYear,
    all_authors: bool | None = None,
    all_types: bool | None = None,
    absent: str | None = None,
    *,
    replace: bool | None = None,
    folders: Folders | None = None,
) -> Summary:
    with memory.making_room(con), Intake(con, replace, folders) as intake:
        intake.take_all(found, options)
    return rank(intake, last_year, all_authors, all_types, absent)


def rank(
    intake: Intake,
    last_year: LastYear = None,
    all_authors: bool | None = None,
    all_types: bool | None = None,
    absent: str | None = None,
) -> Summary:
    """Finish an intake: store the user's choices, check and merge, and summarise."""
    con = intake.con
    intake.finish()
    settings.choose(con, last_year, all_authors, all_types, absent)
    pa.default_memory_pool().release_unused()  # Or DuckDB's memory would come on top of the readers'.
    rebuilding.update(con)
    settings.check_data_reaches(con, last_year)
    if any(change.status in ("loaded", "replaced") for change in intake.changes):
        mixing.refuse_unfair(con)
    return summarise(con, intake.changes)


def unload(*paths: str | os.PathLike[str], db: Database = None, dry_run: bool = False) -> Summary:
    """Take loaded files out again, by path, folder, glob or name. They need not exist any more."""
    if not paths:
        raise CitesqlError("Name what to unload; `citesql status` lists the loaded files.")
    with database.transaction(db, keep=not dry_run) as transaction:
        intake = Intake(transaction.con)
        matches = [match for text in paths for match in _matching(str(text), intake.loaded)]
        for path in dict.fromkeys(matches):
            intake.drop(short_path(Path(path)), intake.loaded[path])
        summary = rank(intake)
    summary.is_dry_run = dry_run
    return summary


def _matching(text: str, loaded: dict[str, Entry]) -> list[str]:
    target = Path(text).expanduser().resolve()
    if str(target) in loaded:
        return [str(target)]
    matches = [
        path
        for path in loaded
        if path in (text, inputs.FRAME + text)
        or Path(path).is_relative_to(target)
        or Path(path).match(str(target))
        or (not Path(path).is_absolute() and fnmatchcase(path, text))
    ]
    if matches:
        return matches
    namesakes = [path for path in loaded if Path(path).name == text]
    if len(namesakes) > 1:
        raise CitesqlError(
            f"Several loaded files are called {text}: {', '.join(namesakes)}. Give a path."
        )
    if not namesakes:
        nearest = did_you_mean(Path(text).name, (Path(path).name for path in loaded))
        raise CitesqlError(f"{text} is not loaded; `citesql status` lists what is.{nearest}")
    return namesakes
