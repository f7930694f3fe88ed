"""Semantic Scholar's API: authors with their papers, a page of papers, or a bare list of them."""

from itertools import chain
from typing import Any

from citesql.errors import CitesqlError
from citesql.ingest.readers import exports, json_records, record_lists, values
from citesql.ingest.readers.grid import of_records
from citesql.ingest.readers.inputs import File
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.readers.record_layouts import SEMANTIC_SCHOLAR
from citesql.ingest.readers.source import Source

Record = dict[str, Any]


def has_keys(file: File, keys: set[str]) -> bool:
    if "paperId" in keys:
        return "citationCount" in keys and bool(keys & {"externalIds", "corpusId", "authors"})
    if keys & {"authorId", "data"}:
        opening = file.opening(json_records.KEYS_WITHIN)
        is_nesting = bool(keys & {"papers", "data"}) and '"paperId"' in opening
        return is_nesting or "semanticscholar.org/author/" in opening
    return False


def read(file: File, options: ReadOptions) -> list[Source]:
    """A source for each author in the file."""
    records = [
        record
        for page in json_records.objects(file)
        for record in (_objects(page["data"]) if "data" in page else [page])
    ]
    authors = [record for record in records if "authorId" in record] or [{"papers": records}]
    exports.refuse_one_owner_for_many(file.name, len(authors), options)
    return [_author(file, author, options, len(authors) > 1) for author in authors]


def _author(file: File, author: Record, options: ReadOptions, is_one_of_many: bool) -> Source:
    grid = of_records(file.name, list(enumerate(map(_flat, _objects(author.get("papers"))), 1)))
    grid.row_word = "paper"
    if not grid.head[0].cells:
        raise CitesqlError(
            f"{file.name} is from Semantic Scholar, but lists no papers. {SEMANTIC_SCHOLAR.cure}."
        )
    (source,) = record_lists.read_as(SEMANTIC_SCHOLAR, grid, grid.head[0], options)
    source.named_owner = values.as_text(author.get("authorId")) or None
    source.sheet = source.named_owner if is_one_of_many else None
    source.owner = source.named_owner if is_one_of_many else options.scholar or source.named_owner
    source.stated_rows, source.stated_citations, source.stated_h_index = (
        values.stated(values.as_text(author.get(key)))
        for key in ("paperCount", "citationCount", "hIndex")
    )
    name = values.as_text(author.get("name"))
    source.rows = chain(exports.about_owner(source, name=name), source.rows)
    return source


def _flat(paper: Record) -> dict[str, str]:
    inner = _objects([paper.get("externalIds"), paper.get("journal")])
    fields = {key: value for part in (*inner, paper) for key, value in part.items()}
    fields["authors"] = [author.get("name") for author in _objects(paper.get("authors"))]
    used = SEMANTIC_SCHOLAR.keys
    return {key: values.as_text(value) for key, value in fields.items() if key.lower() in used}


def _objects(items: object) -> list[Record]:
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []
