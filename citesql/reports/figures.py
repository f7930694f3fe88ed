"""The figures of `citesql plot`, as markup for the page. Their text is already escaped."""

from collections.abc import Sequence

from markupsafe import Markup

from citesql.plots import ranges, scholar, svg
from citesql.reports.evidence import Record


def career(record: Record) -> Markup:
    return Markup(svg.inline(scholar.career(record.career_frame, record.forecast_frame)))


def beam(record: Record) -> Markup:
    return Markup(svg.inline(scholar.beam(record.paper_frame)))


def careers(records: list[Record]) -> Markup:
    figure = scholar.careers([record.career_frame for record in records], records[0].age)
    return Markup(svg.inline(figure))


def department(people: Sequence[ranges.Span]) -> Markup:
    return Markup(svg.inline(ranges.figure(people)))
