"""Finding where loaded files have moved to, before any is read."""

import os
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from citesql.ingest.ledger import Entry, Version
from citesql.ingest.readers.inputs import File


def is_gone(path: str) -> bool:
    # Unlike Path.exists, this does not raise for a folder that may no longer be read.
    return Path(path).is_absolute() and not os.path.exists(path)  # noqa: PTH110


def follow(loaded: dict[str, Entry], files: list[File]) -> list[Version]:
    """Put what has moved under its new path in `loaded`, and return it."""
    found = {file.key: file for file in files}
    places: dict[Version, str] = {}
    renamed: dict[Path, Path] = {}
    for version, file in _same_bytes(loaded, found):
        places[version] = file.key
        if is_gone(version.path) and version is loaded[version.path].versions[-1]:
            # Earlier versions loaded from this path move with it.
            places = dict.fromkeys(loaded[version.path].versions, file.key) | places
            renamed = dict(_renamed_folders(Path(version.path), file.path)) | renamed
    taken = {*loaded, *places.values()}
    for path, entry in loaded.items():
        if old := next((folder for folder in Path(path).parents if folder in renamed), None):
            new = str(renamed[old] / Path(path).relative_to(old))
            if new not in taken:
                places = dict.fromkeys(entry.versions, new) | places
    for version in [version for entry in loaded.values() for version in entry.versions]:
        if version in places:
            loaded[version.path].versions.remove(version)
            version.path = places[version]
            loaded.setdefault(version.path, Entry(version.path)).versions.append(version)
    for path in [path for path, entry in loaded.items() if not entry.versions]:
        del loaded[path]
    return list(places)


def _same_bytes(loaded: dict[str, Entry], found: dict[str, File]) -> Iterator[tuple[Version, File]]:
    """Each version that its own path no longer holds, with the file that does."""
    displaced = defaultdict(list)
    for path, entry in loaded.items():
        for version in entry.versions:
            if is_gone(path) or (path in found and _checksum(found[path]) != version.sha256):
                displaced[version.sha256].append(version)
    for file in found.values() if displaced else ():
        sha256 = _checksum(file)
        here = loaded[file.key].versions if file.key in loaded else []
        candidates = displaced[sha256]
        if candidates and all(version.sha256 != sha256 for version in here):
            path = max((each.path for each in candidates), key=lambda old: _likeness(old, file))
            yield from ((version, file) for version in candidates if version.path == path)
            displaced[sha256] = [version for version in candidates if version.path != path]


def _checksum(file: File) -> str:
    with suppress(OSError):  # Reading the file reports the error later.
        return file.sha256
    return ""


def _likeness(old: str, file: File) -> list[bool]:
    return [a == b for a, b in zip(Path(old).parts[::-1], file.path.parts[::-1], strict=False)]


def _renamed_folders(old: Path, new: Path) -> Iterator[tuple[Path, Path]]:
    for old_folder, new_folder in zip(old.parents, new.parents, strict=False):
        if not is_gone(str(old_folder)):
            return
        yield old_folder, new_folder
        if old_folder.name != new_folder.name:
            return
