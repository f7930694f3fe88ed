"""Asking for fits and forecasts, each in one transaction."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any, cast

from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.api import rebuilding
from citesql.db import database, sqlfiles
from citesql.db.database import Database
from citesql.errors import CitesqlError, check_choice, counted
from citesql.forecasting import Request, stored_results
from citesql.forecasting.citations.fits import checked_m
from citesql.forecasting.citations.forecaster import MODELS
from citesql.forecasting.percentiles import stored as percentiles
from citesql.forecasting.percentiles.simulated import SCHOLAR_MODELS
from citesql.messages import YEARLY_COUNTS
from citesql.udfs.curves import DEFAULT_M

DEFAULTS: dict[str, Request] = {
    "fit": {"m": DEFAULT_M},
    "forecast": {
        "horizons": [1, 3, 5, 10],
        "ultimate": False,
        "model": "auto",
        "scholar_model": "auto",
    },
}
LONGEST_HORIZON = 100


@dataclass
class Stored:
    """What a command stored, in sentences."""

    lines: list[str]

    def __repr__(self) -> str:
        return "\n".join(self.lines)


def fit(
    *,
    db: Database = None,
    m: float | None = None,
    drop: bool = False,
    memory_limit: str | None = None,
) -> Stored:
    """Fit the citation model to every paper, and keep the view paper_fits current.

    `drop` removes the fits, and the forecasts that rest on them.
    """
    with database.transaction(db, memory_limit=memory_limit) as transaction:
        con = transaction.con
        rebuilding.upgrade(con)
        if drop:
            stored_results.drop(con, "forecast")
            stored_results.drop(con, "fit")
            return Stored(["Dropped the fits and forecasts. Loads no longer build them."])
        if lack := _lack_of_histories(con):
            raise CitesqlError(lack)
        options = _options(con, "fit", m=None if m is None else checked_m(m))
        return Stored(stored_results.build(con, "fit", options))


def forecast(
    *,
    db: Database = None,
    horizons: int | str | Iterable[int] | None = None,
    ultimate: bool | None = None,
    model: str | None = None,
    scholar_model: str | None = None,
    drop: bool = False,
    memory_limit: str | None = None,
) -> Stored:
    """Forecast citations and percentiles, fitting first if need be, and keep them current.

    A choice that is None stays as it was. `drop` removes the forecasts.
    """
    years = None if horizons is None else _checked_horizons(horizons)
    if model is not None:
        check_choice("--model", model, ("auto", *MODELS))
    if scholar_model is not None:
        check_choice("--scholar-model", scholar_model, SCHOLAR_MODELS)
    with database.transaction(db, memory_limit=memory_limit) as transaction:
        con = transaction.con
        rebuilding.upgrade(con)
        if drop:
            stored_results.drop(con, "forecast")
            return Stored(["Dropped the forecasts. Loads no longer build them."])
        lack = _lack_of_histories(con)
        stored = build_forecasts(
            con, horizons=years, ultimate=ultimate, model=model, scholar_model=scholar_model
        )
        if lack:
            # The lines on fits and citations would only count empty tables.
            return Stored(
                [*percentiles.summary(con), f"Citations and the h-index cannot be forecast. {lack}"]
            )
        return stored


def build_forecasts(con: DuckDBPyConnection, **chosen: Any) -> Stored:
    lines = []
    if stored_results.options_of(con, "fit") is None:
        lines += stored_results.build(con, "fit", DEFAULTS["fit"])
    lines += stored_results.build(con, "forecast", _options(con, "forecast", **chosen))
    return Stored(lines)


def _options(con: DuckDBPyConnection, command: str, **chosen: Any) -> Request:
    given = {name: value for name, value in chosen.items() if value is not None}
    return DEFAULTS[command] | (stored_results.options_of(con, command) or {}) | given


def _lack_of_histories(con: DuckDBPyConnection) -> str | None:
    """A sentence if no paper has yearly counts. If only some lack them, that is noted."""
    if sqlfiles.value(con, "summary.basics") is None:
        raise CitesqlError("There are no citations yet. Load citation counts or references first.")
    [(totals, histories)] = sqlfiles.rows(con, "fairness.totals_only")
    if totals:
        sentence = (
            f"Only a total is known for {counted(totals, 'papers')}, and a fit or a forecast of citations "
            f"needs yearly counts. {YEARLY_COUNTS}"
        )
        if not histories:
            return sentence
        messages.note(sentence)
    return None


def _checked_horizons(horizons: int | str | Iterable[int]) -> list[int]:
    is_many = isinstance(horizons, Iterable) and not isinstance(horizons, str)
    text = ",".join(map(str, cast(Iterable[int], horizons))) if is_many else str(horizons)
    years = [word.strip() for word in text.split(",")]
    if not all(year.isdecimal() and 1 <= int(year) <= LONGEST_HORIZON for year in years):
        raise CitesqlError(
            f"--horizons takes whole years from 1 to {LONGEST_HORIZON}, as in 1,3,5,10, not {text!r}."
        )
    return sorted(set(map(int, years)))
