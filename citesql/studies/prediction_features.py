"""The features that the prediction study's models read (Tian and Ipeirotis, Tables S2 and S3).

One row per member of the cohort and age: 30 features for a paper, or 42 for a scholar.

$benchmark text = all: The peer group.
$task text = scholar: paper, or scholar, whose features serve the task future too.
$from_age integer[]: An age; repeat it for several. Without it, 5, 10, 15, 20 and 25.
$years integer = 30: The years of history that everyone in the cohort must have.
"""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql.errors import CitesqlError, check_range
from citesql.forecasting.percentiles import choices
from citesql.forecasting.percentiles.cohorts import RankedCohort
from citesql.forecasting.percentiles.experiment import TASKS


def run(
    con: DuckDBPyConnection, *, benchmark: str, task: str, from_age: list[int] | None, years: int
) -> pa.Table:
    if task not in TASKS:
        raise CitesqlError(f"--task takes one of {', '.join(TASKS)}, not {task!r}.")
    choices.check_predictable(con, benchmark)
    check_range("--years", years, choices.YOUNGEST, choices.MOST_YEARS)
    ages = choices.from_ages(from_age, years)
    cohort = RankedCohort(con, benchmark, TASKS[task], years)
    if not cohort:
        raise choices.no_cohort(benchmark, TASKS[task], years)
    return cohort.feature_table(ages)
