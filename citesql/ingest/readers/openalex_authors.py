"""Who wrote the works in an OpenAlex file, and which of them are the named scholar's."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from citesql.ingest.readers import exports, values
from citesql.ingest.readers.source import Rows, Source, attribute, owned

# These stand for unknown and deleted authors.
PLACEHOLDERS = {"A9999999999", "A5317838346"}
# A list of works gives only so many of each one's authors.
LISTED_AUTHORS = 100
WAITING_AUTHORSHIPS = 1_000_000


class Authors:
    """A scholar who is named by an author id or ORCID has the works that list them. One named by
    any other id has all the works in the file."""

    def __init__(self, source: Source, scholar: str | None) -> None:
        self._source = source
        self._person = values.person_id(scholar or "")
        self._scholar = self._person or scholar
        self._people: list[pa.Table] = []
        self._listed: list[pa.Table] = []
        self._works: list[pa.Table] = []

    def add(self, works: pa.Table, authors: pa.Table) -> Iterator[Rows]:
        yield Rows(
            "authorships", {name: authors[name] for name in ("line", "paper_id", "scholar_id")}
        )
        self._people.append(authors.select(["scholar_id", "name", "orcid"]))
        if sum(map(len, self._people)) >= WAITING_AUTHORSHIPS:
            yield from self._describe()
        if self._scholar:
            person = self._person or ""
            self._listed.append(
                authors.filter((pc.field("scholar_id") == person) | (pc.field("orcid") == person))
            )
            self._works.append(works.select(["id", "lacks_authors"]))

    def finish(self) -> Iterator[Rows]:
        yield from self._describe()
        self._source.owner = self._scholar
        if not self._works:
            return
        listed, works = pa.concat_tables(self._listed), pa.concat_tables(self._works)
        is_listed = pc.is_in(works["id"], listed["paper_id"].combine_chunks())
        # If they are on every complete author list, assume that they are on the truncated ones too.
        is_their_download = (
            len(listed) and pc.all(pc.or_(is_listed, works["lacks_authors"])).as_py()
        )
        if is_their_download or not self._person:
            yield from owned(self._scholar, works["id"].combine_chunks())
        else:
            self._source.stated_rows = None
            yield from owned(self._scholar, listed["paper_id"].combine_chunks())
        yield from exports.about_owner(self._source, name=pc.max(listed["name"]).as_py())

    def _describe(self) -> Iterator[Rows]:
        """Each author once, however many of the waiting works they wrote."""
        if not self._people:
            return
        listed, self._people = pa.concat_tables(self._people), []
        people = listed.group_by("scholar_id").aggregate([("name", "max"), ("orcid", "max")])
        ids = people["scholar_id"].combine_chunks()
        details = {"name": people["name_max"], "orcid": people["orcid_max"], "openalex_id": ids}
        for name, cells in details.items():
            yield attribute("scholar", name, np.zeros(len(ids), np.int32), ids, cells)
