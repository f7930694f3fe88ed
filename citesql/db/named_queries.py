"""Named queries: SQL files whose header comment is the help and whose $parameters are options."""

import os
import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cache, cached_property
from importlib import resources
from pathlib import Path
from typing import Any, ClassVar

import duckdb

from citesql.db import sqlfiles
from citesql.errors import CitesqlError, did_you_mean, first_line

Folder = str | os.PathLike[str] | None

# For example: $benchmark text = all: The peer group.
DECLARATION = re.compile(
    r"\$(?P<name>\w+)(?: (?P<type>text|integer|number|flag)(?P<many>\[\])?)?"
    r"(?P<required> required)?(?: = (?P<default>.*?))?(?::\s+(?P<help>.*))?"
)
READERS: dict[str, Callable[[str], Any]] = {
    "text": str,
    "integer": int,
    "number": float,
    "flag": lambda text: {"true": True, "yes": True, "false": False, "no": False}[text.lower()],
}


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str = "text"
    is_repeated: bool = False
    is_required: bool = True
    default: str | None = None
    help: str = ""

    @property
    def option(self) -> str:
        return "--" + self.name.replace("_", "-")

    @property
    def usage(self) -> str:
        return self.option if self.type == "flag" else f"{self.option} {self.type.upper()}"

    @property
    def full_help(self) -> str:
        default = f" Default: {self.default}." if self.default is not None else ""
        return f"{self.help}{' Required.' if self.is_required else default}".strip()

    def read(self, given: Any) -> Any:
        if given is None:
            given = self.default if self.default is not None or self.type != "flag" else False
        if given is None:
            return None
        values = list(given) if isinstance(given, list | tuple) else [given]
        if len(values) > 1 and not self.is_repeated:
            raise CitesqlError(f"Give {self.option} only once.")
        try:
            typed = [READERS[self.type](str(value)) for value in values]
        except (ValueError, KeyError):
            wanted = {"integer": "a whole number", "number": "a number", "flag": "true or false"}
            raise CitesqlError(
                f"{self.option} takes {wanted[self.type]}, not {values[0]!r}."
            ) from None
        return typed if self.is_repeated else typed[0]


@dataclass(frozen=True)
class Runnable(ABC):
    """What users run by name: its header is its help, and declares its options."""

    name: str
    kind: ClassVar[str]

    @property
    @abstractmethod
    def header(self) -> list[str]: ...

    @property
    def help(self) -> str:
        return "\n".join(line for line in self.header if not DECLARATION.fullmatch(line)).strip()

    @property
    def description(self) -> str:
        """The first paragraph of the help."""
        return " ".join(self.help.split("\n\n")[0].split())

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        return {
            match["name"]: Parameter(
                match["name"],
                match["type"] or "text",
                bool(match["many"]),
                bool(match["required"]),
                match["default"],
                match["help"] or "",
            )
            for match in map(DECLARATION.fullmatch, self.header)
            if match
        }

    def bind(self, given: Mapping[str, Any]) -> dict[str, Any]:
        options = [parameter.option for parameter in self.parameters.values()]
        for name in given.keys() - self.parameters.keys():
            option = Parameter(name).option
            raise CitesqlError(
                f"The {self.kind} {self.name} has no option {option}; it takes "
                f"{', '.join(options) or 'none'}.{did_you_mean(option, options)}"
            )
        for name, parameter in self.parameters.items():
            if parameter.is_required and given.get(name) is None:
                raise CitesqlError(f"The {self.kind} {self.name} needs {parameter.option}.")
        return {
            name: parameter.read(given.get(name)) for name, parameter in self.parameters.items()
        }


@dataclass(frozen=True)
class NamedQuery(Runnable):
    sql: str
    kind = "query"

    @property
    def header(self) -> list[str]:
        return sqlfiles.header_comment(self.sql)


class OwnQuery(NamedQuery):
    """A user's file. Only these are parsed for checking, since that starts a second DuckDB."""

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        """As declared in the header. One that is not declared is required text."""
        try:
            statements = duckdb.extract_statements(self.sql)
        except duckdb.Error as error:
            raise CitesqlError(
                f"The query {self.name} is not valid SQL: {first_line(error)}"
            ) from error
        if len(statements) != 1 or statements[0].type != duckdb.StatementType.SELECT:
            raise CitesqlError(f"The query {self.name} must be a single SELECT.")
        used = statements[0].named_parameters
        declared = {name: item for name, item in super().parameters.items() if name in used}
        return declared | {
            name: Parameter(name, is_required=False, default="all")
            if name == "benchmark"
            else Parameter(name)
            for name in sorted(used)
            if name not in declared
        }


@cache
def built_in() -> dict[str, NamedQuery]:
    texts = sqlfiles.read_folder("", package="citesql.queries")
    return {name: NamedQuery(name, text) for name, text in texts.items()}


def available(folder: Folder = None) -> dict[str, NamedQuery]:
    """The built-in queries and the user's own, from `folder` or else $CITESQL_QUERIES."""
    queries = dict(built_in())
    if folder := folder or os.environ.get("CITESQL_QUERIES"):
        if not Path(folder).is_dir():
            raise CitesqlError(f"There is no folder of queries at {folder}.")
        for file in Path(folder).glob("*.[sS][qQ][lL]"):
            try:
                queries[file.stem] = OwnQuery(file.stem, file.read_text(encoding="utf-8-sig"))
            except UnicodeDecodeError:
                raise CitesqlError(
                    f"The query file {file} is not UTF-8. Save it as that."
                ) from None
    return dict(sorted(queries.items()))


def find(name: str, folder: Folder = None) -> NamedQuery:
    queries = available(folder)
    if name not in queries:
        if resources.files("citesql.studies").joinpath(f"{name}.py").is_file():
            raise CitesqlError(f"{name} is a study, not a query. Run `citesql study {name}`.")
        raise CitesqlError(
            f"There is no query {name!r}; `citesql query` lists them.{did_you_mean(name, queries)}"
        )
    return queries[name]
