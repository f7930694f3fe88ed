"""What a BI tool sees: a process without citesql, and often an old DuckDB."""

import json
import os
import re
import shutil
import subprocess
import sys

import duckdb
import pytest
from helpers import ROOT, rows
from pandas.testing import assert_frame_equal

import citesql
from citesql.build import models
from citesql.db import named_queries

READ_EVERY_VIEW = """
import duckdb, json, sys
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
assert "citesql" not in sys.modules
print(json.dumps({"version": duckdb.__version__, "views": found}, default=str))
"""
PUBLIC = [view.name for view in models.in_build_order().values() if view.schema == "v1"]


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    db = tmp_path_factory.mktemp("clients") / "demo.duckdb"
    citesql.demo(db=db, scholars=15)
    citesql.add_benchmark("recent", papers="year > 2015", db=db)
    return db


def read_with(db, library=""):
    command = [sys.executable, "-c", READ_EVERY_VIEW, db]
    environment = os.environ | {"PYTHONPATH": str(library)}
    done = subprocess.run(command, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout, parse_float=lambda text: round(float(text), 11))


@pytest.mark.parametrize("version", ["1.1.3", "1.4.4"])
def test_an_old_client_reads_every_view_alike(demo, version):
    library = ROOT / f".venv/duckdb-{version}"
    if not (library / "duckdb").is_dir():
        pytest.skip(
            f"DuckDB {version} is not installed; `make test` does that where it has a wheel"
        )
    old, current = read_with(demo, library), read_with(demo)
    assert old["version"] == version
    assert set(old["views"]) == {f"{schema}.{name}" for schema in ("main", "v1") for name in PUBLIC}
    assert old["views"] == current["views"]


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
    return read_with(demo)["views"]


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


@pytest.mark.parametrize("library", ["", "duckdb-1.1.3", "duckdb-1.4.4"])
def test_an_analysts_macros_change_no_view(unshadowed, shadowed, library):
    folder = ROOT / ".venv" / library
    if not folder.is_dir():
        pytest.skip(f"{library} is not installed")
    assert read_with(shadowed, folder)["views"] == unshadowed


def test_an_analysts_macros_change_no_rebuild_or_query(demo, unshadowed, shadowed, tmp_path):
    db = shutil.copy(shadowed, tmp_path)
    citesql.refresh(db=db)
    assert read_with(db)["views"] == unshadowed
    for name, query in named_queries.built_in().items():
        given = {"scholar": "sim-s02"} if "scholar" in query.parameters else {}
        if all(item.name in given for item in query.parameters.values() if item.is_required):
            assert_frame_equal(*(citesql.query(name, db=each, **given) for each in (db, demo)))
    assert citesql.run_sql("select round(2.5) as x", db=db).x[0] == -1
    with citesql.connect(db) as con:
        assert con.sql("select sqrt(4), h_index([1])").fetchall() == [(-1, 1)]
