"""Files from the citation databases that cannot be ranked from, and the export that can."""

import re

from citesql.errors import CitesqlError
from citesql.ingest.readers.columns import TOTAL_KEYS, key_of
from citesql.ingest.readers.grid import Grid
from citesql.ingest.readers.inputs import File
from citesql.ingest.readers.record_layouts import PUBLISH_OR_PERISH, SCOPUS, WEB_OF_SCIENCE
from citesql.ingest.readers.source import NotATable

OPENALEX = "Fetch the same works with `citesql fetch openalex --filter FILTER` or `--author ID`"
GOOGLE_SCHOLAR = "Look the profile up in Publish or Perish and save the Results as CSV"
ELSEWHERE = "Export the same papers from Scopus as CSV, or from Web of Science as plain text"
# Columns that only this kind of file has together, what it is, and the cure.
TABLES = (
    ("authors title publication pages publisher", "Google Scholar's own export", GOOGLE_SCHOLAR),
    (
        "query papers citations hindex",
        "a table of Publish or Perish metrics",
        PUBLISH_OR_PERISH.cure,
    ),
)
# How a text opens, what it is, and the cure.
TEXTS = (
    (r"(?m)^TY  - ", "a RIS file", ELSEWHERE),
    (r"\A\s*PMID- ", "a PubMed file", ELSEWHERE),
    (r"\A\s*%0 \w", "an EndNote file", ELSEWHERE),
    (r"\A\s*Scopus\s+EXPORT DATE", "Scopus's plain text", SCOPUS.cure),
    (r"\A\s*Record 1 of \d", "Web of Science's printable text", WEB_OF_SCIENCE.cure),
)


def refuse_grid(grid: Grid) -> None:
    for row in grid.head[:1]:
        keys = set(map(key_of, row.cells))
        # With ids or totals that the user has added, it is a plain table.
        if "paperid" in keys or ("title" in keys and not keys.isdisjoint(TOTAL_KEYS.split())):
            return
        for columns, kind, cure in TABLES:
            if keys.issuperset(columns.split()):
                raise _refusal(grid.name, kind, cure)


def refuse_text(file: File) -> None:
    opening = file.opening(1024)
    for sign, kind, cure in TEXTS:
        if re.search(sign, opening):
            raise CitesqlError(f"{file.name} is {kind}, which citesql cannot rank from. {cure}.")


def refuse_json(file: File, keys: set[str]) -> None:
    if {"meta", "group_by"} <= keys and "results" not in keys:
        raise _refusal(file.name, "a tally of OpenAlex works by group", OPENALEX)
    if "works_count" in keys and "id" in keys:
        if file.is_snapshot_part:
            file.is_optional = True
            raise NotATable("is a part of the OpenAlex snapshot that holds no works.")
        raise _refusal(
            file.name, "an OpenAlex record of an author, source or institution", OPENALEX
        )


def _refusal(name: str, kind: str, cure: str) -> CitesqlError:
    return CitesqlError(f"{name} is {kind}, which has no citation counts for each paper. {cure}.")
