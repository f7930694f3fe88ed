"""Asking for fits and forecasts, each in one transaction."""

from collections.abc import Iterable
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from citesql import database, derive, sqlfiles, stored_results
from citesql.database import Database
from citesql.errors import CitesqlError
from citesql.stored_results import Options

FIT_DEFAULTS: Options = {"m": 30.0}
FORECAST_DEFAULTS: Options = {"horizons": [1, 3, 5, 10]}
LONGEST_HORIZON = 100


@dataclass
class Stored:
    """What a command stored, in sentences."""

    lines: list[str]

    def __repr__(self) -> str:
        return "\n".join(self.lines)


def fit(*, db: Database = None) -> Stored:
    """Fit the citation model to every paper, and keep the view paper_fits current."""
    with database.transaction(db) as transaction:
        _prepare(transaction.con)
        return Stored(stored_results.build(transaction.con, "fit", FIT_DEFAULTS))


def forecast(*, db: Database = None, horizons: Iterable[int] | None = None) -> Stored:
    """Forecast citations and percentiles, fitting first if need be, and keep them current."""
    chosen = {} if horizons is None else {"horizons": _checked_horizons(horizons)}
    with database.transaction(db) as transaction:
        con = transaction.con
        _prepare(con)
        options = (stored_results.options_of(con, "forecast") or FORECAST_DEFAULTS) | chosen
        return Stored(stored_results.build(con, "forecast", options))


def _prepare(con: DuckDBPyConnection) -> None:
    derive.rebuild(con, changed=set())
    if sqlfiles.rows(con, "summary.basics")[0][0] is None:
        raise CitesqlError("There are no citations yet. Load citation counts or references first.")


def _checked_horizons(horizons: Iterable[int]) -> list[int]:
    texts = [str(horizon).strip() for horizon in horizons]
    if not texts or not all(
        text.isdecimal() and 1 <= int(text) <= LONGEST_HORIZON for text in texts
    ):
        raise CitesqlError(
            f"--horizons takes whole years from 1 to {LONGEST_HORIZON}, as in 1,3,5,10, "
            f"not {','.join(texts)!r}."
        )
    return sorted(set(map(int, texts)))
