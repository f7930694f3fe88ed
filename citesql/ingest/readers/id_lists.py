"""Cells that hold several ids: all of a paper's authors, or all of the names that a paper has."""

import re

import pyarrow as pa
import pyarrow.compute as pc

from citesql.ingest.readers.values import MARKED_THOUSANDS

# The semicolon that ends an HTML entity, as in &amp;, does not separate authors.
ONE_AUTHOR = re.compile(r"(?:&#?\w+;|[^;|])+")
# No name has a digit in every part. sql/checks asks about the commas that this leaves.
CODE = re.compile(r"\s*(?=\S*\d)\S+\s*")


def authorships(papers: pa.Array, cells: pa.Array) -> dict[str, pa.Array]:
    """A row for each author."""
    if not _holds(cells, b";", b"|", b","):
        return {"paper_id": papers, "scholar_id": cells}
    coded = cells.dictionary_encode()
    split = pa.array(map(_authors, coded.dictionary.to_pylist()), pa.list_(pa.string()))
    lists = split.take(coded.indices)
    return {"paper_id": papers.take(lists.value_parent_indices()), "scholar_id": lists.flatten()}


def _authors(cell: str) -> list[str]:
    parts: list[str] = []
    for author in ONE_AUTHOR.findall(cell):
        codes = author.strip(", ").split(",")
        is_list = all(map(CODE.fullmatch, codes)) and not MARKED_THOUSANDS.fullmatch(author)
        parts += codes if is_list else [author]
    return list(filter(None, map(str.strip, parts)))


def has_omids(cells: pa.Array) -> bool:
    """OpenCitations lists all of a paper's ids in one cell: 'omid:br/06 doi:10.1/x pmid:9'."""
    return _holds(cells, b"omid:")


def of_scheme(cells: pa.Array, scheme: str) -> pa.Array:
    """NULL where a cell has no such id. An OMID keeps its prefix, as in lists that give it alone."""
    pattern = "(?P<id>omid:\\S+)" if scheme == "omid" else rf"{scheme}:(?P<id>\S+)"
    return pc.struct_field(pc.extract_regex(cells, rf"(?:^| ){pattern}"), "id")


def _holds(cells: pa.Array, *marks: bytes) -> bool:
    text = bytes(cells.buffers()[2] or b"")
    # Looking for one byte is many times as fast, and usually settles it.
    return any(mark[-1] in text and mark in text for mark in marks)
