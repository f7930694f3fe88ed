"""The database as a file: its locks, its format, and putting a new one in place whole."""

import atexit
import re
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import duckdb
from duckdb import DuckDBPyConnection

from citesql.errors import CitesqlError, first_line

# The oldest format: BI drivers embed DuckDB 1.x, which refuses 2.0's default.
STORAGE_VERSION = "v1.0.0"
SCHEMAS = ("v1", "cs_base", "cs_derived", "cs_results")
DAMAGE = re.compile(
    r"corrupt database|could not read (enough|all)|serialization error", re.IGNORECASE
)
# Signs of too little memory: a thread cannot get its stack, or a UDF raised MemoryError.
NO_MEMORY = re.compile(r"can't start new thread|Failed to launch worker thread|MemoryError")


class InUseError(CitesqlError):
    """Another program has the file open."""


def is_absent(path: Path) -> bool:
    """Whether the file is missing or empty. An empty one, such as a temporary file, may be replaced."""
    return not path.exists() or (path.is_file() and path.stat().st_size == 0)


def open_file(path: Path, *, read_only: bool, **config: str) -> DuckDBPyConnection:
    try:
        return duckdb.connect(path, read_only=read_only, config=dict(config))
    except duckdb.ConnectionException as error:
        if read_only:
            # This process has it open for writing, and DuckDB allows one mode at a time.
            return duckdb.connect(path)
        raise InUseError(
            f"This program has {path} open read-only. Close that connection and try again."
        ) from error
    except duckdb.Error as error:
        raise _refusal(path, error) from error


@contextmanager
def drafting(path: Path) -> Iterator[Path]:
    """A new, empty database beside `path`, removed afterwards unless `put_in_place` has moved it.

    Its name is fixed, so that the next command clears away the draft of one that was killed.
    """
    if not path.parent.is_dir():
        raise CitesqlError(f"There is no folder {path.parent} to put the database in.")
    if path.name.partition(".")[0].lower() in SCHEMAS:
        raise CitesqlError(
            f"DuckDB would confuse a database called {path.name} with the schema of that name. "
            "Choose another name."
        )
    draft = path.resolve().with_name(f"{path.name}.draft")
    if draft.exists():
        _refuse_if_in_use(draft)
        _remove(draft)
    try:
        open_file(draft, read_only=False, storage_compatibility_version=STORAGE_VERSION).close()
        yield draft
    except InUseError:
        raise  # Another command is writing this draft, so leave it.
    except BaseException:
        _remove(draft)
        raise
    _remove(draft)


def put_in_place(draft: Path, path: Path) -> None:
    """Call once the draft is checkpointed and closed. Whoever has the old file open keeps that."""
    # DuckDB would replay the log of an earlier file of this name into the new one.
    log_of(path.resolve()).unlink(missing_ok=True)
    draft.replace(path.resolve())


def temporary_copy(path: Path) -> Path:
    """A copy, with any log, that lasts until the program ends."""
    folder = tempfile.mkdtemp(prefix="citesql-")
    atexit.register(shutil.rmtree, folder, ignore_errors=True)
    copy = Path(shutil.copyfile(path, Path(folder, "copy.duckdb")))
    if log_of(path).exists():
        shutil.copyfile(log_of(path), log_of(copy))
    return copy


def log_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.wal")


@contextmanager
def explaining_failure(path: Path) -> Iterator[None]:
    """Explain the failures that any command can meet: a full disk, low memory, a damaged file."""
    try:
        yield
    except (MemoryError, RuntimeError, duckdb.Error) as error:
        if isinstance(error, MemoryError | duckdb.OutOfMemoryException) or NO_MEMORY.search(
            first_line(error)
        ):
            raise CitesqlError(
                f"Out of memory while working on {path}, which is intact. Free some, or raise any "
                "--memory-limit or `ulimit`, and try again."
            ) from error
        if not isinstance(error, duckdb.Error):
            raise
        if ": KeyboardInterrupt" in first_line(error):  # Ctrl-C while DuckDB was calling Python.
            raise KeyboardInterrupt from None
        is_of_file = isinstance(
            error, duckdb.IOException | duckdb.FatalException | duckdb.TransactionException
        )
        if is_of_file or DAMAGE.search(first_line(error)):
            raise _refusal(path, error) from error
        raise


def _refusal(path: Path, error: duckdb.Error) -> CitesqlError:
    cause = first_line(error)
    # Windows words the cause in the user's language, and DuckDB's own words follow on later lines.
    whole = " ".join(str(error).split())
    if "Conflicting lock" in whole or "already open in" in whole:
        holder = re.search(r"(?:held in|already open in) (.+?\(PID \d+\))", whole)
        return InUseError(
            f"{path} is in use by {holder[1] if holder else 'another program'}: let it finish or "
            "close it there, and give dashboards a copy made with `citesql export snapshot.duckdb`."
        )
    if "not a valid DuckDB" in cause:
        return CitesqlError(
            f"{path} is not a database, or is damaged. Name another file with --db."
        )
    if DAMAGE.search(cause):
        return CitesqlError(
            f"{path} is damaged. Restore a copy, or load your files into a new database ({cause})."
        )
    if re.search(r"No space left|File too large|quota", cause):
        return CitesqlError(
            f"The disk has no room for {path}, which is intact. Free some and try again."
        )
    return CitesqlError(f"Cannot use {path}: {cause}")


def _refuse_if_in_use(draft: Path) -> None:
    try:
        open_file(draft, read_only=False).close()
    except InUseError:
        raise
    except CitesqlError:
        pass  # Cut short before it was a database at all.


def _remove(draft: Path) -> None:
    draft.unlink(missing_ok=True)
    log_of(draft).unlink(missing_ok=True)
