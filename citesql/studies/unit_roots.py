"""Whether percentiles are stationary over age, or only their yearly changes (Tian and Ipeirotis, Fig. S4).

Each member's series, and its differences, get the Dickey-Fuller and KPSS tests, with a constant and
no trend. A row sums up one test's statistics. Dickey-Fuller rejects a unit root below its 5%
critical value, and KPSS rejects stationarity above its own.

$benchmark text = all: The peer group.
$indicator text[]: paper, scholar, citations or h_index; repeat it for several. Without it, the first two.
$years integer = 30: The length of the series, which everyone tested must have.
$sample integer = 2000: The most series to test for an indicator, drawn at random.
$seed integer = 0: Decides the sample.
"""

import warnings
from collections.abc import Callable
from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from statsmodels.tsa.stattools import adfuller, kpss

from citesql import messages
from citesql.errors import check_range
from citesql.forecasting.percentiles import choices
from citesql.forecasting.percentiles.cohorts import RankedCohort
from citesql.udfs.lists import Floats

INDICATORS = ("paper", "scholar", "citations", "h_index")
SHORTEST = 8
SPREAD = {"lowest": 0, "lower_quartile": 0.25, "median": 0.5, "upper_quartile": 0.75, "highest": 1}

# From a series to the statistic and its 5% critical value.
Test = Callable[[Floats], tuple[float, float]]


def dickey_fuller(series: Floats) -> tuple[float, float]:
    result = adfuller(series, maxlag=0, autolag=None, regression="c")
    return result[0], result[4]["5%"]


def kpss_test(series: Floats) -> tuple[float, float]:
    """With the shorter of Schwert's two rules for the number of lags."""
    result = kpss(series, regression="c", nlags=int(4 * (len(series) / 100) ** 0.25))
    return result[0], result[3]["5%"]


TESTS: dict[str, Test] = {"dickey_fuller": dickey_fuller, "kpss": kpss_test}


def run(
    con: DuckDBPyConnection,
    *,
    benchmark: str,
    indicator: list[str] | None,
    years: int,
    sample: int,
    seed: int,
) -> pa.Table:
    choices.check_members_are_here(con, benchmark)
    check_range("--years", years, SHORTEST, choices.MOST_YEARS)
    check_range("--sample", sample, 1, 10**9)
    check_range("--seed", seed, 0, choices.LARGEST_SEED)
    rows = []
    for name in choices.names("--indicator", indicator or INDICATORS[:2], INDICATORS):
        messages.progress(f"Testing the series of {name} percentiles")
        series = RankedCohort(con, benchmark, name, years).percentiles
        levels = series[np.random.default_rng(seed).permutation(len(series))[:sample]]
        rows += [
            {"indicator": name, "series": form, "test": test, **_summary(test, values)}
            | {"years": years, "benchmark": benchmark}
            for form, values in (("level", levels), ("difference", np.diff(levels)))
            for test in TESTS
            if len(levels)
        ]
    if not rows:
        raise choices.no_cohort(benchmark, "member", years)
    return pa.Table.from_pylist(rows)


def _summary(test: str, series: Floats) -> dict[str, Any]:
    """A series that is flat, or flat but for its last value, has no statistic."""
    distinct, copies = np.unique(
        series[np.ptp(series[:, :-1], axis=1) > 1e-12], axis=0, return_counts=True
    )
    with warnings.catch_warnings():
        # They are about p-values beyond the tables, which are not used.
        warnings.simplefilter("ignore")
        results = np.repeat(np.reshape([TESTS[test](one) for one in distinct], (-1, 2)), copies, 0)
    statistics, critical = results[np.isfinite(results[:, 0])].T
    is_stationary = statistics < critical
    found = len(statistics) > 0
    return {
        "tested": len(statistics),
        "flat": len(series) - len(statistics),
        "share_stationary": float(is_stationary.mean()) if found else None,
        "critical_value": float(critical[0]) if found else None,
        **{
            name: round(float(np.quantile(statistics, share)), 8) if found else None
            for name, share in SPREAD.items()
        },
    }
