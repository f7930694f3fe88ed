"""Deciding, input by input, whether it is new, unchanged or a replacement, and staging it."""

import dataclasses
import json
import shlex
from contextlib import nullcontext
from pathlib import Path
from typing import Self

from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.db import database
from citesql.errors import CitesqlError, counted
from citesql.ingest import (
    corrections,
    departures,
    ledger,
    listings,
    moves,
    own_output,
    owners,
    review_edits,
    review_file,
)
from citesql.ingest.departures import Outgoing
from citesql.ingest.ledger import Entry, Version
from citesql.ingest.readers import recognise
from citesql.ingest.readers.folders import Folders
from citesql.ingest.readers.inputs import File, Input
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.readers.source import NotATable, Source
from citesql.ingest.staging import Staging
from citesql.ingest.succession import Succession
from citesql.ingest.summary import Change
from citesql.places import short_path

# The statuses that leave the database as it was.
IDLE = ("unchanged", "passed over", "gone")


class Intake:
    def __init__(
        self, con: DuckDBPyConnection, replace: bool | None = None, folders: Folders | None = None
    ) -> None:
        self.con = con
        self.loaded = ledger.entries(con)
        self.changes: list[Change] = []
        self._replace, self._folders = replace, folders or Folders()
        self._staging = Staging(con)
        # What the inputs hold now, whether it was read or was in the ledger already.
        self._present: dict[Version, Change] = {}
        self._new: list[Version] = []
        self._items: dict[str, Input] = {}
        self._outgoing: dict[Version, Outgoing] = {}
        self._is_moved = False
        self._reviews: list[review_file.Review] = []
        self._replaced_by = {sha: each for each in self._versions() for sha in each.replaces}

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._staging.close()

    def take_all(self, items: list[Input], options: ReadOptions) -> None:
        moved = moves.follow(self.loaded, [item for item in items if isinstance(item, File)])
        self._staging.wait()
        ledger.update(self.con, moved)
        self._is_moved |= bool(moved)
        for item in items:
            for each in self._for_each_owner(item, options):
                self.take(item, each)
        self._settle()

    def take(self, item: Input, given: ReadOptions) -> None:
        with recognise.naming_damage(item):
            versions = self.loaded[item.key].versions if item.key in self.loaded else []
            copies = [version for version in versions if version.sha256 == item.sha256]
            options = _remembering(given, item, copies, versions)
            for copy in copies:
                if copy.options == options.stored() and copy.reading >= ledger.READING:
                    self._keep(item, copy, versions)
                    return
            if isinstance(item, File):
                item.stated_encoding = options.encoding
            if review := review_file.read(item):
                if versions:
                    self.drop(item.name, self.loaded[item.key])
                self._reviews.append(review)
                return
            if why := self._reason_to_pass_over(item, options, given, versions):
                self.changes.append(change := Change(item.name, "passed over", why))
                self._outgoing |= {version: Outgoing(change, None) for version in versions}
                return
            messages.progress(f"Reading {item.name}")
            try:
                sources = recognise.sources_in(item, options)
            except NotATable:
                if versions or not item.is_optional:
                    raise
                self.changes.append(Change(item.name, "passed over", "not a table citesql knows"))
                return
            outdated = [each for each in versions if _is_outdated(each, item, options, sources)]
            self._items[item.key] = item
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
        version = Version(path, sha256, options.stored(), sources[0].is_export)
        version.adds = self._replace is False
        for source in sources:
            self._staging.add(source, path, sha256, version.stored())
        change = Change(name, "loaded", ", ".join(map(_contents, sources)))
        self.changes.append(change)
        self._new.append(version)
        self._present[version] = change
        for earlier in outdated:
            self._succeed(earlier, version)

    def drop(self, name: str, entry: Entry) -> None:
        self.changes.append(change := Change(name, "unloaded", "taken out"))
        self._outgoing |= {version: Outgoing(change, None) for version in entry.versions}

    def finish(self) -> None:
        """Write what is staged, and remove what it replaces."""
        is_all_passed_over = all(change.status == "passed over" for change in self.changes)
        if is_all_passed_over and not (self._outgoing or self._reviews):
            raise CitesqlError(
                f"Nothing to load: {self.changes[0].file} is {self.changes[0].detail}."
            )
        self._flush()
        departures.remove(self.con, self._outgoing)
        heirs = {heir for _, heir in self._outgoing.values() if heir}
        ledger.update(self.con, [heir for heir in heirs if heir.adds or heir.replaces])
        corrections.follow_exports(
            self.con,
            {each.sha256: heir.sha256 for each, (_, heir) in self._outgoing.items() if heir},
        )
        owners.refuse_mixed_people(self.con)
        owners.refuse_namesakes(self.con, self._listings())
        self._tell_what_is_gone()
        is_changed = any(change.status not in IDLE for change in self.changes)
        self._apply_reviews(is_changed or self._is_moved or bool(self._outgoing))

    def _apply_reviews(self, is_changed: bool) -> None:
        """Newest first, so that it wins where two differ."""
        is_outdated = is_changed or database.is_stale(self.con)
        for review in sorted(self._reviews, key=lambda each: each.written_at, reverse=True):
            if not (rows := review_edits.rows_to_weigh(self.con, review)):
                self.changes.append(review_edits.change(review))
                continue
            with review_edits.fresh_models(self.con) if is_outdated else nullcontext():
                edits = review_edits.Edits(self.con, review, rows)
                is_saved = edits.corrections.save()
            self.changes.append(edits.change())
            is_outdated |= is_saved

    def _for_each_owner(self, item: Input, given: ReadOptions) -> list[ReadOptions]:
        """One export, such as a department's works, may have been loaded for several people."""
        versions = self.loaded[item.key].versions if item.key in self.loaded else []
        latest = [each for each in versions if each.sha256 == versions[-1].sha256]
        if len(latest) < 2 or given.scholar or given.scholar_per_file:
            return [given]
        return [dataclasses.replace(given, scholar=each.options.get("scholar")) for each in latest]

    def _keep(self, item: Input, copy: Version, versions: list[Version]) -> None:
        self.changes.append(change := Change(item.name, "unchanged", "loaded before"))
        self._present[copy] = change
        for version in versions:
            if version.sha256 != copy.sha256 and (self._replace or not version.is_export):
                self._succeed(version, copy)

    def _reason_to_pass_over(
        self, item: Input, options: ReadOptions, given: ReadOptions, versions: list[Version]
    ) -> str | None:
        if not isinstance(item, File):
            return None
        heir = self._replaced_by.get(item.sha256)
        is_heeded = not versions and self._replace is not False
        if heir and is_heeded and options.scholar in (None, heir.options.get("scholar")):
            return f"an export that {short_path(Path(heir.path))} has replaced"
        is_vouched_for = options.table and (item.is_named or not given.table)
        return None if is_vouched_for else own_output.kind_of(item)

    def _settle(self) -> None:
        """Find the replacements that only the files' contents show."""
        self._flush()
        succession = Succession(
            self.con, self._listings(), set(self._present), self._folders, self._replace
        )
        heirs = succession.heirs()
        replaced = {listing.source_id for listing in heirs}
        for listing, heir in heirs.items():
            earlier = listing.version
            if not replaced.issuperset(earlier.source_ids):
                # A file of several profiles keeps those that were not exported again.
                earlier.source_ids.remove(listing.source_id)
                earlier = Version(earlier.path, "", {}, earlier.is_export, [listing.source_id])
            self._succeed(earlier, heir.version)
        for listing, heir in heirs.items():
            if heir.is_new and not listing.is_new and heir.version not in self._outgoing:
                self._read_again_as(listing.version, heir.version)

    def _read_again_as(self, earlier: Version, heir: Version) -> None:
        """A file that turns out to be a version of another gets the options which that one had."""
        item = self._items[heir.path]
        inherited = {name: value for name, value in earlier.options.items() if name != "exported"}
        options = ReadOptions(**heir.options).or_else(inherited).for_file(item.key)
        if options.stored() == heir.options:
            return
        with recognise.naming_damage(item):
            sources = recognise.sources_in(item, options)
            ledger.remove(self.con, heir.source_ids)
            heir.options = options.stored()
            for source in sources:
                self._staging.add(source, heir.path, heir.sha256, heir.stored())
        self._present[heir].detail = ", ".join(map(_contents, sources))
        self._flush()

    def _succeed(self, earlier: Version, heir: Version) -> None:
        is_elsewhere = earlier.path != heir.path
        heir.adds |= earlier.adds and not self._replace
        heir.replaces = sorted({*heir.replaces, *earlier.replaces})
        if is_elsewhere and earlier.is_export and not moves.is_gone(earlier.path):
            heir.replaces.append(earlier.sha256)
        if is_elsewhere:
            change = self._present.get(earlier)
            if change is None:
                self.changes.append(change := Change(short_path(Path(earlier.path)), "", ""))
            change.detail = f"{short_path(Path(heir.path))} is a later version of it"
        else:
            change = self._present[heir]
        change.status = "replaced"
        self._outgoing[earlier] = Outgoing(change, heir)

    def _flush(self) -> None:
        """Write what is staged, and learn the ids that it was given."""
        self._staging.flush()
        ids = {
            _identity(each): each.source_ids
            for entry in ledger.entries(self.con).values()
            for each in entry.versions
        }
        old = {id_ for entry in self.loaded.values() for id_ in entry.source_ids}
        for version in self._new:
            version.source_ids = [id_ for id_ in ids[_identity(version)] if id_ not in old]

    def _tell_what_is_gone(self) -> None:
        present = {version.path: version for version in self._present}
        left = {Path(each.path).parent for each, (_, heir) in self._outgoing.items() if heir}
        for path, entry in self.loaded.items():
            was_looked_for = self._folders.covers(Path(path)) or Path(path).parent in left
            name = short_path(Path(path))
            staying = [version for version in entry.versions if version not in self._outgoing]
            if path in present:
                if earlier := [each for each in staying if each.sha256 != present[path].sha256]:
                    self._present[present[path]].detail += (
                        f"; it adds to {counted(len(earlier), 'earlier downloads')} of that name, "
                        "which --replace would take out"
                    )
            elif staying and was_looked_for and moves.is_gone(path):
                cure = f"`citesql unload {shlex.quote(name)}` takes it out"
                self.changes.append(Change(name, "gone", f"it still counts; {cure}"))

    def _versions(self) -> list[Version]:
        return [version for entry in self.loaded.values() for version in entry.versions]

    def _listings(self) -> list[listings.Listing]:
        staying = [each for each in self._versions() + self._new if each not in self._outgoing]
        return listings.of_files(self.con, staying, set(self._new))


def _identity(version: Version) -> tuple[str, str, str]:
    return version.path, version.sha256, json.dumps(version.options, sort_keys=True)


def _remembering(
    given: ReadOptions, item: Input, copies: list[Version], versions: list[Version]
) -> ReadOptions:
    """The options given, and those that the file had before."""
    same_owner = [copy for copy in copies if copy.options.get("scholar") == given.scholar]
    earlier = same_owner or copies or versions
    remembered = dict(earlier[-1].options) if earlier else {}
    if earlier and earlier[-1].is_export and not copies:
        # A new download under this name may be somebody else's, so find its owner afresh.
        remembered.pop("scholar", None)
    if not copies:
        remembered.pop("exported", None)  # Other totals were counted on another day.
    return given.or_else(remembered).for_file(item.key)


def _is_outdated(
    version: Version, item: Input, options: ReadOptions, sources: list[Source]
) -> bool:
    """Whether the new file always replaces this version. Exports loaded for other people stay."""
    if not (version.is_export and sources[0].is_export):
        return True
    stated = None if "scholar_per_file" in version.options else version.options.get("scholar")
    is_for_another = stated and stated != options.scholar and not options.scholar_per_file
    return version.sha256 == item.sha256 and not is_for_another


def _contents(source: Source) -> str:
    sheet = f" in sheet {source.sheet}" if source.sheet else ""
    owner = f" for {source.owner}" if source.owner else ""
    return f"{counted(source.row_count, 'rows')} of {source.layout}{sheet}{owner}"
