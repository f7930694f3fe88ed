"""Filling the templates with the evidence, and writing the page."""

import os
from collections.abc import Sequence
from datetime import date
from functools import cache
from pathlib import Path

import jinja2

from citesql.api import querying, targets
from citesql.db import database
from citesql.db.database import Database
from citesql.errors import CitesqlError, counted
from citesql.messages import SIMULATED
from citesql.ranking_options import FEW_PEERS
from citesql.reports import evidence, figures, numbers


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
    with database.open_current(db) as con, querying.explaining("The report"):
        found = evidence.gather(con, scholars, benchmark, age)
    page = _templates().get_template("page.html").render(vars(found), today=date.today())
    if target:
        with targets.writing(target) as draft:
            draft.write_text(page, encoding="utf-8")
    return page


@cache
def _templates() -> jinja2.Environment:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("citesql.reports", ""),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
    )
    templates.filters |= {
        "percent": numbers.percent,
        "number": numbers.count,
        "counted": counted,
        "points": numbers.points,
    }
    templates.globals |= {
        "years": numbers.years,
        "figures": figures,
        "SIMULATED": SIMULATED,
        "FEW_PEERS": FEW_PEERS,
        "PAPERS_SHOWN": 100,
        "PROBLEMS_SHOWN": 15,
    }
    return templates
