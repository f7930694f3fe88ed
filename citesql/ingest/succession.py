"""Deciding from what they hold which files are later versions of others."""

from collections import defaultdict
from collections.abc import Iterator
from itertools import product

from duckdb import DuckDBPyConnection

from citesql.db import sqlfiles
from citesql.errors import CitesqlError
from citesql.ingest.ledger import Version
from citesql.ingest.listings import Listing, Overlap, Overlaps
from citesql.ingest.moves import is_gone
from citesql.ingest.readers.folders import Folders
from citesql.ingest.readers.options import SUFFIXES


class Succession:
    def __init__(
        self,
        con: DuckDBPyConnection,
        listings: list[Listing],
        present: set[Version],
        folders: Folders,
        replace: bool | None,
    ) -> None:
        """`present` is what the files of this load hold now."""
        self._present, self._folders, self._replace = present, folders, replace
        self._paths = {version.path for version in present}
        self._gone = set(filter(is_gone, {listing.version.path for listing in listings}))
        self._pairs = list(self._candidates(listings))
        self._overlaps = Overlaps(con, self._pairs)
        ids = list({listing.source_id for pair in self._pairs for listing in pair})
        self._earliest = dict(sqlfiles.rows(con, "ledger.earliest_papers", ids=ids) if ids else ())
        self._columns = dict(sqlfiles.rows(con, "ledger.columns", ids=ids) if ids else ())

    def heirs(self) -> dict[Listing, Listing]:
        """Each table that is to go, with the one that takes its place."""
        heirs: dict[Listing, Listing] = {}
        doubts = []
        for old, new in self._pairs:
            judge = self._judge_exports if old.version.is_export else self._judge_tables
            try:
                if later := judge(old, new, self._overlaps.of(old, new)):
                    earlier = old if later is new else new
                    if _last_heir(later, heirs) is not earlier:
                        heirs.setdefault(earlier, later)
            except CitesqlError as question:
                doubts.append((old, new, question))
        self._add_other_batches(heirs)
        # A doubt is put to the user only if no other pair has settled either file.
        for old, new, doubt in doubts:
            if old not in heirs and new not in heirs:
                raise doubt
        return {listing: _last_heir(listing, heirs) for listing in heirs}

    def _candidates(self, listings: list[Listing]) -> Iterator[tuple[Listing, Listing]]:
        """Pairs of one layout, of which the second is new. Few files have any."""
        groups: dict[tuple[object, ...], list[Listing]] = defaultdict(list)
        for listing in listings:
            if listing.version.is_export:
                groups[listing.layout, "path", listing.path].append(listing)
                if listing.owner:
                    groups[listing.layout, "owner", listing.owner].append(listing)
            else:
                groups[listing.layout, listing.path.name, listing.owner].append(listing)
        gone = [listing for listing in listings if listing.version.path in self._gone]
        arrived = [listing for listing in listings if listing.is_new]
        pairs = dict.fromkeys(
            (old, new)
            for group in groups.values()
            for new in group
            if new.is_new
            for old in group
            if old.version not in self._present or old.version.is_export
        ) | dict.fromkeys(product(gone, arrived))
        for old, new in pairs:
            # Two new files are paired both ways round, and once is enough.
            is_repeat = old.is_new and old.version.path > new.version.path
            if old.layout == new.layout and not is_repeat and self._may_be_versions(old, new):
                yield old, new

    def _may_be_versions(self, old: Listing, new: Listing) -> bool:
        if old.version.sha256 == new.version.sha256 and not self._replace:
            return False
        if old.version is new.version or self._replace is False:
            return False
        was_answered = old.version.adds or new.version.adds
        if was_answered and not self._replace and not self._has_made_way(old, new):
            return False
        if old.owner == new.owner:
            return True
        is_another = old.named_owner and new.named_owner and old.named_owner != new.named_owner
        if is_another or (new.is_owner_stated and (old.is_owner_stated or not old.named_owner)):
            return False
        return self._has_made_way(old, new)

    def _has_made_way(self, old: Listing, new: Listing) -> bool:
        """Whether the old file was saved over, or is gone from where the new one is."""
        if old.version.path in self._paths:
            return old.version not in self._present
        return old.version.path in self._gone and (
            self._folders.covers(old.path)
            or old.path.parent == new.path.parent
            or old.path.name == new.path.name
        )

    def _judge_tables(self, old: Listing, new: Listing, overlap: Overlap) -> Listing | None:
        """A table that was renamed and edited at once, or edited in a copy of its folder."""
        has_name = old.path.name == new.path.name
        if self._replace and overlap.shared and (has_name or self._has_made_way(old, new)):
            return new
        columns = [set(self._columns.get(each.source_id, ())) for each in (old, new)]
        if not (overlap.most_of_either and (has_name or columns[0] <= columns[1])):
            return None
        if old.version.path not in self._gone:
            if overlap.most_of_both and not overlap.first.is_unchanged:
                raise _question(old, new, overlap)
            return None
        is_near = self._folders.covers(old.path) and old.owner == new.owner
        if is_near or overlap.most_of_both:
            return new
        if has_name and not overlap.first.is_unchanged:
            raise _question(old, new, overlap)
        return None

    def _judge_exports(self, old: Listing, new: Listing, overlap: Overlap) -> Listing | None:
        """The export that replaces the other, or None if both count."""
        is_saved_over = old.path == new.path
        has_one_owner = old.owner is not None and old.owner == new.owner
        if is_saved_over and old.layout == "OpenAlex snapshot":
            return new
        if self._replace and old.version not in self._present:
            is_missing = has_one_owner and old.version.path in self._gone
            return new if is_saved_over or is_missing or overlap.shared else None
        if not overlap.shared or self._have_other_years(old, new, overlap):
            return None
        if self._has_made_way(old, new):
            is_same_person = has_one_owner or (
                old.named_owner is not None and old.named_owner == new.named_owner
            )
            if overlap.most_of_both or (is_same_person and overlap.most_of_either):
                return new
            if not is_saved_over or old.is_batch or new.is_batch or overlap.first.is_unchanged:
                return None
            raise _question(old, new, overlap)
        if not has_one_owner or not overlap.most_of_either:
            return None
        later = self._later(old, new, overlap)
        of_earlier = overlap.first if later is new else overlap.second
        if later and of_earlier.is_most:
            return later
        is_copy = overlap.first.is_unchanged and overlap.second.is_unchanged
        if is_copy or ((old.is_batch or new.is_batch) and not overlap.most_of_both):
            return None
        raise _question(old, new, overlap)

    def _later(self, old: Listing, new: Listing, overlap: Overlap) -> Listing | None:
        """Which of two exports that both still exist is the later, or None if that cannot be told."""
        if self._replace and not old.is_new:
            return new
        if newer := _newer(old, new):
            return newer
        if not (overlap.first.is_all or overlap.second.is_all):
            return None  # Each has papers of its own, as two searches for one person would.
        (old_name, old_number), (new_name, new_number) = _download(old), _download(new)
        if old_name == new_name and old_number != new_number:
            # A browser numbers its downloads. But an earlier one that has just changed was edited.
            if new_number > old_number:
                return new
            return old if old.is_new else None
        return None if old.version in self._present else new

    def _have_other_years(self, one: Listing, other: Listing, overlap: Overlap) -> bool:
        """Scopus exports a span of years, so that a long career takes two exports of its papers."""
        for early, late, share in ((one, other, overlap.first), (other, one, overlap.second)):
            start = max(early.first_year or 0, self._earliest.get(early.source_id) or 0)
            is_earlier = (early.last_year or 0) < (late.last_year or 0)
            if is_earlier and start < (late.first_year or 0) and share.is_unchanged:
                return True
        return False

    def _add_other_batches(self, heirs: dict[Listing, Listing]) -> None:
        """When a report is exported anew, an old batch may share no paper with any new one."""
        renewed = {heir.owner for old, heir in heirs.items() if old.is_batch and heir.is_new}
        finished = {new.owner for _, new in self._pairs if not new.is_batch}
        for old, new in self._pairs:
            if old.owner and old.owner == new.owner and old.owner in renewed & finished:
                is_outdated = old.path == new.path or _newer(old, new) is new
                if is_outdated and new not in heirs:
                    heirs.setdefault(old, new)


def _last_heir(listing: Listing, heirs: dict[Listing, Listing]) -> Listing:
    while listing in heirs:
        listing = heirs[listing]
    return listing


def _newer(one: Listing, other: Listing) -> Listing | None:
    """The one that was exported on a later day, or else in a later year."""
    if one.exported_on and other.exported_on and one.exported_on != other.exported_on:
        return one if one.exported_on > other.exported_on else other
    for year, other_year in (
        (one.export_year, other.export_year),
        (one.last_year, other.last_year),
    ):
        if year and other_year:
            if year == other_year:
                return None
            return one if year > other_year else other
    return None


def _download(listing: Listing) -> tuple[str, int]:
    """Split off a browser's download number: 'doe (2).txt' gives its path up to 'doe', and 2."""
    suffix = SUFFIXES.search(listing.version.path)
    assert suffix is not None
    return listing.version.path[: suffix.start()], int(suffix["download"] or 0)


def _question(old: Listing, new: Listing, overlap: Overlap) -> CitesqlError:
    earlier = "the earlier download of that name" if old.path == new.path else old.name
    items = "papers" if old.version.is_export else "entries"
    cure = "Move the outdated one away" if old.is_new else "Give --replace if it takes its place"
    return CitesqlError(
        f"{new.name} has {overlap.shared:,} of the {overlap.first.items:,} {items} in {earlier}, "
        f"and {overlap.second.items:,} in all, so it may be another version of it or a further "
        f"part. {cure}, or give --add if both are to count."
    )
