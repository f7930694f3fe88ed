"""The fits that `citesql fit` stores. See stored_results.Builder."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.db import sqlfiles
from citesql.errors import check_range, counted
from citesql.forecasting import Request
from citesql.forecasting.citations import cohorts, priors
from citesql.forecasting.citations.cohorts import Cohort
from citesql.udfs import diagnosis, fit_functions, threads
from citesql.udfs.curves import LEAST_M, MOST_M
from citesql.udfs.likelihood import Prior
from citesql.udfs.lists import finite_or_null

TABLES = ("cs_results.citation_prior", "cs_results.paper_fits")


def checked_m(m: float) -> float:
    check_range("--m", m, LEAST_M, MOST_M)
    return float(m)


def build(con: DuckDBPyConnection, options: Request) -> None:
    messages.progress("Fitting the citation model")
    m = options["m"]
    prior = priors.for_corpus(con, m)
    priors.store(con, m, prior)
    for known in cohorts.read_batches(con):
        sqlfiles.insert(con, "cs_results.paper_fits", table(known, "prior", m, prior))
    sqlfiles.run(con, "impact.store_unknown")


def summary(con: DuckDBPyConnection) -> list[str]:
    statuses = sqlfiles.rows(con, "impact.statuses")
    papers = counted(sum(count for _, count in statuses), "papers")
    return [f"paper_fits holds {papers}: {', '.join(f'{n:,} {name}' for name, n in statuses)}."]


def table(known: Sequence[Cohort], method: str, m: float, prior: Prior) -> pa.Table:
    """One row per history, with the columns of paper_fits."""

    def rows_of(cohort: Cohort) -> pa.Table:
        messages.detail(f"Fitting the papers of {cohort.published}")
        numbers, status = fit_functions.describe(
            cohort.ages, cohort.totals, method, m, prior, cohort.papers
        )
        columns = {
            "paper_key": cohort.keys,
            "age": np.full(len(cohort), cohort.age, np.int32),
            "citations": cohort.citations,
            **dict(zip(fit_functions.WSB_NUMBERS, map(finite_or_null, numbers.T), strict=True)),
            "status": pa.array(diagnosis.STATUSES).take(status),
        }
        return pa.table(columns)

    nothing = Cohort(0, np.ones(1, np.int64), np.empty(0, np.int64), np.empty((0, 1)))
    return pa.concat_tables(threads.each(rows_of, known or [nothing]))
