"""The ranking as DuckDB macros: its own models, as the CTEs of one query on the user's tables.

What the models read from earlier stages comes from sql/extension/stand_ins.
"""

import re
from functools import cache
from typing import Any

from citesql import limits
from citesql.build import models
from citesql.db import built_ins, sqlfiles
from citesql.udfs.curves import DEFAULT_M

# The inputs that have no rows under the default options, with their columns.
EMPTY = {
    "imported_peers": "'' as benchmark, '' as indicator, 0 as group_id, 0 as age, 0 as value, 0 as peers",
    "paper_groups": "0 as benchmark_key, 0 as paper_key, 0 as group_id, '' as label",
    "scholar_groups": "0 as benchmark_key, 0 as scholar_key, 0 as group_id, '' as label",
    "current_totals": "0 as scholar_key, 0 as citations, 0 as h_index",
}
TABLE = re.compile(r"\b(?:cs_\w+|v1)\.(\w+)( as \w+)?")
COMMENT = re.compile(r"('[^']*')|[ \t]*--.*")


class DefaultFacts:
    """What a model may ask of `db`, for one benchmark with the default options."""

    oldest_scored_age = 5

    def uses(self, option: str, *values: str) -> list[str]:
        return []

    def has_rows(self, table: str) -> bool:
        return False


@cache
def macros(part: str, create: str) -> str:
    """A file of sql/extension. `create` is how each statement begins, up to the macro's name."""
    sql = sqlfiles.read_folder("extension")[part]
    rendered = sqlfiles.render(
        sql, create=create, default_m=f"{DEFAULT_M}e0", with_models=_with_models
    )
    return _named_in_full(rendered).strip() + "\n"


def _with_models(wanted: str, entity: str) -> str:
    """A `with` clause that ends in the wanted model. Each is called cs_NAME, so that none hides
    a table of the user's."""
    stand_ins = sqlfiles.read_folder("extension/stand_ins")
    stand_ins |= {
        name: f"-- stored: no\nselect {columns} where false" for name, columns in EMPTY.items()
    }
    if entity == "value":
        stand_ins["scholar_tallies"] = stand_ins["value_tallies"]
    variables: dict[str, Any] = {"db": DefaultFacts(), "entity": entity, "limits": limits}
    ctes: dict[str, str] = {}

    def add(table: str) -> None:
        name = table.partition(".")[2]
        if name in ctes:
            return
        template = stand_ins.get(name) or models.in_build_order()[table].sql
        is_view = table.startswith("v1.") or "stored: no" in sqlfiles.header_comment(template)
        sql = COMMENT.sub(r"\1", sqlfiles.render(template, **variables))
        for read in models.tables_read(sql):
            add(read)
        sql = TABLE.sub(lambda found: f"cs_{found[1]}{found[2] or f' as {found[1]}'}", sql)
        lines = "\n".join(f"    {line}" for line in sql.splitlines() if line.strip())
        hint = "not materialized" if is_view else "materialized"
        ctes[name] = f"cs_{name} as {hint} (\n{lines}\n)"

    add(wanted)
    return "with " + ",\n\n".join(ctes.values()) + "\n"


def _named_in_full(sql: str) -> str:
    """As for views, so that a user's own `round` changes no rank. Our macros keep their names."""
    ours = "|".join(re.findall(r"macro (?:if not exists )?(\w+)\(", sql))
    return re.sub(rf"system\.main\.({ours}|query_table)\(", r"\1(", built_ins.named_in_full(sql))
