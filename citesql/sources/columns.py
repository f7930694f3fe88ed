"""Knowing a plain table by the names of its columns."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from citesql import limits
from citesql.sources.options import ReadOptions

# Our name for each column, then its other spellings, best first. Case and punctuation are ignored.
SPELLINGS = {
    "paper_id": "pubid publicationid workid articleid documentid docid paperkey paper pmid eid",
    "scholar_id": "autid authorid researcherid personid facultyid scholar researcher author",
    "citing_id": "citing citingpaperid citingpaper citingdoi citingpmid citingwork citingworkid citer",
    "cited_id": "cited citedpaperid citedpaper citeddoi citedpmid citedwork citedworkid "
    "referenced referencedid referenceid",
    "year": "yr citationyear citingyear yearcited creation date",
    "published": "publicationyear pubyear yearpublished publishedyear yearofpublication "
    "publicationdate pubdate start",
    "age": "",
    "citations": "citationcount cites count citedbycount timescited numcitations ncitations citation",
    "title": "papertitle documenttitle articletitle",
    "venue": "journal sourcetitle journaltitle conference",
    "field": "discipline",
    "type": "documenttype doctype publicationtype",
    "doi": "",
    "author_count": "nauthors numauthors numberofauthors",
    "name": "fullname scholarname authorname displayname",
    "orcid": "orcidid",
    "openalex_id": "openalex openalexauthorid",
    "career_start": "starttenured careerstartyear",
    "tenured": "istenured tenure hastenure",
    "biology": "isbio isbiology",
    "interests": "researchinterests",
    "id": "",
}
KNOWN_KEYS = {
    key for name, others in SPELLINGS.items() for key in (name.replace("_", ""), *others.split())
}
# What a table of papers calls each one's citations so far, best first.
TOTAL_KEYS = (
    "totalcitations totalcites citationstotal timescited citedbycount citedby citationcount "
    "numcitations ncitations citations cites total grandtotal"
)
PAPER_COLUMNS = ("title", "venue", "field", "type", "doi", "author_count")
SCHOLAR_COLUMNS = (
    "name",
    "orcid",
    "openalex_id",
    "career_start",
    "tenured",
    "biology",
    "interests",
    "field",
)
YEAR_COLUMN = re.compile(
    r"(?:x|y|c|year|cit|cites|citations)?(?:[ _.]?in)?[ _.]?(\d{4})(?:\.0)?(?:[ _]citations)?"
)
LUMP_COLUMN = re.compile(r"(?:<|before[ _]?|pre[ _-]?)(\d{4})")


@dataclass
class Columns:
    """What a header means: the table it heads, and the position of each column that is used."""

    header: Sequence[str]
    table: str | None = None
    known: dict[str, int] = field(default_factory=dict)
    by_year: dict[int, int] = field(default_factory=dict)
    lump: int | None = None
    total: int | None = None

    @property
    def recognised(self) -> int:
        return len(set(self.known.values())) + len(self.by_year)

    def has(self, *names: str) -> bool:
        return all(name in self.known for name in names)

    def others(self, used: Sequence[str]) -> dict[int, str]:
        """The position and tidied name of each named column that is not among `used`."""
        taken = {self.known.get(name) for name in used} | {*self.by_year.values(), self.lump}
        names = {index: tidy(cell) for index, cell in enumerate(self.header) if index not in taken}
        return {
            index: name
            for index, name in names.items()
            if name and not re.fullmatch(r"unnamed_\d+", name)
        }


@lru_cache(maxsize=4096)
def tidy(name: str) -> str:
    """A column's name as SQL likes it: 'Start Decade' is start_decade."""
    return re.sub(r"\W+", "_", unicodedata.normalize("NFKC", name).lower()).strip("_")


def interpret(header: Sequence[str], options: ReadOptions) -> Columns:
    columns = Columns(_renamed(header, options.renames))
    keys = [_key(cell) for cell in columns.header]
    for name, spellings in SPELLINGS.items():
        if found := next((key for key in (_key(name), *spellings.split()) if key in keys), None):
            columns.known[name] = keys.index(found)
    for key in reversed(TOTAL_KEYS.split()):
        if key in keys:
            columns.total = keys.index(key)
    _find_year_columns(columns)
    _settle_ids(columns, options.table)
    columns.table = _table(columns, options.table)
    return columns


def count_known(cells: Sequence[str], options: ReadOptions) -> int:
    """How many cells are names of columns. Quick enough to ask of any row."""
    words = (cell for cell in set(cells) if len(cell) < 60 and not cell.isdigit())
    keys = set(map(_key, words))
    return len(keys & KNOWN_KEYS) + len(keys & set(map(_key, options.renames.values())))


@lru_cache(maxsize=4096)
def _key(name: str) -> str:
    return tidy(name).replace("_", "")


def _renamed(header: Sequence[str], renames: dict[str, str]) -> list[str]:
    """Apply pairs given in either direction. A column that had the new name gives it up."""
    keys = [_key(cell) for cell in header]
    new_names = {}
    for ours, theirs in renames.items():
        if ours not in SPELLINGS and (theirs in SPELLINGS or _key(theirs) not in keys):
            ours, theirs = theirs, ours
        if _key(theirs) in keys:
            new_names[keys.index(_key(theirs))] = ours
    claimed = set(map(_key, new_names.values()))
    return [
        new_names.get(index, f"other_{cell}" if keys[index] in claimed else cell)
        for index, cell in enumerate(header)
    ]


def _find_year_columns(columns: Columns) -> None:
    cells = [unicodedata.normalize("NFKC", cell).strip().lower() for cell in columns.header]
    for index, cell in enumerate(cells):
        if (match := YEAR_COLUMN.fullmatch(cell)) and limits.FIRST_YEAR <= int(
            match[1]
        ) <= limits.LAST_YEAR:
            columns.by_year[int(match[1])] = index
    for index, cell in enumerate(cells):
        if (match := LUMP_COLUMN.fullmatch(cell)) and int(match[1]) == min(
            columns.by_year, default=0
        ):
            columns.lump = index


def _settle_ids(columns: Columns, table: str | None) -> None:
    """Without a column called paper_id or scholar_id, a bare id, a DOI or an ORCID may serve."""
    known = columns.known
    is_dated = bool(columns.by_year or known.keys() & {"year", "published"})
    about_people = table == "scholars" or bool(
        known.keys() & {"tenured", "career_start", "interests"}
    )
    about_people |= (
        not is_dated and "paper_id" not in known and bool(known.keys() & {"name", "orcid"})
    )
    about_people |= "paper_id" not in known and columns.has("name", "orcid")
    stand_ins: dict[str, tuple[str, ...]]
    if about_people:
        stand_ins = {"scholar_id": ("id", "orcid", "openalex_id", "name")}
    elif is_dated:
        stand_ins = {"paper_id": ("id", "doi", "openalex_id")}
    else:
        stand_ins = {"paper_id": ("doi",), "scholar_id": ("orcid", "openalex_id")}
    for name, candidates in stand_ins.items():
        for candidate in candidates:
            if candidate in known:
                known.setdefault(name, known[candidate])
    # Beside a year, a column called just "author" lists a paper's authors and identifies nobody.
    is_byline = "scholar_id" in known and _key(columns.header[known["scholar_id"]]) == "author"
    if is_byline and is_dated and "paper_id" in known and not table:
        del known["scholar_id"]


def _table(columns: Columns, stated: str | None) -> str | None:
    has = columns.has
    is_dated = has("year") or has("published")
    has_counts = has("paper_id", "citations") and (has("year") or has("published", "age"))
    # A table of papers often gives each one's total, under the same name as a yearly count.
    describes_papers = any(
        has(name)
        for name in PAPER_COLUMNS
        if columns.known.get(name) != columns.known.get("paper_id")
    )
    has_two_dates = has("published") and (has("age") or (has("year") and not describes_papers))
    fits = {
        "references": has("citing_id", "cited_id"),
        "wide": has("paper_id")
        and bool(columns.by_year)
        and (stated or len(columns.by_year) > 1 or not is_dated),
        "citations": has_counts and (stated or has_two_dates or not describes_papers),
        "papers": has("paper_id") and is_dated,
        "authorships": has("paper_id", "scholar_id"),
        "scholars": has("scholar_id"),
    }
    allowed = {None: fits, "citations": ("wide", "citations")}.get(stated, (stated,))
    return next((table for table in fits if fits[table] and table in allowed), None)
