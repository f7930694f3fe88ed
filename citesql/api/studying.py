"""Finding and running the studies in citesql/studies."""

import ast
import importlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import resources
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyRelation

from citesql.api import querying
from citesql.db import database, functions, named_queries
from citesql.db.database import Database
from citesql.db.named_queries import NamedQuery, Runnable
from citesql.errors import CitesqlError, did_you_mean

if TYPE_CHECKING:
    import pandas as pd

PACKAGE = "citesql.studies"


@dataclass(frozen=True)
class Study(Runnable):
    docstring: str
    kind = "study"

    @property
    def header(self) -> list[str]:
        return self.docstring.splitlines()


def study(name: str, /, *, db: Database = None, **options: Any) -> "pd.DataFrame":
    """Run a study, for example `study("citation_backtest", cut=2008)`."""
    with open_study(find(name), options, db) as result:
        return result.df()


def list_studies() -> "pd.DataFrame":
    """The studies, with what each shows."""
    return querying.listing("study", available()).df()


def available() -> dict[str, Study]:
    """Read from the source, because importing a study can take seconds."""
    sources = {
        file.name.removesuffix(".py"): file.read_text("utf-8")
        for file in resources.files(PACKAGE).iterdir()
        if file.name.endswith(".py") and not file.name.startswith("_")
    }
    return {
        name: Study(name, ast.get_docstring(ast.parse(sources[name])) or "")
        for name in sorted(sources)
    }


def find(name: str) -> Study | NamedQuery:
    """A study for which SQL is enough is a named query, and users need not know which is which."""
    known: dict[str, Study | NamedQuery] = {**named_queries.available(), **available()}
    if name not in known:
        raise CitesqlError(
            f"There is no study {name!r}; `citesql study` lists them.{did_you_mean(name, known)}"
        )
    return known[name]


@contextmanager
def open_study(
    chosen: Study | NamedQuery, given: Mapping[str, Any], db: Database
) -> Iterator[DuckDBPyRelation]:
    if isinstance(chosen, NamedQuery):
        with querying.open_query(chosen, given, db) as result:
            yield result
        return
    options = chosen.bind(given)
    module = importlib.import_module(f"{PACKAGE}.{chosen.name}")
    with (
        database.open_current(db, read_only=not getattr(module, "STORES_RESULTS", False)) as con,
        querying.explaining(f"The study {chosen.name}"),
    ):
        rows = module.run(functions.register(con), **querying.looked_up(con, options))
        if not isinstance(rows, DuckDBPyRelation):
            con.register("study_rows", rows)
            rows = con.sql("from study_rows")
        yield rows
