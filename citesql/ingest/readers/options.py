"""What a user can say about how to read the files of a load."""

import codecs
import datetime
import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, Self

from citesql import limits
from citesql.errors import CitesqlError, check_choice, did_you_mean
from citesql.ids import without_prefix
from citesql.ingest.readers.inputs import FRAME, OPTIONAL_SUFFIXES, TABLE_SUFFIXES

TABLES = ("papers", "scholars", "authorships", "citations", "references")
ANSWERS = {"counts": ("yearly", "running"), "repeats": ("once", "add"), "first_age": ("0", "1")}
# Two ways to say one thing, so that giving either drops the other.
RIVALS = ({"renames", "header"}, {"scholar", "scholar_per_file"})
EXTENSION = "|".join(map(re.escape, sorted((TABLE_SUFFIXES | OPTIONAL_SUFFIXES) - {""})))
# The extensions, and the " (2)" that a browser gives a second download.
SUFFIXES = re.compile(rf"( ?\((?P<download>\d+)\))?({EXTENSION})*$", re.IGNORECASE)
VENDORS_NAME = re.compile(
    r"(savedrecs|ctoexport|scopus|citation[ _-]?(overview|report)|(openalex[ _-]?)?works|openalex|"
    r"gs_data|page|part|export|download|popcites|lens|dimensions[ _-]publication)"
    r"([ _-]?export)?[\d _T:.-]*|scopus_export_\w{3} ?\d.*|works-csv-\w+",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class ReadOptions:
    # Our name for a column, and the file's.
    renames: dict[str, str] = field(default_factory=dict)
    # The columns of a file with no header, in order.
    header: list[str] = field(default_factory=list)
    table: str | None = None
    encoding: str | None = None
    # Whose papers they are.
    scholar: str | None = None
    scholar_per_file: bool = False
    # Answers for a table of counts that can be read in two ways.
    counts: str | None = None
    repeats: str | None = None
    first_age: str | None = None
    # The day on which totals were counted, as YYYY-MM-DD, for files that do not say.
    exported: str | None = None
    # For all of OpenAlex, on Spark: count from referenced_works, not from counts_by_year.
    from_references: bool = False

    @classmethod
    def from_user(
        cls,
        columns: str | Mapping[str, str] | Sequence[str] | None,
        table: str | None,
        encoding: str | None,
        scholar: str | None,
        scholar_per_file: bool,
        exported: str | datetime.date | None = None,
        **answers: str | int | None,
    ) -> Self:
        given = {name: str(answer) for name, answer in answers.items() if answer is not None}
        for name, answer in given.items():
            check_choice(f"--{name.replace('_', '-')}", answer, ANSWERS[name])
        if scholar is not None and (scholar_per_file or not scholar.strip()):
            raise CitesqlError("Give either --scholar with an id, or --scholar-per-file.")
        if table and table not in TABLES:
            raise CitesqlError(
                f"--table takes one of {', '.join(TABLES)}.{did_you_mean(table, TABLES)}"
            )
        try:
            encoding = encoding and codecs.lookup(encoding).name
        except LookupError:
            raise CitesqlError(
                f"There is no encoding {encoding!r}. Try one such as cp1251."
            ) from None
        owner = scholar and without_prefix(scholar)
        renames, header = _renames_or_header(columns)
        return cls(
            renames,
            header,
            table,
            encoding,
            owner,
            scholar_per_file,
            counts=given.get("counts"),
            repeats=given.get("repeats"),
            first_age=given.get("first_age"),
            exported=None if exported is None else _past_day(exported).isoformat(),
        )

    @property
    def export_day(self) -> datetime.date | None:
        return datetime.date.fromisoformat(self.exported) if self.exported else None

    def for_file(self, path: str) -> Self:
        """With --scholar-per-file, the owner is the file's name or, if the vendor chose it, the folder's."""
        if not self.scholar_per_file:
            return self
        file = Path(path.removeprefix(FRAME))
        name = SUFFIXES.sub("", unicodedata.normalize("NFC", file.name))
        if VENDORS_NAME.fullmatch(name):
            name = unicodedata.normalize("NFC", file.parent.name)
        return replace(self, scholar=name)

    def stored(self) -> dict[str, Any]:
        return {name: value for name, value in asdict(self).items() if value}

    def or_else(self, earlier: dict[str, Any]) -> Self:
        """A file keeps each option that it was loaded with until that one is given anew."""
        given = self.stored()
        outdated = {name for rivals in RIVALS if rivals & given.keys() for name in rivals}
        kept = {name: value for name, value in earlier.items() if name not in outdated}
        return type(self)(**kept | given)


def _past_day(given: str | datetime.date) -> datetime.date:
    """A month stands for its middle."""
    text, today = str(given).strip(), datetime.date.today()
    is_month = bool(re.fullmatch(r"\d{4}-\d\d", text))
    try:
        day = datetime.datetime.fromisoformat(f"{text}-01" if is_month else text).date()
    except ValueError:
        raise CitesqlError(
            f"--exported takes a day such as {today}, or a month such as {today:%Y-%m}, not {text!r}."
        ) from None
    if day > today or day.year < limits.FIRST_YEAR:
        raise CitesqlError(f"Nothing can have been exported on {text}. Correct --exported.")
    return min(day.replace(day=15), today) if is_month else day


def _renames_or_header(
    columns: str | Mapping[str, str] | Sequence[str] | None,
) -> tuple[dict[str, str], list[str]]:
    if isinstance(columns, Mapping):
        return dict(columns), []
    items = columns.split(",") if isinstance(columns, str) else list(columns or [])
    pairs = [[part.strip() for part in item.split("=", 1)] for item in items]
    if all(len(pair) == 2 for pair in pairs):
        return dict(pairs), []
    if any(len(pair) == 2 for pair in pairs):
        raise CitesqlError(
            "--columns takes either pairs (paper_id=Key,year=Jahr) or, for a file with no "
            "header, names in order (paper_id,year), but not both."
        )
    return {}, [name for (name,) in pairs]
