"""What sets the big lists of references apart from a plain table of them."""

import pyarrow as pa
import pyarrow.compute as pc

from citesql.sources.columns import Columns, tidy

PROVIDERS = {
    "OpenCitations": {"citing", "cited", "creation"},
    "iCite": {"citing", "referenced"},
    "APS": {"citing_doi", "cited_doi"},
    "SciSciNet": {"citing_paperid", "cited_paperid"},
}


def provider(columns: Columns) -> str | None:
    names = set(map(tidy, columns.header))
    return next((name for name, header in PROVIDERS.items() if header <= names), None)


def one_id_each(ids: pa.Array) -> pa.Array:
    """OpenCitations lists all of a paper's ids in one cell: 'omid:br/06 doi:10.1/x pmid:9'."""
    if not pc.any(pc.match_substring(ids, "omid:")).as_py():
        return ids
    for scheme in ("doi", "pmid"):
        ids = pc.replace_substring_regex(ids, rf"^(?:\w+:\S+ )*{scheme}:(\S+)(?: .*)?$", r"\1")
    return ids
