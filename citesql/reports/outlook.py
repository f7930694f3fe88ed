"""A scholar's forecasts, with a single figure only where such figures have earned trust."""

import pandas as pd
from duckdb import DuckDBPyConnection

from citesql.db import sqlfiles
from citesql.studies._ways import query

FIGURES = {"scholar": "percentile", "future": "future_percentile"}


def proven(con: DuckDBPyConnection, scholar: str, benchmark: str) -> pd.DataFrame:
    """The rows of scholar_forecasts, without the figures whose model did not beat 'no change'."""
    rows = query(con, "scholar_forecasts", scholar=scholar, benchmark=benchmark).df()
    winners = sqlfiles.rows(con, "report.beat_no_change", scholar=scholar, benchmark=benchmark)
    for task, column in FIGURES.items():
        horizons = [horizon for winner, horizon in winners if winner == task]
        rows[column] = rows[column].where(rows["horizon"].isin(horizons))
    return rows
