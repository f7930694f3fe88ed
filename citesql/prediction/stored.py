"""The percentile forecasts that `citesql forecast` stores. See stored_results.Builder."""

from duckdb import DuckDBPyConnection

from citesql.stored_results import Options

# The tables that `build` fills, such as "cs_results.paper_forecasts" for
# sql/results/paper_forecasts.sql.
TABLES: tuple[str, ...] = ()


def build(con: DuckDBPyConnection, options: Options) -> list[str]:
    """Forecast options["horizons"] years after the last year, and say what was stored."""
    return []
