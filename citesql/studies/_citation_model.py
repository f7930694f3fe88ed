"""What the studies of the citation model share."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from citesql.db import sqlfiles
from citesql.errors import CitesqlError, check_choice, check_range, did_you_mean
from citesql.forecasting.citations import cohorts, fits, priors
from citesql.forecasting.citations.cohorts import Cohort
from citesql.forecasting.citations.fits import checked_m
from citesql.udfs.fit_functions import METHODS
from citesql.udfs.likelihood import Prior


@dataclass(frozen=True)
class Fitting:
    """The choice of --fit and --m."""

    method: str
    m: float
    prior: Prior

    @classmethod
    def chosen(cls, con: DuckDBPyConnection, fit: str, m: float) -> "Fitting":
        method = fit.replace("-", "_").replace(" ", "_")
        check_choice("--fit", method, METHODS)
        checked_m(m)
        return cls(method, m, priors.for_corpus(con, m) if method == "prior" else Prior())

    def table(self, known: Sequence[Cohort]) -> pa.Table:
        return fits.table(known, self.method, self.m, self.prior)


def histories(con: DuckDBPyConnection, benchmark: str, venue: list[str] | None) -> list[Cohort]:
    return cohorts.read(con, benchmark=benchmark, venues=venues(con, venue))


def venues(con: DuckDBPyConnection, given: list[str] | None) -> list[str] | None:
    """Every spelling that differs from a given one only in case."""
    if given is None:
        return None
    known = [venue for (venue,) in sqlfiles.rows(con, "impact.venues")]
    found = []
    for text in given:
        if not (matches := [venue for venue in known if venue.casefold() == text.casefold()]):
            raise CitesqlError(f"No paper has the venue {text!r}.{did_you_mean(text, known)}")
        found += matches
    return found


def published_in(known: list[Cohort], years: list[int] | None) -> list[Cohort]:
    return [cohort for cohort in known if years is None or cohort.published in years]


def cut_and_horizon(
    con: DuckDBPyConnection, cut: int | None, horizon: int | None
) -> tuple[int, int]:
    last_year: int = sqlfiles.value(con, "summary.basics")
    cut = last_year - (horizon or 10) if cut is None else cut
    check_range("--cut", cut, 0)
    if cut + (horizon or 1) > last_year:
        raise CitesqlError(
            f"Nothing after {last_year}, the last year, is known, so {cut + (horizon or 1)} cannot "
            "be scored. Give an earlier --cut."
        )
    return cut, horizon or last_year - cut


def show(con: DuckDBPyConnection, statement: str, **options: Any) -> DuckDBPyRelation:
    """A statement of sql/client/studies."""
    return con.sql(sqlfiles.statement(f"studies/{statement}"), params=options)
