"""Writing the report on one scholar, on several, or on each of a department."""

import os
from collections.abc import Sequence
from pathlib import Path

from citesql import __version__
from citesql.api import querying, targets
from citesql.api.connecting import open_current
from citesql.db import dbfile
from citesql.db.database import Database
from citesql.errors import CitesqlError
from citesql.reports import department, evidence
from citesql.reports.page import Imprint, render


def report(
    scholar: str | Sequence[str] = (),
    output: str | os.PathLike[str] | None = None,
    *,
    scholars: str | None = None,
    benchmark: str = "all",
    age: int | None = None,
    note: str | None = None,
    db: Database = None,
) -> str:
    """The report on a scholar, or on several at equal career age, as one self-contained HTML page.

    It is also written to `output`, if that is given. With `scholars`, an SQL condition, the folder
    `output` gets a page on each who meets it, and an index, which is returned.
    """
    named = [scholar] if isinstance(scholar, str) else list(scholar)
    if bool(named) == (scholars is not None):
        raise CitesqlError(
            "Name at least one scholar to report on or give --scholars CONDITION, but not both."
        )
    target = None if output is None else Path(output).expanduser()
    imprint = Imprint(__version__, note)
    if scholars is not None:
        return _report_on_each(scholars, target, benchmark, age, imprint, db)
    targets.check_target(target, db)
    if target and target.suffix.lower() not in ("", ".html", ".htm"):
        raise CitesqlError(
            f"A report is a web page, so name it {target.stem}.html; a browser can print it to PDF."
        )
    with open_current(db) as con, querying.explaining("The report"):
        found = evidence.gather(con, named, benchmark, age)
    page = render(found, imprint)
    if target:
        with targets.writing(target) as draft:
            draft.write_text(page, encoding="utf-8")
    return page


def _report_on_each(
    condition: str,
    folder: Path | None,
    benchmark: str,
    age: int | None,
    imprint: Imprint,
    db: Database,
) -> str:
    if folder is None or folder.is_file() or folder.suffix.lower() in (".html", ".htm"):
        raise CitesqlError(
            "--scholars writes a page for each person, so give a folder as --output."
        )
    with open_current(db) as con, querying.explaining("The report"):
        group = department.Department(con, condition, benchmark, age)
        for name in group.file_names:
            if (folder / name).exists() and not department.is_report(folder / name):
                raise CitesqlError(
                    f"{folder / name} is not from an earlier report, so it is not overwritten. "
                    "Give another folder."
                )
        with dbfile.explaining_failure(folder):
            folder.mkdir(parents=True, exist_ok=True)
        # All are written before any is moved in, so that a failure leaves the earlier set whole.
        with targets.drafts_in(folder) as drafts:
            for name, page in group.pages(imprint):
                Path(drafts, name).write_text(page, encoding="utf-8")
            for name in group.file_names:
                Path(drafts, name).replace(folder / name)
    return (folder / department.INDEX).read_text(encoding="utf-8")
