"""Refusing to file two people's exports under one name."""

import re
from collections import defaultdict
from itertools import combinations
from pathlib import Path

from duckdb import DuckDBPyConnection

from citesql import sqlfiles
from citesql.errors import CitesqlError
from citesql.lookup import words_of
from citesql.places import short_path


def refuse_mixed_people(con: DuckDBPyConnection) -> None:
    """A file's or folder's name is a weak sign of whose it is. An explicit --scholar is not checked."""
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


def _may_be_one_person(one: str, other: str) -> bool:
    """'Smith, J' may be 'John A. Smith'. Two ids must be equal, and an id may be any name's."""
    ids = [bool(re.search(r"\d|^\S{12}$", text)) for text in (one, other)]
    if any(ids):
        return not all(ids) or one == other
    shorter, longer = sorted((words_of(one), words_of(other)), key=len)
    shared = set(shorter) & set(longer)
    rest = [word for word in longer if word not in shared]
    return bool(shared) and all(
        any(word[0] == candidate[0] and min(len(word), len(candidate)) <= 2 for candidate in rest)
        for word in set(shorter) - shared
    )
