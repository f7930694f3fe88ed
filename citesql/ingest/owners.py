"""Refusing to file two people's exports under one name."""

import re
from collections import defaultdict
from itertools import combinations
from pathlib import Path

from duckdb import DuckDBPyConnection

from citesql.db import sqlfiles
from citesql.db.lookup import words_of
from citesql.errors import CitesqlError
from citesql.ingest.listings import Listing, Overlaps
from citesql.ingest.moves import is_gone
from citesql.ingest.readers import values
from citesql.ingest.readers.options import SUFFIXES, VENDORS_NAME
from citesql.places import short_path

# Ids have a digit, except some of Google Scholar's, which are all 12 characters long.
LOOKS_LIKE_AN_ID = re.compile(r"\d|^\S{12}$")


def refuse_mixed_people(con: DuckDBPyConnection) -> None:
    """Refuse several people's exports under a scholar named after a file or folder, not by --scholar."""
    filed = defaultdict(list)
    for owner, provider, named, path in sqlfiles.rows(con, "ledger.filed_by_name"):
        filed[owner, provider].append((named, short_path(Path(path))))
    for (owner, _), files in filed.items():
        for (one, first), (other, second) in combinations(files, 2):
            if not _may_be_one_person(one, other):
                raise CitesqlError(
                    f"{first} is for {one} and {second} for {other}, but --scholar-per-file would "
                    f"call both {owner}. Rename them, or load them with --scholar if they are one person's."
                )


def refuse_namesakes(con: DuckDBPyConnection, listings: list[Listing]) -> None:
    """Files that have only a name in common may be two people's."""
    _refuse_unnamed_files(listings)
    by_name = defaultdict(list)
    for listing in filter(_is_known_by_name_alone, listings):
        by_name[listing.owner].append(listing)
    groups = [group for group in by_name.values() if any(each.is_new for each in group)]
    overlaps = Overlaps(con, [pair for group in groups for pair in combinations(group, 2)])
    for first, *apart in groups:
        linked = [first]
        for one in linked:  # It grows as it is walked, so a chain of files is followed.
            joining = [other for other in apart if _belong_together(one, other, overlaps)]
            linked += joining
            apart = [other for other in apart if other not in joining]
        if apart:
            cure = "rename them" if first.is_filed_by_name else "give --scholar-per-file"
            raise CitesqlError(
                f"{first.name} and {apart[0].name} would both count for {first.owner}, but their "
                f"papers do not show that they are one person's. If they are, give --add; if not, "
                f"load each with its own --scholar ID, or {cure}."
            )


def _refuse_unnamed_files(listings: list[Listing]) -> None:
    """A folder of files that are named after people is not itself named after a person."""
    by_folder = defaultdict(list)
    for listing in listings:
        if (
            listing.version.is_export
            and listing.is_filed_by_name
            and not is_gone(listing.version.path)
        ):
            by_folder[listing.path.parent].append(listing)
    for files in by_folder.values():
        unnamed = [each for each in files if _has_default_name(each)]
        named = [each for each in files if unnamed and each.owner != unnamed[0].owner]
        if named and any(each.is_new for each in files):
            raise CitesqlError(
                f"{unnamed[0].name} is not named after a person, as {named[0].name} is, so its papers "
                f"would count for a scholar called {unnamed[0].owner}. Rename it, or load it with "
                "--scholar ID."
            )


def _has_default_name(listing: Listing) -> bool:
    return bool(VENDORS_NAME.fullmatch(SUFFIXES.sub("", listing.path.name)))


def _is_known_by_name_alone(listing: Listing) -> bool:
    if not listing.owner or listing.is_owner_stated or values.person_id(listing.owner):
        return False
    is_profile_id = listing.layout == "Google Scholar" and listing.owner == listing.named_owner
    return not is_profile_id and (listing.is_filed_by_name or not re.search(r"\d", listing.owner))


def _belong_together(one: Listing, other: Listing, overlaps: Overlaps) -> bool:
    if one.path == other.path or one.version.adds or other.version.adds:
        return True
    if one.is_filed_by_name and other.is_filed_by_name and one.path.parent == other.path.parent:
        return True
    overlap = overlaps.of(one, other)
    if not (one.named_owner and other.named_owner):
        return overlap.most_of_either  # A few shared papers may only mean co-authors.
    return overlap.shared > 0 or (one.layout == other.layout and (one.is_batch or other.is_batch))


def _may_be_one_person(one: str, other: str) -> bool:
    """'Smith, J' may be 'John A. Smith'. Two ids must be equal, and an id may be any name's."""
    ids = [bool(LOOKS_LIKE_AN_ID.search(text)) for text in (one, other)]
    if any(ids):
        return not all(ids) or one == other
    shorter, longer = sorted((words_of(one), words_of(other)), key=len)
    shared = set(shorter) & set(longer)
    rest = [word for word in longer if word not in shared]
    return bool(shared) and all(
        any(word[0] == candidate[0] and min(len(word), len(candidate)) <= 2 for candidate in rest)
        for word in set(shorter) - shared
    )
