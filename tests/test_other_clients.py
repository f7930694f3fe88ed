"""What a BI tool sees: a process without citesql, and often an old DuckDB."""

import json
import re
import shutil

import duckdb
import pytest
from helpers import ROOT, rows
from other_clients import CURRENT, VERSIONS, run_on_duckdb
from pandas.testing import assert_frame_equal

import citesql
from citesql.build import models
from citesql.db import named_queries

READ_EVERY_VIEW = """
con = duckdb.connect()
con.execute(f"attach '{sys.argv[1]}' as another_name (read_only)")
views = con.execute("select schema_name || '.' || view_name from duckdb_views() "
    "where database_name = 'another_name' and not internal and schema_name in ('main', 'v1')").fetchall()
if duckdb.__version__ < "1.2":
    con.execute("use another_name")  # It looks for a view's other schemas in the current database.
found = {view: con.execute(f"from another_name.{view} order by all").fetchall() for (view,) in views}
con.close()
direct = duckdb.connect(sys.argv[1], read_only=True)
assert direct.execute("from current_standings order by all").fetchall() == found["v1.current_standings"]
print(json.dumps(found, default=str))
"""
PUBLIC = [view.name for view in models.in_build_order().values() if view.schema == "v1"]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    db = tmp_path_factory.mktemp("clients") / "demo.duckdb"
    citesql.demo(db=db, scholars=15, forecast=False)
    citesql.add_benchmark("recent", papers="year > 2015", db=db)
    citesql.forecast(db=db)
    return db


def every_view(db, version=CURRENT):
    printed = run_on_duckdb(version, READ_EVERY_VIEW, db)
    return json.loads(printed, parse_float=lambda text: round(float(text), 11))


def test_public_columns_are_plain_scalars_with_comments(demo):
    public = "schema_name in ('main', 'v1') and not internal"
    columns = rows(f"select data_type, comment from duckdb_columns() where {public}", demo)
    assert {type_ for type_, _ in columns} <= {
        "VARCHAR",
        "INTEGER",
        "BIGINT",
        "DOUBLE",
        "BOOLEAN",
        "TIMESTAMP",
    }
    assert all(comment for _, comment in columns)
    assert all(
        comment for (comment,) in rows(f"select comment from duckdb_views() where {public}", demo)
    )


@pytest.fixture(scope="module")
def unshadowed(demo):
    views = every_view(demo)
    assert set(views) == {f"{schema}.{name}" for schema in ("main", "v1") for name in PUBLIC}
    return views


@pytest.fixture(scope="module")
def shadowed(demo):
    """The demo, with a macro in place of every function that our SQL calls."""
    db = shutil.copy(demo, demo.with_name("shadowed.duckdb"))
    files = [*ROOT.glob("sql/**/*.sql"), *ROOT.glob("queries/*.sql")]
    called = {name for file in files for name in re.findall(r"(\w+)\(", file.read_text("utf-8"))}
    with citesql.connect(":memory:") as con:
        known = con.sql("select function_name from duckdb_functions()").fetchall()
    with duckdb.connect(db) as con:
        for name in called.intersection(name for (name,) in known) | {"count_star"}:
            con.execute(f'create macro "{name}"(x) as -1')
    return db


@pytest.mark.parametrize("version", VERSIONS)
def test_every_client_reads_every_view_alike_despite_an_analysts_macros(
    unshadowed, shadowed, version
):
    assert every_view(shadowed, version) == unshadowed


def test_an_analysts_macros_change_no_rebuild_or_query(demo, unshadowed, shadowed, tmp_path):
    db = shutil.copy(shadowed, tmp_path)
    citesql.refresh(db=db)
    assert every_view(db) == unshadowed
    for name, query in named_queries.built_in().items():
        given = {"scholar": "sim-s02"} if "scholar" in query.parameters else {}
        if all(item.name in given for item in query.parameters.values() if item.is_required):
            assert_frame_equal(*(citesql.query(name, db=each, **given) for each in (db, demo)))
    assert citesql.run_sql("select round(2.5) as x", db=db).x[0] == -1
    with citesql.connect(db) as con:
        assert con.sql("select sqrt(4), h_index([1])").fetchall() == [(-1, 1)]
