"""Filling the templates with the evidence."""

from datetime import date
from functools import cache
from typing import Any

import jinja2

from citesql import __version__
from citesql.errors import counted
from citesql.messages import SIMULATED, YEARLY_COUNTS
from citesql.ranking_options import ESTIMATED, FEW_PEERS
from citesql.reports import figures, numbers, verdict
from citesql.reports.evidence import Evidence


def render(found: Evidence, note: str | None) -> str:
    return fill("page.html", found, note, age=found.age)


def fill(template: str, found: Evidence, note: str | None, **more: Any) -> str:
    return (
        _templates()
        .get_template(template)
        .render(vars(found), note=note, today=date.today(), **more)
    )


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
        "VERSION": __version__,
        "ESTIMATED": ESTIMATED,
        "YEARLY_COUNTS": YEARLY_COUNTS.replace("`", ""),
        "AGREEMENT": verdict.AGREEMENT,
        "SIMULATED": SIMULATED,
        "FEW_PEERS": FEW_PEERS,
        "PAPERS_SHOWN": 100,
        "PROBLEMS_SHOWN": 15,
    }
    return templates
