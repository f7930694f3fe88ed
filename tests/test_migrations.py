import lzma
import runpy
from pathlib import Path

import duckdb
import pytest
from helpers import RESULTS, ROOT, results, rows, write_tables

import citesql
from citesql.db import database, migrations
from citesql.db.migrations import Migration


def ship(monkeypatch, *more):
    shipped = [*migrations.shipped(), *more]
    monkeypatch.setattr(migrations, "shipped", lambda: shipped)


def test_a_new_migration_is_applied_once_and_keeps_every_row(small, monkeypatch):
    before = results()
    ship(monkeypatch, Migration("0999_note", "alter table cs_base.sources add column note varchar"))
    assert citesql.migrate() == ["0999_note"]
    assert citesql.migrate() == []
    assert results() == before


def test_a_failing_migration_leaves_no_trace(small, monkeypatch):
    ship(
        monkeypatch, Migration("0999_bad", "create table cs_base.half (x int); drop table nothing")
    )
    with pytest.raises(duckdb.CatalogException):
        citesql.migrate()
    assert rows("from duckdb_tables() where table_name = 'half'") == []
    assert rows("from cs_base.migrations where version = 999") == []


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("update cs_base.migrations set sha256 = 'edited'", "checksum"),
        ("insert into cs_base.migrations values (999, '0999_future', '', now())", "newer citesql"),
        ("drop table cs_base.migrations", "not a citesql database"),
    ],
)
def test_a_file_that_this_release_must_not_touch_is_refused(small, change, message):
    citesql.run_sql(change, write=True)
    before = small.read_bytes()
    for command in (citesql.migrate, citesql.refresh, citesql.status, citesql.demo):
        with pytest.raises(citesql.CitesqlError, match=message):
            command()
    assert small.read_bytes() == before


def foreign(db):
    db.unlink()
    with duckdb.connect(db) as con:
        con.execute("pragma disable_checkpoint_on_shutdown; create table papers as select 1 as x")


def overwritten(db):
    with duckdb.connect(db, read_only=True) as con:
        ((block,),) = con.execute(
            "select max(block_id) from pragma_storage_info('cs_base.histories')"
        ).fetchall()
    with db.open("r+b") as file:
        file.seek(3 * 4096 + block * 262_144 + 100)
        file.write(b"damage")


@pytest.mark.parametrize(
    ("spoil", "message"),
    [
        (foreign, "not a citesql database"),
        (lambda db: db.write_text("paper_id,year\n" * 1000), "not a database"),
        (lambda db: db.write_bytes(db.read_bytes()[:20_000]), "damaged"),
        (overwritten, "damaged"),
    ],
)
def test_a_damaged_or_foreign_file_is_refused_and_untouched(small, spoil, message):
    spoil(small)
    before = {file.name: file.read_bytes() for file in small.parent.iterdir()}
    for command in (citesql.migrate, citesql.refresh, citesql.demo, citesql.fit):
        with pytest.raises(citesql.CitesqlError, match=message):
            command()
    assert {file.name: file.read_bytes() for file in small.parent.iterdir()} == before


def test_an_analysts_own_objects_survive_every_command(small):
    citesql.run_sql(
        """create table notes as select 's1' as scholar_id, 'keep' as note;
        create view noted as from current_standings join notes using (scholar_id);
        create schema mine; create table mine.papers as select 2 as x;
        create or replace view benchmarks as select 'my own' as benchmark;
        drop view sources; create table sources as select 3 as x;
        create macro h_index(counts) as -1""",
        write=True,
    )
    before = results(views=["noted", "mine.papers", "benchmarks", "sources", "scholar_percentiles"])
    write_tables(".", {"more.csv": "paper_id,year\np9,2001\n"})
    citesql.load("more.csv")
    citesql.unload("more.csv")
    citesql.add_benchmark("cell", papers="venue = 'Cell'")
    citesql.drop_benchmark("cell")
    for command in (citesql.fit, citesql.forecast, citesql.migrate, citesql.refresh):
        command()
    assert results(views=before) == before
    assert rows("select h_index([1])") == [(-1,)]


def unpacked(name, as_name):
    Path(as_name).write_bytes(lzma.decompress((ROOT / f"tests/databases/{name}.xz").read_bytes()))
    return as_name


@pytest.mark.parametrize("version", [m.version for m in migrations.shipped() if m.version >= 4])
def test_a_file_that_an_earlier_version_wrote_keeps_every_row(version):
    unpacked(f"version_{version}.duckdb", "citesql.duckdb")
    assert rows("select max(version) from cs_base.migrations") == [(version,)]
    columns = rows(
        "select table_name, string_agg(column_name order by column_index) from duckdb_columns() "
        "where schema_name = 'cs_base' and table_name not in ('migrations', 'settings') group by 1"
    )

    def loaded():
        # Version 4 stored the default paper score as p5, which a migration makes auto.
        renamed = [
            (table, names.replace("paper_score", "replace(paper_score, 'auto', 'p5')"))
            for table, names in columns
        ]
        return [
            rows(f"select {names} from cs_base.{table} order by all") for table, names in renamed
        ]

    before, untouched = loaded(), Path("citesql.duckdb").read_bytes()
    assert len(citesql.query("scholar_percentiles", benchmark="nature")) == 2
    assert Path("citesql.duckdb").read_bytes() == untouched
    citesql.migrate()
    assert loaded() == before
    runpy.run_path(ROOT / "tests/databases/write.py")["build"]("fresh.duckdb")
    views = [*RESULTS, "benchmarks", "corpus", "notes"]
    assert results(views=views) == results("fresh.duckdb", views)


def test_all_that_release_0_2_0_stored_opens_whole(caplog):
    unpacked("version_4_full.duckdb", "citesql.duckdb")
    views = [*RESULTS, "prediction_scores", "benchmarks", "notes"]
    fits = "select paper_id, fitness from paper_fits order by paper_id"
    with duckdb.connect("citesql.duckdb", read_only=True) as con:
        views = [f"(select {', '.join(con.table(view).columns)} from {view})" for view in views]
    before, fitted = results(views=views), dict(rows(fits))
    assert rows("select distinct status from prediction_scores") == [("fitted",)]
    assert citesql.migrate()
    assert results(views=views) == before
    assert fitted and dict(rows(fits)) == pytest.approx(fitted, rel=1e-4)
    assert "stored scores" not in caplog.text

    citesql.import_benchmark(unpacked("version_4_peers.benchmark", "peers.benchmark"), name="again")
    standings = "select scholar_id, age, p5_percentile from scholar_standings where benchmark = "
    theirs = rows(f"{standings} 'theirs' order by all")
    assert theirs and rows(f"{standings} 'again' order by all") == theirs

    # An untouched snapshot of that release is still replaced.
    citesql.export(unpacked("version_4_full.duckdb", "dashboard.duckdb"))
    assert rows("from benchmarks where benchmark = 'again'", "dashboard.duckdb")


def test_study_results_outlast_all_that_leaves_their_values_alone(caplog, monkeypatch):
    unpacked("version_4_full.duckdb", "citesql.duckdb")
    scores = "from prediction_scores order by all"
    before = rows(scores)
    citesql.refresh()
    monkeypatch.setattr(database, "definitions_checksum", lambda: "a comment was edited")
    citesql.migrate()
    assert rows(scores) == before and "stored scores" not in caplog.text

    # A paper without authors is in `all`, and has no bearing on `tenured`.
    more = {"more.csv": "paper_id,year,2010,2011,2012\nnew,2010,1,2,3\n"}
    citesql.load(write_tables("more", more), dry_run=True)
    assert rows(scores) == before and "would remove" in caplog.text
    citesql.load("more")
    assert rows(scores) == [row for row in before if "tenured" in row] != []
    assert "removes the prediction study's 4 stored scores for the benchmark all" in caplog.text
