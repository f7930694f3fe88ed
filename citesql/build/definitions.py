"""The derived tables and public views as a graph: what each is, and what it reads."""

import re
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter

from citesql.db import sqlfiles

FOLDERS = {"cs_derived": "derived", "cs_results": "results", "v1": "views/v1"}
DIRECTIVE = re.compile(r"(stored|after|joins): (.*)")
# Parsing every file would take a tenth of a load. A test holds these patterns to sqlglot's reading.
TABLE = re.compile(r"--.*|\b((?:cs_\w+|v1)\.\w+)")
COLUMN = re.compile(r"^(?:    --.*\n)*    [\w(].*\n(?:    [ )].*\n)*", re.MULTILINE)


@dataclass(frozen=True)
class Definition:
    """One SQL file. Its header may say `stored: no`, `joins: as written`, or `after: NAME, ...`
    for what it reads only through a marker that is filled in later."""

    schema: str
    name: str
    sql: str
    description: str
    is_stored: bool
    joins_as_written: bool
    reads: tuple[str, ...]
    # Of a public view: its own columns, with the description of those that have one.
    columns: dict[str, str | None]

    @property
    def full_name(self) -> str:
        return f"{self.schema}.{self.name}"


@cache
def in_build_order() -> dict[str, Definition]:
    found = {
        f"{schema}.{name}": _parse(schema, name, sql)
        for schema, folder in FOLDERS.items()
        for name, sql in sqlfiles.read_folder(folder).items()
    }
    order = TopologicalSorter({name: item.reads for name, item in found.items()}).static_order()
    return {name: found[name] for name in order if name in found}


def downstream_of(changed: set[str]) -> list[Definition]:
    """Everything that reads these tables, directly or not, in build order."""
    affected = set(changed)
    for name, definition in in_build_order().items():
        if affected.intersection(definition.reads):
            affected.add(name)
    return [definition for name, definition in in_build_order().items() if name in affected]


def column_comment(view: Definition, column: str) -> str:
    """The comment beside the column, else the one it has in a view this reads, else in any view."""
    views = in_build_order()
    nearest_first = [view, *(views[name] for name in view.reads if name in views), *views.values()]
    return next(comment for item in nearest_first if (comment := item.columns.get(column)))


def tables_read(sql: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, TABLE.findall(sql))))


def _parse(schema: str, name: str, sql: str) -> Definition:
    header = sqlfiles.header_comment(sql)
    directives = {match[1]: match[2] for match in map(DIRECTIVE.match, header) if match}
    return Definition(
        schema=schema,
        name=name,
        sql=sql,
        description=" ".join(line for line in header if not DIRECTIVE.match(line)),
        is_stored=schema != "v1" and directives.get("stored") != "no",
        joins_as_written=directives.get("joins") == "as written",
        reads=(*tables_read(sql), *re.findall(r"[\w.]+", directives.get("after", ""))),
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
