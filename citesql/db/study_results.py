"""Carrying the prediction study's scores, which can take hours, through a change to the database."""

import contextlib
from collections.abc import Iterator

import duckdb
from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.db import sqlfiles
from citesql.errors import counted


@contextlib.contextmanager
def kept(con: DuckDBPyConnection, *, is_dry_run: bool) -> Iterator[None]:
    """Put back the scores that a rebuild has emptied, if the values that they rest on are the same.

    Enter before any migration, while the public views still show what the scores were made from.
    """
    before: dict[str, object] = {}
    # The file may be from before there were studies, or someone may have dropped a view.
    with contextlib.suppress(duckdb.CatalogException, duckdb.BinderException):
        before = dict.fromkeys(name for (name,) in sqlfiles.rows(con, "study_results.benchmarks"))
        if before:
            sqlfiles.run(con, "study_results.set_aside")
            before = {benchmark: _values_of(con, benchmark) for benchmark in before}
    yield
    for benchmark, scores in sqlfiles.rows(con, "study_results.emptied") if before else ():
        if _values_of(con, benchmark) == before[benchmark]:
            sqlfiles.run(con, "study_results.put_back", benchmark=benchmark)
        else:
            messages.note(
                f"This {'would remove' if is_dry_run else 'removes'} the prediction study's "
                f"{counted(scores, 'stored scores')} for the benchmark {benchmark}, whose values "
                "change. `citesql study prediction` fits them again."
            )


def _values_of(con: DuckDBPyConnection, benchmark: str) -> object:
    return sqlfiles.rows(con, "study_results.digests", benchmark=benchmark)
