"""Forecasting percentiles from how they moved in the past, each ranked as it was at the time.

Today's ranks of earlier ages would not do: they are among today's peers, and much of what moves a
percentile is the peers who arrive later.
"""

from collections.abc import Callable, Sequence

import duckdb
import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql import messages, sqlfiles
from citesql.prediction import calibration, steps
from citesql.prediction.experiment import TASKS

# A connection with the public views as they were at the end of a year.
Ranker = Callable[[int], DuckDBPyConnection]

# Forecasts are replayed for this many of the latest years, so that no one year's quirks decide.
OUTCOME_YEARS = 3
# A larger benchmark is replayed on a sample of its papers.
MOST_PAPERS = 50_000


def standings(con: DuckDBPyConnection, benchmark: str, year: int, share: float = 1) -> pa.Table:
    """Every scholar's standing in the last year, and that of about this share of the papers."""
    return steps.fetch(
        con,
        "standings",
        benchmark=benchmark,
        year=year,
        hash_limit=f"{int(share * 16**8):08x}" if share < 1 else None,
        bands=calibration.BANDS,
        tiers=calibration.TIERS,
    )


def later_work(
    con: DuckDBPyConnection, benchmark: str, year: int, horizons: Sequence[int]
) -> pa.Table:
    return steps.fetch(con, "later_work", benchmark=benchmark, year=year, horizons=horizons)


def forecast(
    target: DuckDBPyConnection,
    rank: Ranker,
    last_year: int,
    benchmarks: Sequence[str],
    horizons: Sequence[int],
) -> None:
    """Fill the forecast tables of `target` from what was known at the end of `last_year`."""
    today = rank(last_year)
    tasks = {"tasks": list(TASKS), "indicators": list(TASKS.values())}
    plans = steps.fetch(today, "forecast_plans", benchmarks=benchmarks, horizons=horizons, **tasks)
    _store(target, "forecast_plans", plans)
    for benchmark in benchmarks:
        _store(target, "forecast_starts", standings(today, benchmark, last_year))
    needed = sqlfiles.rows(target, "prediction.models_needed")
    if not needed:
        return

    with _replay(rank, last_year, sorted({row[0] for row in needed}), horizons) as past:
        messages.progress("Calibrating the percentile forecasts")
        first_outcome = last_year - OUTCOME_YEARS + 1
        models = []
        for benchmark, task, horizon, kinds in needed:
            key = {"benchmark": benchmark, "task": task, "horizon": horizon}
            cases = steps.fetch(
                past, "replayed_cases", indicator=TASKS[task], first_outcome=first_outcome, **key
            )
            models += [key | row for row in calibration.calibrate(cases, sorted(kinds))]
    if models:
        _store(target, "forecast_models", pa.Table.from_pylist(models))


def _replay(
    rank: Ranker, last_year: int, benchmarks: Sequence[str], horizons: Sequence[int]
) -> DuckDBPyConnection:
    """A connection that holds past_standings and past_work."""
    first_year = sqlfiles.rows(rank(last_year), "prediction.years")[0][0]
    sizes = dict(sqlfiles.rows(rank(last_year), "prediction.benchmark_papers"))
    outcome_years = range(last_year, last_year - OUTCOME_YEARS, -1)
    years = {year - back for year in outcome_years for back in (0, *horizons)}
    ranked, work = [], []
    messages.progress("Replaying past rankings")
    for year in sorted((year for year in years if year >= first_year), reverse=True):
        messages.detail(f"Ranking as of {year}")
        con = rank(year)
        for benchmark in benchmarks:
            ranked.append(standings(con, benchmark, year, MOST_PAPERS / (sizes[benchmark] or 1)))
            if year in outcome_years:
                work.append(later_work(con, benchmark, year, horizons))
    past = duckdb.connect()
    past.from_arrow(pa.concat_tables(ranked)).create("past_standings")
    past.from_arrow(pa.concat_tables(work)).create("past_work")
    return past


def _store(con: DuckDBPyConnection, table: str, rows: pa.Table) -> None:
    con.register("new_rows", rows)
    con.execute(f"insert into cs_results.{table} by name from new_rows")
    con.unregister("new_rows")
