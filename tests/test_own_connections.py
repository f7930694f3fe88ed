"""The API on a connection that the user owns, or in memory."""

import subprocess
import sys
from functools import partial
from pathlib import Path

import duckdb
import pandas as pd
import pyarrow as pa
import pytest
from helpers import RESULTS, SMALL, results, write_tables

import citesql

STATE = (
    "select name, value from duckdb_settings() order by all",
    "select table_catalog, table_schema, table_name from information_schema.tables order by all",
    "select database_name, schema_name from duckdb_schemas() order by all",
    "from duckdb_variables()",
)
PAPERS = {"paper_id": ["a", "b", "c"], "year": [2000, 2000, 2001]}
COUNTS = {"paper_id": ["a", "a", "c"], "year": [2000, 2001, 2001], "citations": [1, 2, 5]}


def state(con):
    return [con.sql(sql).fetchall() for sql in STATE]


def percentiles(db):
    sql = "select percentile from paper_percentiles order by paper_id, age"
    return citesql.run_sql(sql, db=db).percentile.round(3).tolist()


def test_a_users_connection_ranks_as_a_file_does_and_stays_as_it_was(small):
    odd = {"integer_division": True, "default_order": "desc", "memory_limit": "3GB"}
    con = duckdb.connect(config=odd | {"disabled_optimizers": "top_n"})
    con.create_function("running_totals", lambda x: x, ["INTEGER"], "INTEGER")
    con.execute("""
        attach ':memory:' as "my lab"; use "my lab"; create schema mine;
        create table papers as select 1 as x; create table mine.notes as select 'kept' as note;
        create macro round(x, y) as -1; set search_path = 'mine,main';
        begin; insert into notes values ('pending');
    """)
    settings = state(con)[0]
    citesql.load(write_tables("data", SMALL), last_year=2006, db=con)
    for view, expected in results(views=RESULTS).items():
        found = citesql.run_sql(f"from v1.{view} order by all", db=con)
        pd.testing.assert_frame_equal(found, citesql.run_sql(f"from {view} order by all"))
        assert len(found) == len(expected)
    citesql.add_benchmark("cell", papers="venue = 'Cell'", db=con)
    citesql.fit(db=con)
    citesql.forecast(db=con)
    citesql.plot("career", scholar="s1", db=con)
    citesql.report("s1", output="s1.html", db=con)
    citesql.export_benchmark("cell", "cell.json", db=con)
    citesql.export("copy.duckdb", db=con)
    citesql.export("public.duckdb", public=True, db=con)
    citesql.export("views", db=con)
    assert "cell" in set(citesql.list_benchmarks(db="copy.duckdb").benchmark)
    assert citesql.run_sql("from notes, papers", db=con).to_numpy().tolist() == [["kept", 1]]
    assert state(con)[0] == settings
    assert len(con.sql("from notes").fetchall()) == 2
    con.rollback()
    assert con.sql("select note, x, running_totals(7) from notes, papers").fetchall() == [
        ("kept", 1, 7)
    ]
    assert con.sql("select count(*) from current_standings").fetchall()[0][0] > 0
    con.execute("create table main.scholars as select 1")


def test_a_failure_or_a_dry_run_leaves_nothing_behind():
    con = duckdb.connect()
    before = state(con)
    tables = {"papers": pa.table(PAPERS), "counts": pa.table(COUNTS)}
    with pytest.raises(citesql.CitesqlError, match="reaches only"):
        citesql.load(tables, last_year=2010, db=con)
    citesql.load(tables, dry_run=True, db=con)
    with pytest.raises(citesql.CitesqlError, match="Nothing is loaded"):
        citesql.status(db=con)
    assert state(con) == before
    assert not list(Path().iterdir())


def test_a_connection_to_a_citesql_file_is_written_only_when_asked(small):
    with citesql.connect(read_only=False) as con:
        for sql in ("create table t as select 1", "commit; create table t as select 1"):
            with pytest.raises(citesql.CitesqlError, match="write"):
                citesql.run_sql(sql, db=con)
        citesql.run_sql("create table t as select h_index([1]) as h", db=con, write=True)
        assert con.sql("from t").fetchall() == [(1,)]
    with citesql.connect() as con:
        assert len(citesql.status(db=con))
        with pytest.raises(citesql.CitesqlError, match="read-only"):
            citesql.refresh(db=con)
    with pytest.raises(citesql.CitesqlError, match="closed"):
        citesql.status(db=con)


def test_a_users_schema_is_not_taken_over():
    con = duckdb.connect()
    con.execute("create schema v1; create view v1.papers as select 1")
    with pytest.raises(citesql.CitesqlError, match="needs the name v1"):
        citesql.migrate(db=con)


@pytest.mark.parametrize("kind", ["relation", "arrow", "polars", "lazy"])
def test_every_kind_of_table_loads_into_memory(kind):
    if kind in ("polars", "lazy"):
        polars = pytest.importorskip("polars")
        frame = polars.DataFrame if kind == "polars" else polars.LazyFrame
        make = partial(frame, schema_overrides={"paper_id": polars.Categorical})
    else:
        make = pa.table if kind == "arrow" else lambda table: duckdb.from_arrow(pa.table(table))
    db = ":memory:" if kind == "arrow" else f":memory:{kind}"
    citesql.load(make(PAPERS), {"counts": make(COUNTS)}, last_year=2001, db=db)
    assert percentiles(db) == [0.5, 0.75, 0.167, 0.25, 0.833]
    assert citesql.connect(db).sql("from paper_percentiles").to_arrow_table().num_rows == 5
    assert not list(Path().iterdir())


def test_relations_of_the_same_connection_load():
    con = duckdb.connect()
    for name, table in {"papers": PAPERS, "counts": COUNTS}.items():
        con.register(name, pa.table(table))
    summed = "select paper_id::enum('a', 'c') as paper_id, year, sum(citations) as citations"
    counts = con.sql(f"{summed} from counts group by all")
    citesql.load(con.table("papers"), counts, last_year=2001, db=con)
    con.create_function("phi", lambda x: x, ["INTEGER"], "INTEGER")
    assert percentiles(con) == [0.5, 0.75, 0.167, 0.25, 0.833]


@pytest.mark.parametrize(
    "source",
    [None, 3, b"x", [1.5], {"papers": "a.csv"}, {"papers": {"a": 1}}, pd.Series([1]), object()],
)
def test_a_wrong_type_gets_a_sentence(source):
    with pytest.raises(citesql.CitesqlError, match=r"Cannot (load|read)|must be"):
        citesql.load(source)
    assert not list(Path().iterdir())


def test_a_wrong_database_gets_a_sentence():
    for call in (citesql.register, citesql.connect, lambda db: citesql.status(db=db)):
        with pytest.raises(citesql.CitesqlError, match="not int"):
            call(3)


SHUFFLE = """
import gc, random, duckdb, citesql

chance, open_ones, used = random.Random(20), [], 0
OPENERS = [
    lambda: citesql.connect(),
    lambda: citesql.connect(":memory:"),
    lambda: citesql.register(duckdb.connect()),
    lambda: citesql.register(duckdb.connect("citesql.duckdb", read_only=True).cursor()),
]
for _ in range(150):
    step = chance.choice(["open", "cursor", "register", "use", "use", "api", "close", "close", "drop"])
    if step == "open" or not open_ones:
        open_ones.append(chance.choice(OPENERS)())
        continue
    con = chance.choice(open_ones)
    try:
        if step == "cursor":
            open_ones.append(con.cursor())
        elif step == "register":
            citesql.register(con)
        elif step == "use":
            sql = "select h_index([3, 3, 3]), wsb_fit([1, 5, 3], 'least_squares') is not null"
            assert con.sql(sql).fetchall() == [(3, True)]
            used += 1
        elif step == "api":
            assert citesql.run_sql("select g_index([4, 0]) as g from corpus", db=con).g[0] == 2
        else:
            open_ones.remove(con)
            if step == "close":
                con.close()
            del con
            gc.collect(1)
            litter = [lambda: None for _ in range(1000)]
    except (duckdb.ConnectionException, citesql.CitesqlError) as error:
        # Closing a connection closes its cursors.
        assert "closed" in str(error) or "Nothing is loaded" in str(error), error
assert used > 12, used
"""


def test_connections_and_cursors_open_and_close_in_any_order(small):
    done = subprocess.run([sys.executable, "-c", SHUFFLE], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr
