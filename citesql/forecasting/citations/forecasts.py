"""The citation forecasts that `citesql forecast` stores. See stored_results.Builder."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.db import sqlfiles
from citesql.errors import counted
from citesql.forecasting import Request
from citesql.forecasting.citations import cohorts, forecaster, priors
from citesql.forecasting.citations.cohorts import Cohort
from citesql.forecasting.citations.forecaster import Forecaster
from citesql.udfs import threads

TABLES = ("cs_results.citation_forecasts",)


def build(con: DuckDBPyConnection, options: Request) -> None:
    earliest_end, fitted = sqlfiles.value(con, "impact.earliest_end"), priors.stored(con)
    if earliest_end is None or not fitted:
        return
    messages.progress("Forecasting citations")
    last_year = sqlfiles.value(con, "summary.basics")
    years = [last_year + horizon for horizon in options["horizons"]]
    # A history that stops before the last year needs a longer horizon to reach the same year.
    longest = max(years) - earliest_end
    sample = cohorts.read_sample(con, forecaster.MOST_REPLAYED_PAPERS)
    learned = forecaster.learn(sample, longest, *fitted)
    model = learned.resolved(options["model"])

    def rows_of(cohort: Cohort) -> pa.Table:
        messages.detail(f"Forecasting the papers of {cohort.published}")
        return pa.concat_tables(_rows(cohort, years, learned, model))

    for known in cohorts.read_batches(con):
        sqlfiles.insert(con, TABLES[0], pa.concat_tables(threads.each(rows_of, known)))
    if options["ultimate"]:
        sqlfiles.run(con, "impact.store_ultimate")


def _rows(cohort: Cohort, years: list[int], learned: Forecaster, model: str) -> Iterator[pa.Table]:
    totals, is_calibrated = learned.totals(cohort, [year - cohort.year for year in years], model)
    for place, year in enumerate(years):
        yield pa.table(
            {
                "paper_key": cohort.keys,
                "year": np.full(len(cohort), year, np.int32),
                "age": np.full(len(cohort), year - cohort.published + 1, np.int32),
                **dict(zip(("low", "citations", "high"), totals[:, place].T, strict=True)),
                "model": pa.DictionaryArray.from_arrays(np.zeros(len(cohort), np.int8), [model]),
                "is_calibrated": is_calibrated[:, place],
            }
        )


def summary(con: DuckDBPyConnection) -> list[str]:
    if not (years := sqlfiles.rows(con, "impact.forecast_years")):
        return ["No paper has a known citation history, so citation_forecasts is empty."]
    papers = years[0][2]
    lines = [f"citation_forecasts holds {counted(papers, 'papers')}:"]
    for year, model, _, uncalibrated, unknown in years:
        if year is None:
            lines.append("  ultimate impact by wsb, in rows without a year; not calibrated")
            if unknown:
                lines[-1] += f", and NULL for {counted(unknown, 'papers')} (see their status)"
        elif uncalibrated == papers:
            lines.append(f"  {year} by {model}; not calibrated, as there are too few past outcomes")
        elif uncalibrated:
            rest = counted(uncalibrated, "papers")
            lines.append(f"  {year} by {model}; not calibrated for {rest} with too few precedents")
        else:
            lines.append(f"  {year} by {model}")
    return lines
