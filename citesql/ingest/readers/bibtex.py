"""Lists of records in BibTeX, from Web of Science or Scopus."""

import re
from collections.abc import Iterator

from bibtexparser.entrypoint import parse_string
from bibtexparser.model import DuplicateBlockKeyBlock, Entry, ParsingFailedBlock

from citesql.errors import CitesqlError
from citesql.ingest.readers.columns import key_of
from citesql.ingest.readers.grid import Record
from citesql.ingest.readers.inputs import File
from citesql.ingest.readers.record_layouts import SCOPUS, WEB_OF_SCIENCE, Layout
from citesql.ingest.readers.source import NotATable

# Scopus's BibTeX fields, under the names of its CSV.
SCOPUS_NAMES = {
    "author": "authors",
    "journal": "sourcetitle",
    "type": "documenttype",
    "pages": "pagestart",
}


def read(file: File) -> tuple[Layout, list[Record]]:
    """The database that wrote the file, and the fields that are used of each entry."""
    records = list(_entries(file))
    if any(fields.keys() & {"uniqueid", "timescited"} for _, fields in records):
        layout = WEB_OF_SCIENCE
    elif any(fields.get("source") == "Scopus" for _, fields in records):
        layout, records = SCOPUS, [(line, _as_scopus_row(fields)) for line, fields in records]
    else:
        raise NotATable(
            "is a BibTeX file with no citation counts from Web of Science or Scopus. Export the "
            "papers from one of those, or save them from Publish or Perish as CSV."
        )
    used = layout.keys
    return layout, [
        (line, {key: fields[key] for key in sorted(used & fields.keys())})
        for line, fields in records
    ]


def _entries(file: File) -> Iterator[Record]:
    with file.open_text(newline=None) as text:
        library = parse_string(text.read())
    for block in library.blocks:
        line = (block.start_line or 0) + 1
        # Scopus gives the same key to an author's papers of one year.
        entry = block.ignore_error_block if isinstance(block, DuplicateBlockKeyBlock) else block
        if isinstance(entry, ParsingFailedBlock):
            raise CitesqlError(
                f"{file.name}, line {line}: this BibTeX entry cannot be read. Correct it, or "
                "export the records as plain text or CSV."
            )
        if isinstance(entry, Entry):
            fields = {key_of(field.key): _plain(str(field.value)) for field in entry.fields}
            if "author" in fields:
                fields["author"] = fields["author"].replace(" and ", "; ")
            yield line, fields


def _plain(value: str) -> str:
    """The databases use no LaTeX but braces and escaped signs."""
    return " ".join(re.sub(r"\\([&%_#$])|[{}]", r"\1", value).split())


def _as_scopus_row(fields: dict[str, str]) -> dict[str, str]:
    row = {SCOPUS_NAMES.get(key, key): value for key, value in fields.items()}
    signs = {
        "citedby": r"cited by:? (?:\(since \d+\))?(\d+)",
        "exportdate": r"export date: ([^;]+)",
    }
    for key, sign in signs.items():
        if found := re.search(sign, fields.get("note", ""), re.IGNORECASE):
            row[key] = found[1]
    return row
