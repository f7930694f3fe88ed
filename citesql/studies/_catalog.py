"""Finding a study by its name, and running it on a connection."""

import ast
import importlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import resources
from typing import Any

from duckdb import DuckDBPyConnection

from citesql.db import functions, named_queries
from citesql.db.named_queries import Folder, NamedQuery, Runnable
from citesql.errors import CitesqlError, did_you_mean

# The packages of the extra `studies`, which a plain install lacks.
OPTIONAL = ("optuna", "sklearn", "statsmodels")
# These need Python, but answer a question about one scholar, so they are offered as queries too.
AS_QUERIES = ("ways_of_counting",)


@dataclass(frozen=True)
class Study(Runnable):
    docstring: str
    kind = "study"

    @property
    def header(self) -> list[str]:
        return self.docstring.splitlines()

    @property
    def stores_results(self) -> bool:
        with self._imported() as module:
            return getattr(module, "STORES_RESULTS", False)

    def run(self, con: DuckDBPyConnection, options: Mapping[str, Any]) -> Any:
        with self._imported() as module:
            return module.run(functions.register(con), **options)

    @contextmanager
    def _imported(self) -> Iterator[Any]:
        try:
            yield importlib.import_module(f"citesql.studies.{self.name}")
        except ModuleNotFoundError as error:
            if (error.name or "").partition(".")[0] not in OPTIONAL:
                raise
            raise CitesqlError(
                f"The study {self.name} needs the extra citesql[studies]: in a checkout, run "
                "pip install '.[studies]'"
            ) from None


def available() -> dict[str, Study]:
    """Read from the source, because importing a study can take seconds."""
    sources = {
        file.name.removesuffix(".py"): file.read_text("utf-8")
        for file in resources.files("citesql.studies").iterdir()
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


def queries(folder: Folder = None) -> dict[str, Study | NamedQuery]:
    offered = {name: study for name, study in available().items() if name in AS_QUERIES}
    return dict(sorted((offered | named_queries.available(folder)).items()))


def find_query(name: str, folder: Folder = None) -> Study | NamedQuery:
    return queries(folder)[name] if name in AS_QUERIES else named_queries.find(name, folder)
