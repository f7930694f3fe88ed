"""The models and public views as a graph: what each is, and what it reads."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter
from itertools import chain

from citesql.db import sqlfiles
from citesql.ranking_options import INDICATORS

# The folders of sql/models. A stage reads only itself and earlier ones.
STAGES = (
    "identity",
    "coverage",
    "histories",
    "indicators",
    "benchmarks",
    "ranking",
    "series",
    "problems",
    "results",
)
DIRECTIVE = re.compile(r"(stored|after|joins|indicators): (.*)")
# Parsing every file would take a tenth of a load. A test holds these patterns to sqlglot's reading.
TABLE = re.compile(r"--.*|\b((?:cs_\w+|v1)\.\w+)")
COLUMN = re.compile(r"^(?:    --.*\n)*    [\w({].*\n(?:    [ )].*\n|    end .*\n)*", re.MULTILINE)


@dataclass(frozen=True)
class Model:
    """One SQL file. Its header may say `stored: no`, `joins: as written`, or `after: NAME, ...`
    for what it reads only through `db` or a macro. `indicators: paper`, or `scholar`, says that it
    reads whichever of those have been added."""

    folder: str
    schema: str
    name: str
    sql: str
    description: str
    is_stored: bool
    joins_as_written: bool
    # It exists only while an indicator that was added needs it.
    is_optional: bool
    reads: tuple[str, ...]
    # Of a public view: its own columns, with the description of those that have one.
    columns: dict[str, str | None]

    @property
    def full_name(self) -> str:
        return f"{self.schema}.{self.name}"

    @property
    def is_derived_table(self) -> bool:
        """Not a view, nor a table of results, which Python fills."""
        return self.is_stored and self.schema == "cs_derived"

    @property
    def depends_on_data(self) -> bool:
        return bool(re.search(r"\{[{%].*\bdb\.", self.sql))


@cache
def in_build_order() -> dict[str, Model]:
    schemas = {f"models/{stage}": "cs_derived" for stage in STAGES}
    schemas |= {"models/results": "cs_results", "views/v1": "v1"}
    found = {
        f"{schema}.{name}": _parse(folder, schema, name, sql)
        for folder, schema in schemas.items()
        for name, sql in sqlfiles.read_folder(folder).items()
    }
    order = TopologicalSorter({name: model.reads for name, model in found.items()}).static_order()
    return {name: found[name] for name in order if name in found}


@cache
def public_views() -> tuple[Model, ...]:
    return tuple(model for model in in_build_order().values() if model.schema == "v1")


def readers_of(tables: set[str]) -> set[str]:
    """The models that read one of these tables directly."""
    return {name for name, model in in_build_order().items() if tables.intersection(model.reads)}


def downstream_of(changed: Iterable[str]) -> set[str]:
    """The models among these tables, and every model that reads one, directly or not."""
    reached = set(changed)
    for name, model in in_build_order().items():
        if reached.intersection(model.reads):
            reached.add(name)
    return reached & in_build_order().keys()


def upstream_of(names: Iterable[str]) -> set[str]:
    """These tables, and every table that they read, directly or not."""
    found = set(names)
    for name, model in reversed(in_build_order().items()):
        if name in found:
            found.update(model.reads)
    return found


def column_comment(view: Model, column: str) -> str:
    """The comment beside the column, else the one it has in a view this reads, else in any view."""
    views = in_build_order()
    read = (views[name] for name in view.reads if name in views)
    nearest_first = chain([view], read, public_views())
    return next(comment for item in nearest_first if (comment := item.columns.get(column)))


def tables_read(sql: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, TABLE.findall(sql))))


def _parse(folder: str, schema: str, name: str, sql: str) -> Model:
    header = sqlfiles.header_comment(sql)
    directives = {match[1]: match[2] for match in map(DIRECTIVE.match, header) if match}
    entity = directives.get("indicators")
    indicators = [f"cs_derived.{key}" for key, each in INDICATORS.items() if each.entity == entity]
    return Model(
        folder=folder,
        schema=schema,
        name=name,
        sql=sql,
        description=" ".join(line for line in header if not DIRECTIVE.match(line)),
        is_stored=schema != "v1" and directives.get("stored") != "no",
        joins_as_written=directives.get("joins") == "as written",
        is_optional=folder == "models/indicators" or (entity is not None and schema != "v1"),
        reads=(*tables_read(sql), *re.findall(r"[\w.]+", directives.get("after", "")), *indicators),
        columns=_columns(sql) if schema == "v1" else {},
    )


def _columns(sql: str) -> dict[str, str | None]:
    """A view's last `select` lists one column at a time, with any description above or beside it."""
    listing = re.split(r"^from ", sql.rpartition("\nselect\n")[2], flags=re.MULTILINE)[0]
    columns = {}
    for item in COLUMN.findall(listing):
        code = re.sub(r"--.*", "", item)
        columns[re.findall(r"\w+", code)[-1]] = " ".join(re.findall(r"-- (.*)", item)) or None
    return columns
