"""Choices that are stored in the database and outlast the command that made them."""

import datetime
from typing import Literal

from duckdb import DuckDBPyConnection

from citesql.db import sqlfiles
from citesql.errors import CitesqlError, check_choice
from citesql.limits import FIRST_YEAR

LastYear = int | Literal["auto"] | None


def get(con: DuckDBPyConnection, name: str) -> str | None:
    stored: str | None = sqlfiles.value(con, "settings.get", name=name)
    return stored


def put(con: DuckDBPyConnection, name: str, value: str | None) -> None:
    """Store a value, or clear it with None."""
    if get(con, name) == value:
        return
    sqlfiles.run(con, "settings.clear", name=name)
    if value is not None:
        sqlfiles.run(con, "settings.add", name=name, value=value)


def choose(
    con: DuckDBPyConnection,
    last_year: LastYear,
    all_authors: bool | None = None,
    all_types: bool | None = None,
    absent: str | None = None,
) -> None:
    """Store the choices that are not None."""
    if last_year is not None:
        put(con, "last_year", None if last_year == "auto" else _finished(last_year))
    for name, is_on in (("all_authors", all_authors), ("all_types", all_types)):
        if is_on is not None:
            put(con, name, "true" if is_on else None)
    if absent is not None:
        check_choice("--absent", absent, ("auto", "uncited"))
        put(con, "absent", None if absent == "auto" else absent)


def allow_mixing(con: DuckDBPyConnection, databases: bool | None, dates: bool | None) -> None:
    """These only answer a load's questions, so nothing needs ranking again."""
    for name, is_on in (("mix_databases", databases), ("mix_dates", dates)):
        if is_on is not None:
            put(con, name, "true" if is_on else None)


def check_data_reaches(con: DuckDBPyConnection, last_year: LastYear) -> None:
    reach = sqlfiles.value(con, "settings.reach")
    if last_year not in (None, "auto") and reach is not None and int(str(last_year)) > reach:
        raise CitesqlError(
            f"The last year cannot be {last_year}: the data reaches only {reach}. "
            "Give an earlier --last-year, or leave it out."
        )


def _finished(year: int) -> str:
    this_year = datetime.date.today().year
    if not str(year).isdecimal() or int(year) < FIRST_YEAR:
        raise CitesqlError(f"The last year must be a year such as {this_year - 1}, not {year!r}.")
    if int(year) >= this_year:
        raise CitesqlError(
            f"The last year cannot be {year}: that year is not over, and a partial year is never "
            f"ranked. Give --last-year {this_year - 1} or earlier."
        )
    return str(int(year))
