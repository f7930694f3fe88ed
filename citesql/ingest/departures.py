"""Taking replaced and unloaded files out, and saying what went with them."""

from collections import defaultdict
from typing import NamedTuple

from duckdb import DuckDBPyConnection

from citesql.db import sqlfiles
from citesql.errors import counted
from citesql.ingest import ledger
from citesql.ingest.ledger import Version
from citesql.ingest.summary import Change

PAPERS_NAMED = 50


class Outgoing(NamedTuple):
    # Its line in the load's summary.
    change: Change
    heir: Version | None


def remove(con: DuckDBPyConnection, outgoing: dict[Version, Outgoing]) -> None:
    """Remove all at once, so that rows that only moved between two files do not count as lost."""
    if not outgoing:
        return
    exports: dict[int, list[Version]] = defaultdict(list)
    tables = []
    for version, (change, heir) in outgoing.items():
        if heir and (heir.sha256, heir.path) == (version.sha256, version.path):
            if version.reading < ledger.READING:
                change.detail += "; read again by this release"
            elif version.options != heir.options:
                change.detail += "; read again with other options"
        if not (heir and version.is_export):
            tables.append(version)
        elif heir.sha256 != version.sha256:
            exports[id(change)].append(version)
    all_ids = _ids(list(outgoing))
    heirs = [
        {"report": key, "earlier": source_id, "heirs": heir.source_ids}
        for key, versions in exports.items()
        for version in versions
        if (heir := outgoing[version].heir)
        for source_id in version.source_ids
    ]
    left = defaultdict(list)
    if heirs:
        ledger.describe(con)
        for key, title, year in sqlfiles.rows(
            con, "ledger.papers_left", heirs=heirs, outgoing=all_ids
        ):
            left[key].append((title, year))
    for key, versions in exports.items():
        outgoing[versions[0]].change.detail += f"; {_naming(left[key])}"
    if tables:
        changes = [outgoing[version].change for version in tables]
        that = "that" if len(set(map(id, changes))) == 1 else "all these"
        changes[-1].detail += f"; {that} removed {ledger.losses(con, _ids(tables))}"
    ledger.remove(con, all_ids)


def _naming(papers: list[tuple[str, int | None]]) -> str:
    if not papers:
        return "no paper left"
    named = [f'"{title}" ({year or "no year"})' for title, year in papers[:PAPERS_NAMED]]
    rest = f" and {len(papers) - len(named):,} more" if len(papers) > len(named) else ""
    return f"{counted(len(papers), 'papers')} left: {', '.join(named)}{rest}"


def _ids(versions: list[Version]) -> list[int]:
    return [source_id for version in versions for source_id in version.source_ids]
