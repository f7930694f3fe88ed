"""The day on which a file's totals were counted: its own word, or else the user's."""

import datetime
import re
from collections.abc import Iterator

import pyarrow.compute as pc

from citesql.errors import CitesqlError
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.readers.source import Question, Rows, Source, note


def in_file(text: str, name: str, options: ReadOptions) -> datetime.date | None:
    """A spreadsheet may have rewritten the vendor's date so that day and month can be confused."""
    import dateutil.parser

    if not re.search(r"(?<!\d)(19|20)\d\d(?!\d)|\d[/.]\d\d?[/.]\d\d", text):
        return None
    orders = (False,) if re.match(r"\d{4}", text) else (False, True)
    midyear = datetime.datetime(2000, 7, 1)
    try:
        readings = {
            dateutil.parser.parse(
                text, default=midyear, dayfirst=is_day_first, ignoretz=True
            ).date()
            for is_day_first in orders
        }
    except (ValueError, ArithmeticError):
        return None
    if len(readings) == 1:
        return readings.pop()
    if options.exported:
        return None
    raise Question(
        f"{name} was exported on {text}, which can be read in two ways. Say which with "
        f"--exported {min(readings)} or --exported {max(readings)}."
    )


def apply(source: Source, name: str, options: ReadOptions) -> Source:
    """Give --exported to an export that does not date itself. Plain tables with totals have it already."""
    day = options.export_day
    if day and (source.is_export or source.exported_on):
        source.rows = _dating(source, source.rows, name, day)
    return source


def _dating(
    source: Source, batches: Iterator[Rows], name: str, day: datetime.date
) -> Iterator[Rows]:
    """Some exports show their year only once they are read."""
    newest = 0
    for rows in batches:
        if rows.kind == "papers":
            newest = max(newest, pc.max(rows.columns["year"]).as_py() or 0)
        yield rows
    if source.exported_on not in (None, day) or source.export_year not in (None, day.year):
        own = source.exported_on or source.export_year
        yield note("date not used", f"--exported {day}", f"the file shows that it is from {own}")
    # A paper in press can bear next year's date.
    elif newest > day.year + 1:
        raise CitesqlError(
            f"{name} has a paper from {newest}, so it cannot have been exported on {day}. "
            "Correct --exported, or the paper's year."
        )
    else:
        source.date(day)
