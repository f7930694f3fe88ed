"""The citation databases' lists of records, which give each paper's total and no yearly counts.

They differ in little but the names of their columns, so each is one row of LAYOUTS. Names are
written without case or punctuation. Where a field has several, the first that is filled counts.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from citesql.ingest.readers.columns import key_of


@dataclass(frozen=True)
class Layout:
    name: str
    provider: str
    # A header is this layout's if it has all the names in one of these.
    marks: tuple[str, ...]
    fields: dict[str, str]
    # The export that has titles, years and totals.
    cure: str
    # The fields that can be a paper's id, best first.
    ids: tuple[str, ...] = ("doi", "id")
    author_separator: str = ";"
    is_blank_zero: bool = False
    # The most rows that the vendor puts in one file.
    batch_sizes: tuple[int, ...] = ()
    # Other databases whose counts this layout can carry, and how the field `origin` shows them.
    origins: dict[str, str] = field(default_factory=dict)

    @property
    def vendor(self) -> str:
        return self.provider if self.name.startswith(self.provider) else self.name

    @property
    def keys(self) -> set[str]:
        """The names of all the columns that are read."""
        return {key for spellings in self.fields.values() for key in spellings.split()}

    def fits(self, keys: set[str]) -> bool:
        return any(keys.issuperset(mark.split()) for mark in self.marks)

    def positions(self, header: Sequence[str]) -> dict[str, list[int]]:
        keys = list(map(key_of, header))
        found = {
            name: [keys.index(key) for key in spellings.split() if key in keys]
            for name, spellings in self.fields.items()
        }
        return {name: columns for name, columns in found.items() if columns}

    def provider_of(self, origin: str) -> str:
        shown = (name for name, sign in self.origins.items() if re.search(sign, origin.lower()))
        return next(shown, self.provider)


WEB_OF_SCIENCE = Layout(
    "Web of Science records",
    "Web of Science",
    (
        "au ti py",
        "pt ti ut",
        "articletitle utuniquewosid",
        "articletitle timescitedwoscore",
        "title uniqueid timescited",
    ),
    {
        "id": "ut utuniquewosid uniqueid",
        "title": "ti articletitle title",
        "year": "py publicationyear year ea earlyaccessdate",
        "total": "tc timescitedwoscore timescited",
        "authors": "au authors author",
        "venue": "so sourcetitle journal booktitle",
        "type": "dt documenttype type",
        "doi": "di doi",
        "volume": "vl volume",
        "page": "bp startpage pages ar articlenumber",
        "exported": "da dateofexport",
        # bibliometrix saves every database's records under these tags.
        "origin": "db",
    },
    "In Web of Science choose Export, then Plain text file, with Full Record as the content",
    batch_sizes=(500, 1000),
    origins={
        "Scopus": "scopus",
        "OpenAlex": "openalex",
        "Dimensions": "dimensions",
        "Lens": "lens",
    },
)
SCOPUS = Layout(
    "Scopus documents",
    "Scopus",
    ("eid citedby", "eid sourcetitle authors", "authors sourcetitle citedby", "eid citadopor"),
    {
        "id": "eid",
        "title": "title documenttitle título",
        "year": "year año",
        "total": "citedby citadopor",
        "authors": "authors autores",
        "venue": "sourcetitle títulodelafuente",
        "type": "documenttype tipodedocumento",
        "doi": "doi",
        "volume": "volume volumen",
        "page": "pagestart artno",
        "exported": "exportdate",
    },
    "In Scopus choose Export, then CSV, with all of Citation information ticked",
    # Older exports have 'Die J.V., Jones R.W.' or 'Die, J.V., Jones, R.W.'.
    author_separator=r",(?! ?(?:(?:-?\w\.[ -]?)+|Jr\.)(?:,|$))",
    is_blank_zero=True,
    batch_sizes=(2000, 20_000),
)
PUBLISH_OR_PERISH = Layout(
    "Publish or Perish",
    "Google Scholar",
    ("cites gsrank", "cites querydate", "cites citesperyear citesperauthor"),
    {
        "title": "title",
        "year": "year",
        "total": "cites",
        "authors": "authors",
        "venue": "source",
        "type": "type",
        "doi": "doi",
        "volume": "volume",
        "page": "startpage",
        "exported": "querydate",
        "origin": "citationurl citesurl articleurl",
    },
    "In Publish or Perish search a source that counts citations, and save the Results as CSV",
    author_separator=",",
    batch_sizes=(1000,),
    origins={
        "Scopus": r"scopus\.com|api\.elsevier\.com",
        "Web of Science": r"webof(science|knowledge)\.com",
        "OpenAlex": r"openalex\.org",
        "Semantic Scholar": r"(www|api)\.semanticscholar\.org",
        "Crossref": r"crossref\.org",
        "Microsoft Academic": r"academic\.microsoft\.com",
        "Lens": r"lens\.org",
    },
)
LENS = Layout(
    "Lens",
    "Lens",
    ("lensid publicationyear", "lensid citingworkscount"),
    {
        "id": "lensid",
        "title": "title",
        "year": "publicationyear datepublished",
        "total": "citingworkscount",
        "authors": "authors",
        "venue": "sourcetitle",
        "type": "publicationtype",
        "doi": "doi",
        "volume": "volume",
        "page": "startpage",
    },
    "In Lens export Scholarly Works as CSV, with Citing Works Count among the fields",
    batch_sizes=(1000, 50_000),
)
DIMENSIONS = Layout(
    "Dimensions",
    "Dimensions",
    ("publicationid pubyear timescited", "publicationid dimensionsurl"),
    {
        "id": "publicationid",
        "title": "title",
        "year": "pubyear",
        "total": "timescited",
        "authors": "authors",
        "venue": "sourcetitle sourcetitleanthologytitle anthologytitle",
        "type": "documenttype publicationtype",
        "doi": "doi",
        "volume": "volume",
        "page": "pagination",
    },
    "In Dimensions choose Export results, then Export full record",
    ids=("id",),
    batch_sizes=(500, 2500),
)
OPENALEX = Layout(
    "OpenAlex website",
    "OpenAlex",
    ("id authorshipsauthorid", "id authorshipsauthordisplayname", "id authorids authornames"),
    {
        "id": "id",
        "title": "title displayname",
        "year": "publicationyear publicationdate",
        "total": "citedbycount",
        "authors": "authorshipsauthordisplayname authornames",
        "author_ids": "authorshipsauthorid authorids",
        "orcids": "authorshipsauthororcid authororcids",
        "venue": "primarylocationsourcedisplayname primarylocationdisplayname hostvenuedisplayname",
        "field": "primarytopicfielddisplayname",
        "type": "type",
        "doi": "doi",
        "is_retracted": "isretracted",
    },
    "Export the works with their citation counts, or fetch them with `citesql fetch openalex`",
    ids=("id",),
    author_separator=r"\|",
)
R_SCHOLAR = Layout(
    "R scholar",
    "Google Scholar",
    ("pubid title cites cid", "pubid title cites journal number"),
    {
        "pubid": "pubid",
        "profile": "scholarid authorid gsid id",
        "title": "title",
        "year": "year",
        "total": "cites",
        "authors": "author",
        "venue": "journal",
    },
    "Save all the columns that get_publications() returns",
    author_separator=",",
)
# Its JSON is flattened to these names, so no header marks it.
SEMANTIC_SCHOLAR = Layout(
    "Semantic Scholar",
    "Semantic Scholar",
    (),
    {
        "id": "paperid",
        "title": "title",
        "year": "year publicationdate",
        "total": "citationcount",
        "authors": "authors",
        "venue": "venue name",
        "type": "publicationtypes",
        "doi": "doi",
        "volume": "volume",
        "page": "pages",
    },
    "Ask Semantic Scholar for the author with fields=name,papers.title,papers.year,"
    "papers.citationCount,papers.externalIds,papers.venue,papers.authors",
    ids=("id",),
)
LAYOUTS = (WEB_OF_SCIENCE, SCOPUS, PUBLISH_OR_PERISH, LENS, DIMENSIONS, OPENALEX, R_SCHOLAR)
