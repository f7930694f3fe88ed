import pytest
import sqlglot
from sqlglot import exp

from citesql.build import models

DEFINITIONS = models.in_build_order()


@pytest.mark.parametrize("name", DEFINITIONS)
def test_what_a_definition_reads_is_what_a_parser_finds(name):
    sql = DEFINITIONS[name].sql
    tables = sqlglot.parse_one(sql, dialect="duckdb").find_all(exp.Table)
    parsed = {f"{table.db}.{table.name}" for table in tables if table.db}
    assert set(models.tables_read(sql)) == parsed


@pytest.mark.parametrize("name", [name for name in DEFINITIONS if name.startswith("v1.")])
def test_a_views_columns_and_descriptions_are_what_a_parser_finds(name):
    view = DEFINITIONS[name]
    parsed = {
        column.alias_or_name: " ".join(
            comment.strip()
            for node in column.walk()
            for comment in node.comments or []
            if comment.rstrip().endswith(".")
        )
        or None
        for column in sqlglot.parse_one(view.sql, dialect="duckdb").selects
    }
    assert view.columns == parsed
