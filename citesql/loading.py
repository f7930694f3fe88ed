"""Loading files into a database and taking them out, each in one transaction."""

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyConnection

from citesql import database, derive, ledger, messages, settings, sqlfiles
from citesql.database import Database
from citesql.errors import CitesqlError, counted, did_you_mean
from citesql.ledger import Entry
from citesql.places import short_path
from citesql.settings import LastYear
from citesql.sources import inputs, recognise
from citesql.sources.inputs import Input
from citesql.sources.options import ReadOptions
from citesql.sources.source import NotATable
from citesql.staging import Staging
from citesql.summary import Change, Summary, summarise

if TYPE_CHECKING:
    import pandas as pd


def load(
    *sources: "str | os.PathLike[str] | pd.DataFrame | Mapping[str, pd.DataFrame] | Iterable[Any]",
    db: Database = None,
    last_year: LastYear = None,
    columns: str | Mapping[str, str] | Sequence[str] | None = None,
    table: str | None = None,
    encoding: str | None = None,
    all_authors: bool | None = None,
    dry_run: bool = False,
) -> Summary:
    """Load files, folders, globs and DataFrames, and rank what the database then holds.

    DataFrames in a dict are known to the ledger by their keys, so that a later one under the same
    key replaces the earlier.
    """
    options = ReadOptions.from_user(columns=columns, table=table, encoding=encoding)
    found, passed_over = inputs.expand(sources, database.locate(db))
    with database.transaction(db, create=True, keep=not dry_run) as transaction:
        con = transaction.con
        if any(path.startswith(inputs.SIMULATED) for path in ledger.entries(con)):
            raise CitesqlError(
                f"{transaction.path} holds the demo's simulated data, which must not mix with real "
                "data. Name another database with --db, or delete this one."
            )
        summary = load_inputs(con, found, options, last_year, all_authors)
    summary.changes += [Change(short_path(path), "passed over", why) for path, why in passed_over]
    summary.is_dry_run = dry_run
    return summary


def load_inputs(
    con: DuckDBPyConnection,
    found: list[Input],
    options: ReadOptions,
    last_year: LastYear,
    all_authors: bool | None = None,
) -> Summary:
    is_changed = settings.choose(con, last_year, all_authors)
    loaded = ledger.entries(con)
    staging = Staging(con)
    changes, replaced = [], []
    for item in found:
        with recognise.naming_damage(item):
            earlier = _earlier_version(con, item, loaded)
            change = _stage(staging, item, options, earlier)
        changes.append(change)
        if earlier and change.status == "replaced":
            replaced.append((change, earlier))
    if all(change.status == "passed over" for change in changes):
        raise CitesqlError(f"Nothing to load. {changes[0].file}: {changes[0].detail}")
    staging.flush()
    for change, earlier in replaced:
        change.detail += f"; that removed {ledger.losses(con, earlier)}"
    for _, earlier in replaced:
        ledger.remove(con, earlier)

    is_changed |= any(change.status in ("loaded", "replaced") for change in changes)
    derive.rebuild(con, None if is_changed else set())
    settings.check_data_reaches(con, last_year)
    return summarise(con, changes)


def unload(*paths: str | os.PathLike[str], db: Database = None, dry_run: bool = False) -> Summary:
    """Take loaded files out again, by path, folder, glob or name. They need not exist any more."""
    with database.transaction(db, keep=not dry_run) as transaction:
        con = transaction.con
        loaded = ledger.entries(con)
        changes = []
        matches = [match for text in paths for match in _matching(str(text), loaded)]
        for path in dict.fromkeys(matches):
            lost = ledger.losses(con, loaded[path])
            changes.append(Change(short_path(Path(path)), "unloaded", f"that removed {lost}"))
            ledger.remove(con, loaded[path])
        derive.rebuild(con)
        summary = summarise(con, changes)
    summary.is_dry_run = dry_run
    return summary


def _earlier_version(
    con: DuckDBPyConnection, item: Input, loaded: dict[str, Entry]
) -> Entry | None:
    """The entry for this path, or for the same bytes at a path from which they have moved."""
    if item.key in loaded:
        return loaded[item.key]
    for path, entry in loaded.items():
        if Path(path).is_absolute() and not Path(path).exists() and entry.sha256 == item.sha256:
            sqlfiles.run(con, "ledger.move", old=path, new=item.key)
            return loaded.pop(path)
    return None


def _stage(staging: Staging, item: Input, options: ReadOptions, earlier: Entry | None) -> Change:
    if earlier:
        options = options.or_else(earlier.options)
        if (earlier.sha256, earlier.options) == (item.sha256, options.stored()):
            return Change(item.name, "unchanged", "loaded before")
    messages.progress(f"Reading {item.name}")
    read = []
    try:
        for source in recognise.sources_in(item, options):
            staging.add(source, item.key, item.sha256, options.stored())
            sheet = f" in sheet {source.sheet}" if source.sheet else ""
            read.append(f"{counted(source.row_count, 'rows')} of {source.layout}{sheet}")
    except NotATable as reason:
        if item.is_optional and not earlier:
            return Change(item.name, "passed over", "not a table that citesql knows")
        raise CitesqlError(f"{item.name} {reason}") from None
    return Change(item.name, "replaced" if earlier else "loaded", ", ".join(read))


def _matching(text: str, loaded: dict[str, Entry]) -> list[str]:
    target = Path(text).expanduser().resolve()
    matches = [
        path
        for path in loaded
        if path in (text, inputs.FRAME + text)
        or Path(path).is_relative_to(target)
        or Path(path).match(str(target))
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
