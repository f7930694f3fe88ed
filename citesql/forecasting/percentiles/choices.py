"""Checking the options that the percentile studies share."""

from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from citesql.db import sqlfiles
from citesql.errors import CitesqlError, check_range, did_you_mean
from citesql.messages import YEARLY_COUNTS

FROM_AGES = (5, 10, 15, 20, 25)
# A change over two years needs age 3.
YOUNGEST = 3
MOST_YEARS = 600
LARGEST_SEED = 2**31 - 1


def names(option: str, given: Sequence[str] | None, known: Sequence[str]) -> list[str]:
    """Those given, repeated or with commas between them, in the known order. By default, all."""
    chosen = [name.strip() for text in given or ["all"] for name in text.split(",")]
    for name in chosen:
        if name not in (*known, "all"):
            raise CitesqlError(
                f"{option} takes {', '.join(known)} or all, not {name!r}.{did_you_mean(name, known)}"
            )
    return [name for name in known if name in chosen or "all" in chosen]


def from_ages(given: Sequence[int] | None, oldest: int) -> list[int]:
    """The ages to predict from: those given, else the paper's up to `oldest`."""
    ages = given or [age for age in FROM_AGES if age <= oldest] or [oldest]
    for age in ages:
        check_range("--from-age", age, YOUNGEST, oldest)
    return sorted(set(ages))


def no_cohort(benchmark: str, subject: str, years: int) -> CitesqlError:
    return CitesqlError(
        f"No {subject} of the benchmark {benchmark!r} has {years} years of history. "
        "Give fewer --years."
    )


def check_members_are_here(con: DuckDBPyConnection, benchmark: str) -> None:
    if sqlfiles.value(con, "prediction.is_imported", benchmark=benchmark):
        raise CitesqlError(
            f"The benchmark {benchmark!r} was imported without its members, so they cannot be studied here."
        )


def cuts(
    con: DuckDBPyConnection, benchmark: str, horizon: int, given: Sequence[int] | None
) -> list[int]:
    """The past years to forecast from: those given, else the latest whose outcome is known."""
    check_members_are_here(con, benchmark)
    if sqlfiles.value(con, "prediction.has_only_totals", benchmark=benchmark):
        raise CitesqlError(
            f"The benchmark {benchmark!r} is ranked by today's totals, so a forecast from a past "
            f"year would already know what came after it. {YEARLY_COUNTS}"
        )
    [(first_year, last_year)] = sqlfiles.rows(con, "prediction.years")
    if first_year is None or first_year == last_year:
        raise CitesqlError("A backtest needs several years of citations.")
    check_range("--horizon", horizon, 1, last_year - first_year)
    for cut in given or ():
        check_range("--cut", cut, first_year, last_year - horizon)
    return sorted(set(given or [last_year - horizon]))


def check_predictable(con: DuckDBPyConnection, benchmark: str) -> None:
    check_members_are_here(con, benchmark)
    if sqlfiles.value(con, "prediction.is_in_hindsight", benchmark=benchmark):
        raise CitesqlError(
            f"The benchmark {benchmark!r} scores papers in hindsight, so a model would see the "
            "citations that it is to predict. Choose one without --hindsight."
        )
