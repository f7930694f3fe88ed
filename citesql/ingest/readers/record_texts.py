"""Lists of records that are not tables: Web of Science's tagged text, and BibTeX."""

import re
from collections.abc import Iterator

from citesql import limits
from citesql.errors import CitesqlError
from citesql.ingest.readers import record_lists
from citesql.ingest.readers.grid import Record, of_records
from citesql.ingest.readers.inputs import File
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.readers.record_layouts import WEB_OF_SCIENCE
from citesql.ingest.readers.source import Source

TAGGED = re.compile(r"\s*(FN (Clarivate|Thomson|ISI)|PT [A-Z]\s*[\r\n])")
BIBTEX = re.compile(r"(?:^|[\r\n])\s*@[A-Za-z]+\s*\{[^\r\n]*,\s*[\w-]+\s*=")
TAG = re.compile(r"([A-Z][A-Z0-9])(?: |$)")


def read(file: File, options: ReadOptions) -> list[Source] | None:
    opening = file.opening(4096)
    if TAGGED.match(opening):
        layout, records = WEB_OF_SCIENCE, list(_tagged(file))
    elif BIBTEX.search(opening):
        from citesql.ingest.readers import bibtex

        layout, records = bibtex.read(file)
    else:
        return None
    grid = of_records(file.name, records)
    return record_lists.read_as(layout, grid, grid.head[0], options)


def _tagged(file: File) -> Iterator[Record]:
    """A field runs from its tag over any indented lines, and ER ends a record."""
    used = WEB_OF_SCIENCE.keys
    fields: dict[str, list[str]] = {}
    start, tag = 0, ""
    for number, line in enumerate(file.lines(limits.LINE_CHARACTERS), 1):
        if match := TAG.match(line.rstrip()):
            tag = match[1].lower()
            if tag in fields:
                raise _unfinished(file, start)
        if match and tag == "er":
            yield start, {key: ("; " if key == "au" else " ").join(fields[key]) for key in fields}
            fields = {}
        elif tag in used and (text := line[2 if match else 0 :].strip()):
            start = start if fields else number
            fields.setdefault(tag, []).append(text)
    if fields:
        raise _unfinished(file, start)


def _unfinished(file: File, line: int) -> CitesqlError:
    return CitesqlError(
        f"{file.name}, line {line}: this record does not end in ER, so the file was cut short. "
        "Export it again."
    )
