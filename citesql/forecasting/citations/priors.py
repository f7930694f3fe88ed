"""The corpus's prior: learning it, storing it and reading it back."""

from dataclasses import asdict

from duckdb import DuckDBPyConnection

from citesql.db import sqlfiles
from citesql.forecasting.citations import cohorts
from citesql.forecasting.citations.cohorts import Cohort
from citesql.udfs.likelihood import Prior

# Enough papers to estimate the prior's eight parameters, in a fraction of a second.
MOST_PAPERS = 5000


def learn(known: list[Cohort], m: float) -> Prior:
    from citesql.udfs import prior_learning  # SciPy's optimisers are slow to import.

    sample = cohorts.sample(known, MOST_PAPERS)
    return prior_learning.learn([(cohort.ages, cohort.totals) for cohort in sample], m)


def store(con: DuckDBPyConnection, m: float, prior: Prior) -> None:
    sqlfiles.run(con, "impact.store_prior", m=m, **asdict(prior))


def stored(con: DuckDBPyConnection) -> tuple[float, Prior] | None:
    rows = sqlfiles.rows(con, "impact.prior")
    return (rows[0][0], Prior(*rows[0][1:])) if rows else None


def for_corpus(con: DuckDBPyConnection, m: float) -> Prior:
    """The same prior whether or not the corpus has been fitted."""
    found = stored(con)
    return found[1] if found and found[0] == m else learn(cohorts.read_sample(con, MOST_PAPERS), m)
