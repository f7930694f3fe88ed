"""Writing the report on one scholar or several."""

import os
from collections.abc import Sequence
from pathlib import Path

from citesql.api import querying, targets
from citesql.api.connecting import open_current
from citesql.db.database import Database
from citesql.errors import CitesqlError
from citesql.reports import evidence
from citesql.reports.page import render


def report(
    scholar: str | Sequence[str],
    output: str | os.PathLike[str] | None = None,
    *,
    benchmark: str = "all",
    age: int | None = None,
    db: Database = None,
) -> str:
    """The report on a scholar, or on several at equal career age, as one self-contained HTML page.

    It is also written to `output`, if that is given.
    """
    scholars = [scholar] if isinstance(scholar, str) else list(scholar)
    if not scholars:
        raise CitesqlError("Name at least one scholar to report on.")
    target = None if output is None else Path(output).expanduser()
    targets.check_target(target, db)
    if target and target.suffix.lower() not in ("", ".html", ".htm"):
        raise CitesqlError(
            f"A report is a web page, so name it {target.stem}.html; a browser can print it to PDF."
        )
    with open_current(db) as con, querying.explaining("The report"):
        found = evidence.gather(con, scholars, benchmark, age)
    page = render(found)
    if target:
        with targets.writing(target) as draft:
            draft.write_text(page, encoding="utf-8")
    return page
