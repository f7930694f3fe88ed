"""The derived tables and public views as a graph: what each is, and what it reads."""

import re
from dataclasses import dataclass
from functools import cache
from graphlib import TopologicalSorter

import sqlglot
from sqlglot import exp

from citesql import sqlfiles

FOLDERS = {"cs_derived": "derived", "cs_results": "results", "v1": "views/v1"}
DIRECTIVE = re.compile(r"(stored|after): (.*)")


@dataclass(frozen=True)
class Definition:
    """One SQL file. Its header may say `stored: no`, or `after: NAME, ...` for what it reads
    only through a marker that is filled in later."""

    schema: str
    name: str
    sql: str
    description: str
    is_stored: bool
    reads: tuple[str, ...]
    columns: tuple[str, ...]
    column_comments: dict[str, str]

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
    return next(
        item.column_comments[column] for item in nearest_first if column in item.column_comments
    )


def tables_read(tree: exp.Expr) -> tuple[str, ...]:
    names = (f"{table.db}.{table.name}" for table in tree.find_all(exp.Table) if table.db)
    return tuple(dict.fromkeys(names))


def _parse(schema: str, name: str, sql: str) -> Definition:
    header = sqlfiles.header_comment(sql)
    directives = {match[1]: match[2] for match in map(DIRECTIVE.match, header) if match}
    tree = sqlglot.parse_one(sql, dialect="duckdb")
    assert isinstance(tree, exp.Query)
    return Definition(
        schema=schema,
        name=name,
        sql=sql,
        description=" ".join(line for line in header if not DIRECTIVE.match(line)),
        is_stored=schema != "v1" and directives.get("stored") != "no",
        reads=(*tables_read(tree), *re.findall(r"[\w.]+", directives.get("after", ""))),
        columns=tuple(tree.named_selects),
        column_comments=_column_comments(tree) if schema == "v1" else {},
    )


def _column_comments(tree: exp.Query) -> dict[str, str]:
    """Descriptions are sentences; a comment in lower case is a marker."""
    return {
        column.alias_or_name: comment.strip()
        for column in tree.selects
        for comment in column.comments or []
        if not comment.strip()[0].islower() or comment.rstrip().endswith(".")
    }
