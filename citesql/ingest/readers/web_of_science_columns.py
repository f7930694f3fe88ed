"""The columns of a Citation Report: by name in English, and in other languages by position."""

import re
from typing import NamedTuple

from citesql.errors import CitesqlError
from citesql.ingest.readers import exports
from citesql.ingest.readers.columns import interpret, tidy
from citesql.ingest.readers.grid import Grid, Row
from citesql.ingest.readers.options import ReadOptions


class Column(NamedTuple):
    title: int = 0
    authors: int = 1
    venue: int = 5
    year: int = 7
    volume: int = 8
    page: int = 13
    article_number: int = 15
    doi: int = 16
    total: int = 19
    average: int = 20


NAMES = (
    "Title",
    "Authors",
    "Source Title",
    "Publication Year",
    "Volume",
    "Beginning Page",
    "Article Number",
    "DOI",
    "Total Citations",
    "Average per Year",
)
# Columns that only Web of Science has.
OWN_NAMES = {"average_per_year", "corporate_authors", "book_editors", "beginning_page"}
DOI = re.compile(r"\D*doi\D*")
COLUMNS_BEFORE_YEARS = 21
CURE = "Export the report again, and load it unedited"


def find(grid: Grid, header: Row, is_under_timespan: bool) -> Column | None:
    """None if the row is not the header of a report."""
    by_year, names = exports.year_columns(header.cells), list(map(tidy, header.cells))
    where, usual = f"{grid.name}, line {header.line or 1}", Column()
    first = min(by_year.values(), default=0)
    dois = {index for index, name in enumerate(names[:first]) if DOI.fullmatch(name)}
    is_in_place = first == COLUMNS_BEFORE_YEARS and usual.doi in dois
    english = len(set(names) & set(map(tidy, NAMES)))
    if is_in_place:
        found = _by_name(where, names) if english > len(NAMES) // 2 else usual
    elif "paper_id" in names:
        return None
    elif english > 1 and by_year and (is_under_timespan or OWN_NAMES & set(names)):
        found = _by_name(where, names)
    elif english > 1 and "average_per_year" in names:
        raise CitesqlError(f"{where}: this Web of Science report has no columns of years. {CURE}.")
    elif len(by_year) > 1 and first > usual.doi and _is_shifted(header, dois, first):
        raise CitesqlError(
            f"{where}: a Web of Science report has {COLUMNS_BEFORE_YEARS} columns before the years, with "
            f"DOI as column {usual.doi + 1}, and this one does not. {CURE}."
        )
    else:
        return None
    years = [name.removesuffix("_0") for name in names]
    for year in range(min(by_year), max(by_year) + 1):
        _only_position(where, years, str(year))
    return found


def _is_shifted(header: Row, dois: set[int], first_year_column: int) -> bool:
    """Whether a translated report has lost or gained columns. DOI is the only name we can recognise."""
    places = {Column().doi, Column().doi + first_year_column - COLUMNS_BEFORE_YEARS}
    return (
        bool(dois & places) and len(set(interpret(header.cells, ReadOptions()).known.values())) <= 1
    )


def _by_name(where: str, names: list[str]) -> Column:
    return Column(*(_only_position(where, names, name) for name in NAMES))


def _only_position(where: str, names: list[str], name: str) -> int:
    if (times := names.count(tidy(name))) != 1:
        fault = "more than one column" if times else "no column"
        raise CitesqlError(f"{where}: this Web of Science report has {fault} {name}. {CURE}.")
    return names.index(tidy(name))
