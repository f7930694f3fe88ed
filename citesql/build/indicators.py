"""Which further indicators a database has, and which models they need."""

from collections.abc import Collection, Iterable

from duckdb import DuckDBPyConnection

from citesql.build import models
from citesql.db import sqlfiles
from citesql.errors import CitesqlError
from citesql.ranking_options import INDICATORS, SCORING_INDICATORS


def added(con: DuckDBPyConnection) -> list[str]:
    stored = {name for (name,) in sqlfiles.rows(con, "indicators.added")}
    return [name for name in INDICATORS if name in stored]


def store(con: DuckDBPyConnection, names: Collection[str]) -> None:
    sqlfiles.run(con, "indicators.clear")
    sqlfiles.run(con, "indicators.add", names=sorted(names))


def models_for(names: Iterable[str]) -> set[str]:
    """The optional models that these indicators need: their own, what they read and what ranks them."""
    own, known = {f"cs_derived.{name}" for name in names}, models.in_build_order()
    related = models.upstream_of(own) | models.readers_of(own)
    return {name for name in related & known.keys() if known[name].is_optional}


def is_unused(con: DuckDBPyConnection, table: str) -> bool:
    model = models.in_build_order().get(table)
    return model is not None and model.is_optional and table not in models_for(added(con))


def lend_to(scratch: DuckDBPyConnection) -> set[str]:
    """Give a scratch copy the indicators that its benchmarks score by, and name their tables.

    It can take those as they are for any last year, since no value depends on a later one.
    """
    sqlfiles.run(scratch, "indicators.only_those_that_score")
    return {f"cs_derived.{name}" for name in SCORING_INDICATORS}


def refuse_invented_papers(con: DuckDBPyConnection, benchmark: str) -> None:
    for (indicator,) in sqlfiles.rows(con, "indicators.of_benchmark", benchmark=benchmark):
        raise CitesqlError(
            f"Invented papers have no {indicator}, so choose a benchmark without --indicator."
        )


def lack_of_references(con: DuckDBPyConnection, names: Iterable[str]) -> str | None:
    needy = [name for name in names if INDICATORS[name].needs_references]
    if not needy or sqlfiles.value(con, "indicators.has_references"):
        return None
    return (
        f"No {' or '.join(needy)} can be computed without references, which say who cites whom, and "
        "this database has none. Load a table with the columns citing_id and cited_id."
    )


def caveats(con: DuckDBPyConnection) -> list[str]:
    lack = lack_of_references(con, added(con))
    return [lack] if lack else []
