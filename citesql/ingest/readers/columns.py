"""Knowing a plain table by the names of its columns."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from citesql import limits
from citesql.ingest.readers.options import ReadOptions

# Our name for each column, then its other spellings, best first. Case and punctuation are ignored.
SPELLINGS = {
    "paper_id": "pubid publicationid workid articleid documentid docid paperkey paper pmid eid",
    "scholar_id": "autid authorid researcherid personid facultyid scholar researcher author",
    "citing_id": "citing citingpaperid citingpaper citingdoi citingpmid citingwork citingworkid "
    "citingpublicationid citer",
    "cited_id": "cited citedpaperid citedpaper citeddoi citedpmid citedwork citedworkid "
    "citedpublicationid referenced referencedid referenceid",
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
    "statedcitations totalcitations totalcites citationstotal timescited citedbycount citedby citationcount "
    "numcitations ncitations numberofcitations citations cites total grandtotal"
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
AGE_COLUMN = re.compile(
    r"(?:(?:citations?|cites)[ _.]?(?:at[ _.]?)?)?(?:age|year|yr|y)?[ _.]?(\d{1,3})(?:\.0)?"
)
DATE_KEYS = ("date", "creation", "publicationdate", "pubdate", "start")
LUMP_COLUMN = re.compile(r"(?:<|before[ _]?|pre[ _-]?)(\d{4})")


@dataclass
class Columns:
    """What a header means: the table it heads, and the position of each column that is used."""

    header: Sequence[str]
    table: str | None = None
    known: dict[str, int] = field(default_factory=dict)
    by_year: dict[int, int] = field(default_factory=dict)
    by_age: dict[int, int] = field(default_factory=dict)
    lump: int | None = None
    total: int | None = None
    # Two columns, either of which could be the counts of a year.
    rivals: tuple[int, int] | None = None

    @property
    def recognised(self) -> int:
        return len(set(self.known.values())) + len(self.by_year)

    @property
    def count_columns(self) -> list[int]:
        """The columns of a wide table that hold counts."""
        lump = [] if self.lump is None else [self.lump]
        return [*self.by_year.values(), *self.by_age.values(), *lump]

    @property
    def is_by_age(self) -> bool:
        """Whether the calendar years of the counts depend on a table of papers."""
        return bool(self.by_age) or (self.table == "citations" and self.year is None)

    @property
    def has_short_ids(self) -> bool:
        """R's scholar package calls its ids pubid. They are unique only within a profile."""
        return self.table == "citations" and self.header[self.known["paper_id"]].strip() == "pubid"

    @property
    def has_ages_from_one(self) -> bool:
        """Whether this is Tian and Ipeirotis's layout, in which ages start at 1."""
        return {"pub_id", "start", "age"} <= set(map(tidy, self.header))

    @property
    def lacks_ids(self) -> bool:
        """Whether these are papers with totals that have no id but their titles, or perhaps a DOI."""
        stand_ins = (self.known.get("title"), self.known.get("doi"))
        is_titled = self.table == "papers" and self.total is not None and self.has("title")
        return is_titled and self.known["paper_id"] in stand_ins

    @property
    def year(self) -> int | None:
        """The column that dates a row."""
        return self.known.get("year", self.known.get("published"))

    def names_a_date(self, name: str) -> bool:
        return key_of(self.header[self.known[name]]) in DATE_KEYS

    def has(self, *names: str) -> bool:
        return all(name in self.known for name in names)

    def others(self, used: Sequence[str]) -> dict[int, str]:
        """The position and tidied name of each named column that is not among `used`."""
        taken = {self.known.get(name) for name in used} | set(self.count_columns)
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
    keys = [key_of(cell) for cell in columns.header]
    for name, spellings in SPELLINGS.items():
        if found := next((key for key in (key_of(name), *spellings.split()) if key in keys), None):
            columns.known[name] = keys.index(found)
    for key in reversed(TOTAL_KEYS.split()):
        if key in keys:
            columns.total = keys.index(key)
    _find_year_columns(columns)
    _find_age_columns(columns)
    _settle_ids(columns, options.table)
    columns.table = _table(columns, options.table)
    if columns.table != "wide":
        columns.by_year, columns.by_age, columns.lump, columns.rivals = {}, {}, None, None
    if columns.table in ("papers", "wide") and columns.has("year", "published"):
        _settle_years(columns, options.renames)
    return columns


def count_known(cells: Sequence[str], options: ReadOptions) -> int:
    """How many cells are names of columns. Quick enough to ask of any row."""
    words = (cell for cell in set(cells) if len(cell) < 60 and not cell.isdigit())
    keys = set(map(key_of, words))
    return len(keys & KNOWN_KEYS) + len(keys & set(map(key_of, options.renames.values())))


@lru_cache(maxsize=4096)
def key_of(name: str) -> str:
    return tidy(name).replace("_", "")


def _renamed(header: Sequence[str], renames: dict[str, str]) -> list[str]:
    """Apply pairs given in either direction. A column that had the new name gives it up."""
    keys = [key_of(cell) for cell in header]
    new_names = {}
    for ours, theirs in renames.items():
        if ours not in SPELLINGS and (theirs in SPELLINGS or key_of(theirs) not in keys):
            ours, theirs = theirs, ours
        if key_of(theirs) in keys:
            new_names[keys.index(key_of(theirs))] = ours
    claimed = set(map(key_of, new_names.values()))
    return [
        new_names.get(index, f"other_{cell}" if keys[index] in claimed else cell)
        for index, cell in enumerate(header)
    ]


def _find_year_columns(columns: Columns) -> None:
    cells = [unicodedata.normalize("NFKC", cell).strip().lower() for cell in columns.header]
    styles: dict[str, int] = {}
    for index, cell in enumerate(cells):
        match = YEAR_COLUMN.fullmatch(cell)
        if match and limits.FIRST_YEAR <= (year := int(match[1])) <= limits.LAST_YEAR:
            styles.setdefault(re.sub("[^a-z]", "", cell), index)
            if columns.by_year.setdefault(year, index) != index:
                columns.rivals = columns.by_year[year], index
    # Beside 2016 and 2017, "Citations 2018" may be that year's, or the total by then.
    if len(styles) > 1 and not columns.rivals:
        first, second, *_ = styles.values()
        columns.rivals = first, second
    for index, cell in enumerate(cells):
        match = LUMP_COLUMN.fullmatch(cell)
        if match and int(match[1]) == min(columns.by_year, default=0):
            columns.lump = index


def _find_age_columns(columns: Columns) -> None:
    """They run from 0 or 1 without a gap, and are all named alike."""
    styles: dict[str, dict[int, int]] = defaultdict(dict)
    for index, cell in enumerate(columns.header):
        if match := AGE_COLUMN.fullmatch(cell.strip().lower()):
            styles[re.sub("[^a-z]", "", match[0])][int(match[1])] = index
    runs = [
        ages
        for ages in styles.values()
        if len(ages) > 1 and min(ages) <= 1 and max(ages) - min(ages) + 1 == len(ages)
    ]
    if runs and len(columns.by_year) <= 1:
        columns.by_age, columns.by_year, columns.lump = runs[0], {}, None
        if len(runs) > 1:
            columns.rivals = runs[0][1], runs[1][1]


def _settle_years(columns: Columns, renames: dict[str, str]) -> None:
    """The user's choice, or else a year of publication, beats a date. The other is a further column."""
    chosen = {*renames, *renames.values()}
    is_start = key_of(columns.header[columns.known["published"]]) == "start"
    if "year" in chosen:
        del columns.known["published"]
    elif "published" in chosen or (columns.names_a_date("year") and not is_start):
        del columns.known["year"]


def _settle_ids(columns: Columns, table: str | None) -> None:
    """Without a column called paper_id or scholar_id, a bare id, a DOI or an ORCID may serve."""
    known = columns.known
    is_dated = bool(columns.count_columns) or columns.year is not None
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
    # A roster may have a title, a year and citations too, but it names its people.
    is_list = is_dated and columns.total is not None and not columns.count_columns
    if is_list and "title" in known and not (about_people or known.keys() & {"name", "orcid"}):
        known.setdefault("paper_id", known["title"])
    # Beside a year, a column called just "author" lists a paper's authors and identifies nobody.
    is_byline = "scholar_id" in known and key_of(columns.header[known["scholar_id"]]) == "author"
    if is_byline and is_dated and "paper_id" in known and not table:
        del known["scholar_id"]


def _table(columns: Columns, stated: str | None) -> str | None:
    has = columns.has
    is_dated = columns.year is not None
    has_counts = has("paper_id", "citations") and (has("year") or has("age"))
    # A table of papers often gives each one's total, under the same name as a yearly count.
    describes_papers = any(
        has(name)
        for name in PAPER_COLUMNS
        if name == "title" or columns.known.get(name) != columns.known.get("paper_id")
    )
    has_two_dates = has("published") and (has("age") or (has("year") and not describes_papers))
    fits = {
        "references": has("citing_id", "cited_id"),
        "wide": has("paper_id")
        and bool(columns.count_columns)
        and (stated or columns.by_age or len(columns.by_year) > 1 or not is_dated),
        "citations": has_counts and (stated or has_two_dates or not describes_papers),
        "papers": has("paper_id") and is_dated,
        "authorships": has("paper_id", "scholar_id"),
        "scholars": has("scholar_id"),
    }
    allowed = ("wide", "citations") if stated == "citations" else (stated,) if stated else fits
    return next((table for table in allowed if fits[table]), None)
