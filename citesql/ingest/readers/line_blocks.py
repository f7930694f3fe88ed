"""A text file's lines as Arrow arrays, without a Python object for each."""

import codecs
import io
from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import ArrayLike

from citesql.ingest.readers.inputs import File

BLOCK_BYTES = 1 << 20


def read(file: File, limit: int) -> Iterator[tuple[int, pa.StringArray]]:
    """The number of each block's first line, and its lines. One over `limit` characters is refused."""
    line = 1
    for block in _utf8_blocks(file, limit):
        breaks = np.flatnonzero(np.frombuffer(block, np.uint8)[:-1] == ord("\n")) + 1
        texts = _texts(block, np.concatenate(([0], breaks, [len(block)])))
        if len(block) > limit and pc.utf8_length(texts[-1]).as_py() > limit:
            raise file.long_line(line + len(breaks), limit)
        yield line, texts
        line += len(texts)


def _utf8_blocks(file: File, limit: int) -> Iterator[bytes]:
    """Blocks that end at the end of a line, unless that line is too long."""
    with io.BufferedReader(file.open_arrow()) as stream:
        start = stream.read(BLOCK_BYTES)
        if b"\n" in start and b"\0" not in start:
            while block := start + stream.readline(4 * limit + 4):
                if file.stated_encoding not in (None, "utf-8") or not _is_utf8(block):
                    block = block.decode(file.encoding).encode()
                yield block.removeprefix(codecs.BOM_UTF8)
                start = stream.read(BLOCK_BYTES)
            return
    # The byte of a line feed does not mark the lines of UTF-16, or of an old Mac's text.
    with file.open_text(newline=None) as text:
        while lines := text.read(BLOCK_BYTES) + text.readline(limit + 1):
            yield lines.encode()


def _is_utf8(block: bytes) -> bool:
    """Arrow checks this several times as fast as decoding would."""
    try:
        _texts(block, [0, len(block)]).validate(full=True)
    except pa.ArrowInvalid:
        return False
    return True


def _texts(block: bytes, offsets: ArrayLike) -> pa.StringArray:
    bounds = np.asarray(offsets, np.int32)
    return pa.StringArray.from_buffers(len(bounds) - 1, pa.py_buffer(bounds), pa.py_buffer(block))
