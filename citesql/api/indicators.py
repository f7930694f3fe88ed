"""Adding, listing and dropping further indicators, such as PageRank."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import duckdb
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from citesql import messages
from citesql.api import rebuilding
from citesql.api.connecting import open_current
from citesql.build import indicators, models
from citesql.db import database, sqlfiles
from citesql.db.database import Database
from citesql.errors import CitesqlError, check_choice, counted
from citesql.ranking_options import INDICATORS

if TYPE_CHECKING:
    import pandas as pd


def add_indicator(*names: str, db: Database = None, memory_limit: str | None = None) -> list[str]:
    """Compute further indicators, and keep paper_indicators and scholar_indicators current.

    Returns a sentence on each.
    """
    _check(names)
    with database.transaction(db, memory_limit=memory_limit) as transaction:
        con = transaction.con
        rebuilding.upgrade(con)
        add_missing(con, names)
        return [_reach(con, name) for name in dict.fromkeys(names)]


def drop_indicator(*names: str, db: Database = None) -> None:
    """Remove further indicators, so that loads no longer compute them."""
    _check(names)
    with database.transaction(db) as transaction:
        con = transaction.con
        rebuilding.upgrade(con)
        added = indicators.added(con)
        for name in names:
            if name not in added:
                raise CitesqlError(
                    f"{name} was not added; `citesql indicator list` shows which were."
                )
            for (benchmark,) in sqlfiles.rows(con, "indicators.scored_by", name=name):
                raise CitesqlError(
                    f"The benchmark {benchmark!r} scores papers by {name}. "
                    "Drop it first with `citesql benchmark drop`."
                )
        rebuilding.keep_indicators(con, set(added) - set(names))


def list_indicators(*, db: Database = None) -> "pd.DataFrame":
    """The further indicators, with what each measures and whether it was added."""
    return listing(db).df()


def listing(db: Database) -> DuckDBPyRelation:
    with open_current(db) as con:
        added = indicators.added(con)
    known = models.in_build_order()
    columns = {
        "names": list(INDICATORS),
        "entities": [f"{each.entity}s" for each in INDICATORS.values()],
        "are_added": [name in added for name in INDICATORS],
        "descriptions": [known[f"cs_derived.{name}"].description for name in INDICATORS],
    }
    return duckdb.connect().sql(sqlfiles.statement("indicators.listing"), params=columns)


def add_missing(con: DuckDBPyConnection, names: Sequence[str]) -> list[str]:
    """Compute those that the database lacks, and return them."""
    if lack := indicators.lack_of_references(con, names):
        raise CitesqlError(lack)
    added = indicators.added(con)
    if missing := [name for name in dict.fromkeys(names) if name not in added]:
        messages.progress(f"Computing {', '.join(missing)}")
        rebuilding.keep_indicators(con, [*added, *missing])
    return missing


def _check(names: Sequence[str]) -> None:
    if not names:
        raise CitesqlError(f"Name at least one of {', '.join(INDICATORS)}.")
    for name in names:
        check_choice("`citesql indicator`", name, list(INDICATORS))


def _reach(con: DuckDBPyConnection, name: str) -> str:
    entity = INDICATORS[name].entity
    counting = sqlfiles.statement("indicators.reach", entity=entity, name=name)
    [(measured, everyone)] = con.execute(counting).fetchall()
    sentence = (
        f"{entity}_indicators has {name} for {measured:,} of {counted(everyone, f'{entity}s')}."
    )
    [(totals_only, _)] = sqlfiles.rows(con, "fairness.totals_only")
    if totals_only and measured < everyone and not INDICATORS[name].needs_references:
        return f"{sentence} It needs yearly counts. {messages.YEARLY_COUNTS}"
    return sentence
