import csv
import shutil
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import duckdb
import pandas as pd
import pytest
from helpers import SMALL, results, rows, write_tables

import citesql
from citesql.db import dbfile

HOLD = """
import duckdb, sys
con = duckdb.connect(sys.argv[1], read_only=sys.argv[2] == "True")
print("open", flush=True)
for line in sys.stdin:
    print(con.execute(line).fetchall(), flush=True)
"""


@contextmanager
def dashboard(db, read_only):
    """Another process with the file open. Yields it, and a function that runs SQL there."""
    command = [sys.executable, "-c", HOLD, db, str(read_only)]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        assert process.stdout.readline() == "open\n"

        def ask(sql):
            print(sql, file=process.stdin, flush=True)
            return process.stdout.readline().strip()

        yield process, ask


def test_a_reader_locks_out_writers_but_not_readers(small, cli):
    with dashboard(small, read_only=True) as (process, _):
        said = cli("refresh", fails=True).stderr
        assert f"(PID {process.pid})" in said and "citesql export" in said
        assert len(said.splitlines()) == 1
        assert len(citesql.query("scholar_percentiles")) == 3
        citesql.export("snapshot.duckdb")
    citesql.refresh()


def test_a_writer_locks_out_readers(small):
    with (
        dashboard(small, read_only=False) as (process, _),
        pytest.raises(citesql.CitesqlError, match=f"PID {process.pid}"),
    ):
        citesql.status()


def test_a_database_that_is_being_created_is_left_alone():
    write_tables("data", SMALL)
    with dashboard("citesql.duckdb.draft", read_only=False):
        with pytest.raises(citesql.CitesqlError, match="in use"):
            citesql.load("data")
        assert Path("citesql.duckdb.draft").exists()
    citesql.load("data")
    assert sorted(path.name for path in Path().iterdir()) == ["citesql.duckdb", "data"]


@pytest.mark.parametrize("read_only", [True, False])
def test_a_snapshot_is_replaced_under_an_open_dashboard(small, read_only):
    citesql.export("snapshot.duckdb")
    citesql.refresh(last_year=2004)
    with dashboard("snapshot.duckdb", read_only) as (_, ask):
        citesql.export("snapshot.duckdb")
        assert ask("select max(year) from scholar_percentiles") == "[(2006,)]"
    assert results("snapshot.duckdb") == results()


def test_a_snapshot_is_compact_and_whole(small):
    citesql.run_sql("create table mine as select 1 as x", write=True)
    for _ in range(2):
        citesql.refresh()
    (snapshot,) = citesql.export("snapshot.duckdb")
    assert snapshot.stat().st_size < small.stat().st_size
    comments = "select table_name, column_name, comment from duckdb_columns() where not internal order by all"
    assert rows(comments, snapshot) == rows(comments)
    assert rows(
        "select tags['storage_version'] from duckdb_databases() where path is not null", snapshot
    ) == [("v1.0.0+",)]
    assert citesql.query("scholar_percentiles", db=snapshot).equals(
        citesql.query("scholar_percentiles")
    )


def test_a_snapshot_replaces_nothing_but_an_untouched_snapshot(small):
    citesql.export("changed.duckdb")
    citesql.add_benchmark("cell", papers="venue = 'Cell'", db="changed.duckdb")
    citesql.migrate(db="other.duckdb")
    Path("link.duckdb").symlink_to(small)
    Path("notes.db").write_text("not a database at all")
    for name in ("citesql.duckdb", "link.duckdb", "other.duckdb", "changed.duckdb", "notes.db"):
        before = Path(name).read_bytes()
        with pytest.raises(citesql.CitesqlError, match="another name"):
            citesql.export(name)
        assert Path(name).read_bytes() == before


def test_views_as_files(cli):
    citesql.load(
        write_tables("data", SMALL | {"papers.csv": SMALL["papers.csv"].replace("Third", "=1+1")})
    )
    cli("export", "out")
    citesql.export("out", format="csv")
    citesql.export("out", format="csv")
    views = {
        name for (name,) in rows("select view_name from duckdb_views() where schema_name = 'v1'")
    }
    assert {file.stem for file in Path("out").glob("*.parquet")} == views
    assert len(pd.read_parquet("out/paper_percentiles.parquet")) == len(
        rows("from paper_percentiles")
    )
    assert "=1+1" in set(pd.read_parquet("out/papers.parquet").title)
    assert "'=1+1" in {
        row["title"] for row in csv.DictReader(Path("out/papers.csv").read_text().splitlines())
    }
    with pytest.raises(citesql.CitesqlError, match="not from an earlier export"):
        citesql.export("data", format="csv")
    assert sorted(file.name for file in Path("data").iterdir()) == sorted(SMALL)


def test_a_table_that_another_client_added_to_a_snapshot_is_not_lost(small):
    citesql.export("snapshot.duckdb")
    with dashboard("snapshot.duckdb", read_only=False) as (_, ask):
        ask("create table notes as select 1")
    with pytest.raises(citesql.CitesqlError, match="was changed"):
        citesql.export("snapshot.duckdb")
    with pytest.raises(citesql.CitesqlError, match="its own files"):
        citesql.export("citesql.duckdb.wal")


@pytest.fixture(scope="module")
def with_own_work(small_original, tmp_path_factory):
    """A folder with an analyst's objects in a database, and its snapshot, which was replaced once."""
    folder = tmp_path_factory.mktemp("own_work")
    db = shutil.copy(small_original, folder / "citesql.duckdb")
    citesql.run_sql(
        """create table notes as select 'keep' as note; create view noted as select 1 as x;
        create schema mine; create table mine.scores as select 1 as score;
        create macro twice(x) as 2 * x""",
        write=True,
        db=db,
    )
    citesql.export(folder / "snapshot.duckdb", db=db)
    citesql.run_sql("update notes set note = 'changed at the source'", write=True, db=db)
    citesql.export(folder / "snapshot.duckdb", db=db)
    return folder


def test_an_untouched_snapshot_of_an_analysts_work_is_replaced(with_own_work):
    shutil.copytree(with_own_work, ".", dirs_exist_ok=True)
    assert rows("from notes", "snapshot.duckdb") == [("changed at the source",)]
    assert len(citesql.export("snapshot.duckdb")) == 1


@pytest.mark.parametrize(
    "change",
    [
        "update notes set note = 'hours of work'",
        "update mine.scores set score = 2",
        "alter table notes add column more integer",
        "create or replace view noted as select 2 as x",
        "create or replace view papers as select 2 as x",
        "create or replace macro twice(x) as x + x + 0",
    ],
)
def test_work_that_was_edited_in_a_snapshot_is_not_lost(with_own_work, change):
    shutil.copytree(with_own_work, ".", dirs_exist_ok=True)
    with duckdb.connect("snapshot.duckdb") as con:
        con.execute(change)
    with pytest.raises(citesql.CitesqlError, match="was changed"):
        citesql.export("snapshot.duckdb")


KILLED_WHILE_SAVING = """
import os
from citesql import cli
from citesql.db import row_files

row_files.save = lambda rows, format_, path: (path.write_text("half"), os._exit(9))
cli.main()
"""


@pytest.mark.parametrize("words", [["export", "out"], ["status", "--output", "out/status.csv"]])
def test_the_next_run_clears_away_what_a_killed_one_left(small, cli, words):
    Path("out/.citesql-mine").mkdir(parents=True)
    subprocess.run([sys.executable, "-c", KILLED_WHILE_SAVING, *words])
    assert len(list(Path("out").glob("*/"))) == 2
    cli(*words)
    assert [folder.name for folder in Path("out").glob("*/")] == [".citesql-mine"]


def test_a_lock_is_recognised_in_any_language_of_windows():
    error = duckdb.IOException(
        'IO Error: Cannot open file "x.duckdb": Der Prozess kann nicht auf die Datei zugreifen.\r\n'
        "\nFile is already open in \nC:\\Tableau\\tableau.exe (PID 42)"
    )
    with (
        pytest.raises(dbfile.InUseError, match=r"in use by C:.*tableau.exe \(PID 42\)"),
        dbfile.explaining_failure(Path("x.duckdb")),
    ):
        raise error


def test_a_public_snapshot_has_only_public_names_and_is_replaced_only_untouched(small):
    citesql.run_sql("create table salaries as select 1", write=True)
    for public in (False, True, True, False, True):
        citesql.export("copy.duckdb", public=public)
    listing = "select table_schema, table_name from information_schema.tables"
    public = {name for schema, name in rows(listing) if schema == "v1"}
    assert set(rows(listing, "copy.duckdb")) == {(s, n) for s in ("main", "v1") for n in public}
    assert results("copy.duckdb") == results()
    assert not rows("from duckdb_columns() where not internal and comment is null", "copy.duckdb")
    with duckdb.connect("copy.duckdb") as con:
        con.execute("update v1.papers set title = 'mine'")
    with pytest.raises(citesql.CitesqlError, match="was changed"):
        citesql.export("copy.duckdb", public=True)


def test_a_papers_current_standing_has_its_title(small):
    columns = "title, venue, published, age, citations, percentile, peers"
    assert rows(
        f"select {columns} from current_paper_standings where benchmark = 'all' and paper_id = 'p1'"
    ) == [("Café society", "Nature", 2000, 7, 7, 0.25, 2)]
