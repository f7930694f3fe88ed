"""The citation forecasts that `citesql forecast` stores. See stored_results.Builder."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.db import sqlfiles
from citesql.errors import counted
from citesql.forecasting import Request
from citesql.forecasting.citations import cases, cohorts, forecaster, priors
from citesql.forecasting.citations.cases import HIGH, LOW, MEDIAN, Cases
from citesql.forecasting.citations.cohorts import Cohort
from citesql.forecasting.citations.forecaster import MODELS, Forecaster
from citesql.udfs import threads

TABLES = ("cs_results.citation_forecasts",)


def build(con: DuckDBPyConnection, options: Request) -> list[str]:
    ends, fitted = sqlfiles.rows(con, "impact.history_ends"), priors.stored(con)
    if not ends or not fitted:
        return ["No paper has a known citation history, so citation_forecasts is empty."]
    messages.progress("Forecasting citations")
    last_year = sqlfiles.rows(con, "summary.basics")[0][0]
    years = [last_year + horizon for horizon in options["horizons"]]
    # A history that stops before the last year needs a longer horizon to reach the same year.
    horizons = sorted({year - end for year in years for end, _ in ends})
    sample = cohorts.read_sample(con, forecaster.MOST_REPLAYED_PAPERS)
    forecasters = forecaster.learn(sample, horizons, *fitted)

    def rows_of(cohort: Cohort) -> pa.Table:
        messages.detail(f"Forecasting the papers of {cohort.published}")
        due = [year - cohort.year for year in years]
        now = dict(zip(due, cases.latest(cohort, due, *fitted), strict=True))
        return pa.concat_tables(_rows(cohort, now, forecasters, options["model"]))

    for known in cohorts.read_batches(con):
        sqlfiles.insert(con, TABLES[0], pa.concat_tables(threads.each(rows_of, known)))
    if options["ultimate"]:
        sqlfiles.run(con, "impact.store_ultimate")
    return _summary(con, sum(papers for _, papers in ends))


def _rows(
    cohort: Cohort, now: dict[int, Cases], forecasters: dict[int, Forecaster], chosen: str
) -> Iterator[pa.Table]:
    totals = cohort.citations[:, None]
    for horizon, papers in now.items():
        model = forecasters[horizon].best if chosen == "auto" else chosen
        forecast = forecasters[horizon].forecast(papers, model)
        # Horizons are forecast separately, so keep a later total from falling below an earlier one.
        reached = np.rint(cohort.citations[:, None] + forecast.quantiles[:, [MEDIAN, LOW, HIGH]])
        totals = np.maximum(totals, reached)
        yield pa.table(
            {
                "paper_key": cohort.keys,
                "year": np.full(len(cohort), cohort.year + horizon, np.int32),
                "age": np.full(len(cohort), cohort.age + horizon, np.int32),
                **dict(zip(("citations", "low", "high"), totals.T.astype(np.int64), strict=True)),
                "model": pa.DictionaryArray.from_arrays(
                    forecast.is_calibrated.astype(np.int8) * MODELS.index(model), MODELS
                ),
                "is_calibrated": forecast.is_calibrated,
            }
        )


def _summary(con: DuckDBPyConnection, papers: int) -> list[str]:
    lines = [f"citation_forecasts holds {counted(papers, 'papers')}:"]
    for year, model, uncalibrated in sqlfiles.rows(con, "impact.forecast_years"):
        if year is None:
            lines.append("  ultimate impact by wsb, in rows without a year; not calibrated")
        elif model is None:
            lines.append(f"  {year} by wsb; not calibrated, as there are too few past outcomes")
        elif uncalibrated:
            rest = counted(uncalibrated, "papers")
            lines.append(
                f"  {year} by {model}; {rest} with too few precedents by wsb, not calibrated"
            )
        else:
            lines.append(f"  {year} by {model}")
    return lines
