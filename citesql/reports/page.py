"""Filling the templates with the evidence."""

from datetime import date
from functools import cache

import jinja2

from citesql.errors import counted
from citesql.messages import SIMULATED
from citesql.ranking_options import FEW_PEERS
from citesql.reports import figures, numbers
from citesql.reports.evidence import Evidence


def render(found: Evidence) -> str:
    return _templates().get_template("page.html").render(vars(found), today=date.today())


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
