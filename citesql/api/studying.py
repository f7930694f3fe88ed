"""Running and listing the studies."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyRelation

from citesql.api import querying
from citesql.api.connecting import open_current
from citesql.db.database import Database
from citesql.db.named_queries import NamedQuery
from citesql.db.parameters import looked_up
from citesql.studies._catalog import Study, available, find

if TYPE_CHECKING:
    import pandas as pd


def study(name: str, /, *, db: Database = None, **options: Any) -> "pd.DataFrame":
    """Run a study, for example `study("citation_backtest", cut=2008)`."""
    with open_study(find(name), options, db) as result:
        return result.df()


def list_studies() -> "pd.DataFrame":
    """The studies, with what each shows."""
    return querying.listing("study", available()).df()


@contextmanager
def open_study(
    chosen: Study | NamedQuery, given: Mapping[str, Any], db: Database
) -> Iterator[DuckDBPyRelation]:
    if isinstance(chosen, NamedQuery):
        with querying.open_query(chosen, given, db) as result:
            yield result
        return
    options = chosen.bind(given)
    with (
        open_current(db, read_only=not chosen.stores_results) as con,
        querying.explaining(f"The study {chosen.name}"),
    ):
        rows = chosen.run(con, looked_up(con, options))
        if not isinstance(rows, DuckDBPyRelation):
            con.register("study_rows", rows)
            rows = con.sql("from study_rows")
        yield rows
