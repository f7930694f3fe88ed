"""From what a user names (files, folders, globs, DataFrames) to a list of inputs."""

import gzip
import hashlib
import io
import os
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from itertools import islice, takewhile
from pathlib import Path
from typing import IO, Any, cast

import duckdb
import pyarrow as pa

from citesql.errors import CitesqlError, first_line
from citesql.ingest.readers.folders import Folders
from citesql.ingest.readers.source import NotATable
from citesql.ingest.readers.values import as_text
from citesql.places import short_path

FRAME = "dataframe:"
TABLES = "a pandas or Polars frame, an Arrow table or a DuckDB relation"
SIMULATED = "simulated:"
TABLE_SUFFIXES = {
    ".csv",
    ".tsv",
    ".tab",
    ".parquet",
    ".pq",
    ".jsonl",
    ".ndjson",
    ".gz",
    ".xlsx",
    ".xlsm",
    ".xlsb",
    ".xls",
    ".ods",
}
# In a folder, these are loaded if they turn out to be tables, and may well be notes instead.
OPTIONAL_SUFFIXES = {".txt", ".json", ".bib", ".ciw", ""}
WORKBOOK_SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
PARQUET_SIGNATURE = b"PAR1"
ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


@dataclass
class File:
    path: Path
    is_optional: bool = False
    stated_encoding: str | None = None
    # Whether the user named it, and not its folder or a glob.
    is_named: bool = True

    @property
    def key(self) -> str:
        return str(self.path)

    @property
    def name(self) -> str:
        return short_path(self.path)

    @property
    def is_snapshot_part(self) -> bool:
        """Whether it lies where the OpenAlex snapshot keeps its records."""
        return self.path.parent.name.startswith("updated_date=")

    @cached_property
    def sha256(self) -> str:
        with self.path.open("rb") as stream:
            return hashlib.file_digest(stream, "sha256").hexdigest()

    @cached_property
    def is_gzip(self) -> bool:
        with self.path.open("rb") as stream:
            return stream.read(2) == b"\x1f\x8b"

    def open(self) -> IO[bytes]:
        return cast(IO[bytes], gzip.open(self.path)) if self.is_gzip else self.path.open("rb")

    @property
    def is_workbook(self) -> bool:
        return self._signature in WORKBOOK_SIGNATURES

    @property
    def is_parquet(self) -> bool:
        return self._signature == PARQUET_SIGNATURE

    @cached_property
    def _signature(self) -> bytes:
        with self.open() as stream:
            return stream.read(4)

    @cached_property
    def encoding(self) -> str:
        if self.stated_encoding:
            return self.stated_encoding
        telling = self._telling_bytes()
        if telling.isascii() and b"\0" not in telling:
            return "utf_8"
        import charset_normalizer

        match = charset_normalizer.from_bytes(telling, cp_isolation=ENCODINGS).best()
        if match is None:
            raise NotATable(
                "is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8, or give --encoding."
            )
        return match.encoding

    def _telling_bytes(self) -> bytes:
        """The first block, and some that are not plain ASCII, which says nothing of the encoding."""
        with self.open() as stream:
            blocks = iter(partial(stream.read, 1 << 16), b"")
            in_lines = takewhile(lambda block: b"\n" in block or b"\r" in block, blocks)
            accented = (block for block in in_lines if not block.isascii())
            telling = next(blocks, b"") + b"".join(islice(accented, 64))
            is_cut_short = bool(stream.read(1))
        # The cut may have gone through a character.
        return telling.rstrip(bytes(range(128, 256))) if is_cut_short else telling

    def open_text(self, newline: str | None = "") -> io.TextIOWrapper:
        encoding = "utf-8-sig" if self.encoding in ("utf_8", "utf-8") else self.encoding
        return io.TextIOWrapper(self.open(), encoding, newline=newline)

    def lines(self, limit: int) -> Iterator[str]:
        """The file's lines, refusing one that is too long before it fills the memory."""
        with self.open_text() as text:
            for number, line in enumerate(iter(partial(text.readline, limit + 1), ""), 1):
                if len(line) > limit:
                    raise self.long_line(number, limit)
                yield line

    def long_line(self, number: int, limit: int) -> CitesqlError:
        return CitesqlError(
            f"{self.name}, line {number} is over the limit of {limit:,} characters."
        )

    def opening(self, characters: int) -> str:
        """The start of the file, right only in its ASCII. Finding the encoding could read all of it."""
        with self.open() as stream:
            start = stream.read(characters)
        if b"\0" not in start:
            return start.decode("utf-8-sig", errors="replace")
        with self.open_text() as text:
            return text.read(characters)

    def open_arrow(self) -> pa.NativeFile:
        return pa.input_stream(self.path, "gzip" if self.is_gzip else None)


@dataclass
class Frame:
    """A table in memory."""

    key: str
    table: pa.Table
    is_optional = False

    @property
    def name(self) -> str:
        return self.key

    @cached_property
    def sha256(self) -> str:
        return hashlib.sha256(_serialised(self.table)).hexdigest()


Input = File | Frame


def expand(
    sources: Iterable[Any], database: Path, folders: Folders
) -> tuple[list[Input], list[tuple[Path, str]]]:
    """The inputs, each once, and the files in folders that are passed over, with the reason."""
    found: dict[str, Input] = {}
    passed_over = []
    for item in _flatten(sources, folders):
        if (item if isinstance(item, Path) else Path(item.key)) == database.resolve():
            continue
        if isinstance(item, Path):
            passed_over.append((item, "not a kind of file that holds tables"))
        elif item.key not in found or (isinstance(item, File) and item.is_named):
            found[item.key] = item
    if not found:
        raise CitesqlError(
            "Nothing to load: give files, or folders that hold CSV, Excel, Parquet or JSON files."
        )
    return list(found.values()), passed_over


def _flatten(sources: Iterable[Any], folders: Folders) -> Iterator[Input | Path]:
    for source in sources:
        if isinstance(source, str | os.PathLike):
            yield from _files(os.fspath(source), folders)
        elif isinstance(source, Mapping):
            for name, frame in source.items():
                if not (_is_table(frame) or isinstance(frame, Mapping)):
                    raise CitesqlError(
                        f"In a dict, {name!r} must be {TABLES}, not {type(frame).__name__}."
                    )
                yield Frame(f"{FRAME}{name}", _arrow(frame))
        elif _is_table(source):
            table = _arrow(source)
            yield Frame(FRAME + Frame("", table).sha256[:12], table)
        elif isinstance(source, Iterable) and not isinstance(source, bytes | io.IOBase):
            yield from _flatten(source, folders)
        else:
            raise CitesqlError(
                f"Cannot load {type(source).__name__}. Give a file's name, a folder, or {TABLES}."
            )


def _is_table(source: Any) -> bool:
    # The class is asked, since a DataFrame answers to the names of its columns.
    return any(hasattr(type(source), name) for name in ("__arrow_c_stream__", "collect_schema"))


def _files(text: str, folders: Folders) -> Iterator[File | Path]:
    path = Path(text).expanduser()
    if path.is_file():
        yield File(path.resolve())
    elif path.is_dir():
        yield from map(_found, folders.walk(path))
    elif path.exists():
        raise CitesqlError(f"{text} is a pipe or device. Save it to a file, and load that.")
    else:
        yield from map(_found, folders.glob(path))


def _found(path: Path) -> File | Path:
    """A file that was not named itself is an input only if its suffix suggests a table."""
    suffix = path.suffix.lower()
    if path.is_file() and suffix in TABLE_SUFFIXES | OPTIONAL_SUFFIXES:
        return File(path.resolve(), is_optional=suffix in OPTIONAL_SUFFIXES, is_named=False)
    return path.resolve()


def _arrow(frame: Any) -> pa.Table:
    if hasattr(type(frame), "set_index"):
        # pandas: ids are often the index, and a column of objects may mix numbers and text.
        frame = frame.reset_index(drop=not any(frame.index.names)).rename(columns=str)
        mixed = [name for name, dtype in frame.dtypes.items() if dtype == "object"]
        frame = frame.assign(
            **{name: frame[name].map(as_text, na_action="ignore") for name in mixed}
        )
    try:
        # A lazy frame of Polars has no rows until it is collected.
        return pa.table(frame.collect() if hasattr(type(frame), "collect") else frame)
    except (TypeError, ValueError, OSError, duckdb.Error) as error:
        raise CitesqlError(
            f"Cannot read the {type(frame).__name__} as a table: {first_line(error)}"
        ) from error


def _serialised(table: pa.Table) -> pa.Buffer:
    sink = pa.BufferOutputStream()
    with pa.ipc.new_stream(sink, table.schema.remove_metadata()) as writer:
        writer.write_table(table.replace_schema_metadata())
    return sink.getvalue()
