"""Finding the files in folders and globs. Links are followed, and no folder is skipped in silence."""

import glob
from collections.abc import Iterator
from pathlib import Path

from citesql.errors import CitesqlError
from citesql.places import short_path


class Folders:
    """Remembers where a load has looked, which tells what files are gone."""

    def __init__(self) -> None:
        self._walked: set[Path] = set()
        self._patterns: list[str] = []

    def covers(self, path: Path) -> bool:
        """Whether a file at this path would have been met."""
        return not self._walked.isdisjoint(path.parents) or any(map(path.match, self._patterns))

    def walk(self, folder: Path) -> Iterator[Path]:
        """Each folder once, however many links lead to it."""
        if folder.resolve() in self._walked:
            return
        self._walked.add(folder.resolve())
        entries = _entries(folder)
        subfolders = [entry for entry in entries if _is_folder(entry)]
        yield from sorted(set(entries) - set(subfolders))
        for subfolder in subfolders:
            yield from self.walk(subfolder)

    def glob(self, pattern: Path) -> Iterator[Path]:
        matches = list(
            self._matches(Path(pattern.anchor), pattern.relative_to(pattern.anchor).parts, set())
        )
        if not matches:
            raise CitesqlError(f"There is no file or folder {pattern}.")
        for match in sorted(matches):
            yield from self.walk(match) if _is_folder(match) else [match]

    def _matches(
        self, path: Path, parts: tuple[str, ...], seen: set[tuple[Path, int]]
    ) -> Iterator[Path]:
        """`glob` itself passes over folders that it cannot read, and goes round loops of links."""
        if not parts:
            yield path
        elif _is_folder(path) and (path.resolve(), len(parts)) not in seen:
            seen.add((path.resolve(), len(parts)))
            part, rest = parts[0], parts[1:]
            if not rest:
                self._patterns.append(str(Path(glob.escape(str(path.resolve())), part)))
            if part == "**":
                yield from self._matches(path, rest, seen)
                found, rest = _entries(path), parts
            elif glob.escape(part) == part:
                found = [path / part] if (path / part).exists() else []
            else:
                found = [entry for entry in _entries(path) if entry.match(part)]
            for entry in found:
                yield from self._matches(entry, rest, seen)


def _entries(folder: Path) -> list[Path]:
    try:
        entries = sorted(folder.iterdir())
    except OSError as error:
        raise _unreadable(folder, error) from error
    return [entry for entry in entries if not entry.name.startswith((".", "~$", "__MACOSX"))]


def _is_folder(path: Path) -> bool:
    try:
        path.stat()  # A link that leads nowhere may stand for a whole drive of data.
    except OSError as error:
        raise _unreadable(path, error) from error
    return path.is_dir()


def _unreadable(path: Path, error: OSError) -> CitesqlError:
    return CitesqlError(
        f"{short_path(path)} cannot be read ({error.strerror or error}), and ranking without it "
        "could be wrong. Make it readable, or move it out of the folder."
    )
