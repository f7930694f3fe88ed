"""Filling the templates with the evidence."""

from datetime import date
from functools import cache
from typing import Any, NamedTuple

import jinja2

from citesql.errors import counted
from citesql.messages import SIMULATED, YEARLY_COUNTS
from citesql.ranking_options import ESTIMATED, FEW_PEERS
from citesql.reports import figures, numbers, verdict
from citesql.reports.evidence import Evidence


class Imprint(NamedTuple):
    """What a page says about its own making."""

    version: str
    note: str | None


def render(found: Evidence, imprint: Imprint) -> str:
    return fill("page.html", found, imprint, age=found.age)


def fill(template: str, found: Evidence, imprint: Imprint, **more: Any) -> str:
    given = vars(found) | imprint._asdict() | more
    return _templates().get_template(template).render(given, today=date.today())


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
        "ordinal": numbers.ordinal,
        "moved": numbers.moved,
        "counted": counted,
        "points": numbers.points,
    }
    templates.globals |= {
        "years": numbers.years,
        "figures": figures,
        "ESTIMATED": ESTIMATED,
        "YEARLY_COUNTS": YEARLY_COUNTS.replace("`", ""),
        "AGREEMENT": verdict.AGREEMENT,
        "SIMULATED": SIMULATED,
        "FEW_PEERS": FEW_PEERS,
        "PAPERS_SHOWN": 100,
        "PROBLEMS_SHOWN": 15,
    }
    return templates
