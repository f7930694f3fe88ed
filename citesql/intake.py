"""Deciding, input by input, whether it is new, unchanged or a replacement, and staging it."""

from collections import defaultdict
from pathlib import Path
from typing import Self

from duckdb import DuckDBPyConnection

from citesql import ledger, messages, owners, sqlfiles
from citesql.errors import CitesqlError, counted
from citesql.ledger import Entry, Version
from citesql.sources import recognise
from citesql.sources.inputs import Input
from citesql.sources.options import ReadOptions
from citesql.sources.source import NotATable, Source
from citesql.staging import Staging
from citesql.summary import Change


class Intake:
    def __init__(self, con: DuckDBPyConnection) -> None:
        self.con = con
        self.loaded = ledger.entries(con)
        self.changes: list[Change] = []
        self._staging = Staging(con)
        self._outgoing: list[tuple[Change, Version]] = []
        self._vanished: dict[str, list[tuple[Entry, Version]]] = defaultdict(list)
        for path, entry in self.loaded.items():
            if Path(path).is_absolute() and not Path(path).exists():
                for version in entry.versions:
                    self._vanished[version.sha256].append((entry, version))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._staging.close()

    def take(self, item: Input, options: ReadOptions) -> None:
        with recognise.naming_damage(item):
            versions = self._versions(item)
            options = options.for_file(item.key)
            if versions and not versions[-1].is_export:
                options = options.or_else(versions[-1].options)
            copies = [version for version in versions if version.sha256 == item.sha256]
            if any(options.stored() in ({}, copy.options) for copy in copies):
                self.changes.append(Change(item.name, "unchanged", "loaded before"))
                return
            messages.progress(f"Reading {item.name}")
            try:
                sources = recognise.sources_in(item, options)
            except NotATable as reason:
                if versions or not item.is_optional:
                    raise CitesqlError(f"{item.name} {reason}") from None
                self.changes.append(Change(item.name, "passed over", "not a table citesql knows"))
                return
            outdated = [version for version in versions if _is_outdated(version, item, sources)]
            self.add(item.name, item.key, item.sha256, options, sources, outdated)
            if others := [
                copy.options.get("scholar", "") for copy in copies if copy not in outdated
            ]:
                self.changes[-1].detail += (
                    f"; the same file still counts for {', '.join(others)} too, so unload it first "
                    "if that was a mistake"
                )

    def add(
        self,
        name: str,
        path: str,
        sha256: str,
        options: ReadOptions,
        sources: list[Source],
        outdated: list[Version],
    ) -> None:
        for source in sources:
            self._staging.add(source, path, sha256, options.stored())
        change = Change(
            name, "replaced" if outdated else "loaded", ", ".join(map(_contents, sources))
        )
        self.changes.append(change)
        self._outgoing += [(change, version) for version in outdated]

    def drop(self, name: str, entry: Entry) -> None:
        self.changes.append(change := Change(name, "unloaded", "taken out"))
        self._outgoing += [(change, version) for version in entry.versions]

    def finish(self) -> bool:
        """Write what is staged, and remove what it replaces. Returns whether anything changed."""
        if all(change.status == "passed over" for change in self.changes):
            raise CitesqlError(
                f"Nothing to load: {self.changes[0].file} is {self.changes[0].detail}."
            )
        self._staging.flush()
        if self._outgoing:
            # Together, so that what has only moved between two files does not count as lost.
            source_ids = [id_ for _, version in self._outgoing for id_ in version.source_ids]
            that = "that" if len({id(change) for change, _ in self._outgoing}) == 1 else "all these"
            last_change, _ = self._outgoing[-1]
            last_change.detail += f"; {that} removed {ledger.losses(self.con, source_ids)}"
            ledger.remove(self.con, source_ids)
        owners.refuse_mixed_people(self.con)
        return any(change.status not in ("unchanged", "passed over") for change in self.changes)

    def _versions(self, item: Input) -> list[Version]:
        """What was loaded from this path, or the same bytes at a path from which they have moved."""
        if item.key in self.loaded:
            return self.loaded[item.key].versions
        if not self._vanished[item.sha256]:
            return []
        entry, version = self._vanished[item.sha256].pop(0)
        entry.versions.remove(version)
        self._staging.wait()
        sqlfiles.run(self.con, "ledger.move", ids=version.source_ids, path=item.key)
        return [version]


def _is_outdated(version: Version, item: Input, sources: list[Source]) -> bool:
    """A table replaces its earlier version. An export does not, since every download has the same
    name, except that the same bytes may be told whose they are."""
    if not version.is_export:
        return not sources[0].is_export
    return version.sha256 == item.sha256 and "scholar" not in version.options


def _contents(source: Source) -> str:
    sheet = f" in sheet {source.sheet}" if source.sheet else ""
    owner = f" for {source.owner}" if source.owner else ""
    return f"{counted(source.row_count, 'rows')} of {source.layout}{sheet}{owner}"
