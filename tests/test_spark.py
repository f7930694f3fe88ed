"""Builds on Spark in local mode, against the expected results and against DuckDB."""

import json
import shutil
import sys
from pathlib import Path

import careers as career_corpus
import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from comparing import assert_matches
from helpers import rows
from on_spark import CONF, ENVIRONMENT, FITS, VIEWS, assert_same, needs_spark, written

import citesql
from citesql import CitesqlError
from citesql.db import benchmark_file
from citesql.ingest.readers.options import ReadOptions

pytestmark = [needs_spark, pytest.mark.filterwarnings("ignore:PySpark does not yet fully")]


@pytest.fixture(scope="module")
def local_spark():
    from pyspark.sql import SparkSession

    with pytest.MonkeyPatch.context() as patch:
        for name, value in (ENVIRONMENT | {"PYSPARK_PYTHON": sys.executable}).items():
            patch.setenv(name, value)
        started = SparkSession.builder.master("local[2]").config(map=CONF).getOrCreate()
        started.sparkContext.setLogLevel("OFF")
        yield started
        started.stop()


@pytest.fixture
def spark(local_spark):
    """On a few rows, compiling an expression takes longer than interpreting it."""
    local_spark.conf.set("spark.sql.codegen.factoryMode", "NO_CODEGEN")
    yield local_spark
    local_spark.conf.unset("spark.sql.codegen.factoryMode")


def write_parquet(folder, tables):
    Path(folder).mkdir(exist_ok=True)
    for name, table in tables.items():
        pq.write_table(pa.table(table), Path(folder, f"{name}.parquet"))
    return folder


def names_in(folder):
    return sorted(path.name for path in Path(folder).iterdir())


def test_acl_equals_the_expected_percentiles_and_duckdbs_fits(local_spark, shared, acl):
    tables = {
        path.stem: duckdb.read_csv(path, sample_size=-1) for path in shared.glob("data/acl/*.csv")
    }
    summary = citesql.build_on_spark(
        write_parquet("acl [2010]", tables), output="out", spark=local_spark, last_year=2010, db=acl
    )
    assert summary.startswith("Wrote out: 18,041 papers and 13,939 scholars, ranked through 2010.")
    for entity in ("paper", "scholar"):
        expected = pd.read_parquet(shared / f"expected/acl_{entity}_percentiles.parquet")
        if entity == "scholar":
            expected = expected.query("is_member").drop(columns="is_member")
        ours = written("out", f"{entity}_percentiles").df()
        assert_matches(ours, expected, ["benchmark", f"{entity}_id", "age"])
    citesql.fit(db=shutil.copy(acl, "citesql.duckdb"))
    assert_same("out", "citesql.duckdb", VIEWS + FITS)

    citesql.import_benchmark("out/prolific.benchmark", name="from_spark")
    for view, columns in (
        ("paper_standings", "paper_id, age, percentile, peers"),
        (
            "scholar_standings",
            "scholar_id, age, p5_percentile, citations_percentile, h_index_percentile",
        ),
    ):
        imported, own = (
            rows(f"select {columns} from {view} where benchmark = '{name}' order by all")
            for name in ("from_spark", "prolific")
        )
        assert imported == own


BENCHMARKS = {
    "fields": {"within": ["field", "decade"], "scholars_within": "start_decade", "uncited": "zero"},
    "shared credit/p10": {"counting": "fractional", "paper_score": "p10", "aggregate": "mean"},
    "it's a \\median": {"paper_score": "median", "aggregate": "median", "within": "größe"},
    "later": {"paper_score": "mean", "hindsight": True, "scholars": "tenured = 1"},
    "totals": {"paper_score": "latest", "clock": "hired"},
    "by": {"for_each": "tenured"},
    "text": {
        "papers": r"venue like 'C:\%' or venue ~ '[[:upper:]]é.*' or year / 2 = 1000.5",
        "paper_score": "max",
    },
    "subqueries": {
        "scholars": "(select count(*) from authorships a where a.scholar_id = scholars.scholar_id) > 9",
        "papers": "paper_id in (select paper_id from paper_citations where age = 2 and citations > 0)",
    },
}


def awkward_tables():
    tables, rng = career_corpus.tables(), np.random.default_rng(1)
    papers, citations = tables["papers"], tables["citations"]
    papers["venue"] = rng.choice(["C:\\new", "Décor", "décor", " NA ", "${x}'s"], len(papers))
    papers["Größe"] = rng.choice(np.array([0.5, 1e-5, 2.0, None]), len(papers)).astype(float)
    papers["open.access"] = rng.random(len(papers)) < 0.5
    papers["author_count"] = rng.integers(2, 8, len(papers))
    papers["year"] = papers["year"].astype(float).mask(papers.index % 400 == 7)
    citations.loc[::500, "paper_id"] = citations["paper_id"].str.upper()
    strays = pd.DataFrame({"paper_id": ["nobody", "p2000"], "year": [2000, 1991], "citations": 3})
    tables["citations"] = pd.concat([citations, citations[:50], strays]).sample(
        frac=1, random_state=2
    )
    # Scores are summed in units of 1e-17, and these would not fit in 64 bits.
    prolific = pd.DataFrame({"paper_id": papers["paper_id"][:900], "scholar_id": "s000"})
    tables["authorships"] = pd.concat([tables["authorships"], prolific])
    tables["scholars"]["hired"] = 1995 + tables["scholars"].index % 12
    tables["scholars"]["leave_years"] = np.where(
        tables["scholars"].index % 7, None, "2003-2004; 2009"
    )
    tables["scholars"]["career_start"] = np.where(tables["scholars"].index == 5, 2000, np.nan)
    return {
        name: pa.Table.from_pandas(table, preserve_index=False) for name, table in tables.items()
    }


def test_options_and_awkward_dataframes_equal_duckdb(spark):
    tables = awkward_tables()
    frames = {name: spark.createDataFrame(table).repartition(3) for name, table in tables.items()}
    settings = spark.conf.getAll
    Path("out").mkdir()
    Path("out/earlier.benchmark").touch()
    Path("out/_citesql").write_text("/earlier.benchmark")
    citesql.build_on_spark(frames, output="out", spark=spark, benchmarks=BENCHMARKS, fit=False)
    assert (spark.conf.getAll, spark.catalog.listTables()) == (settings, [])
    assert names_in(".") == ["out"]
    assert not Path("out/earlier.benchmark").exists()
    with pytest.raises(CitesqlError, match="There is no file or folder absent"):
        citesql.build_on_spark("absent", output="out", spark=spark)
    for mine in map(Path, ("out/mine.benchmark", "out/benchmarks/_notes.txt")):
        mine.touch()
        with pytest.raises(CitesqlError, match=f"other than an earlier build, such as {mine}"):
            citesql.build_on_spark(frames, output="out", spark=spark)
        mine.unlink()

    citesql.load(tables)
    for name, definition in BENCHMARKS.items():
        citesql.add_benchmark(name, **definition)
    assert_same("out", "citesql.duckdb", (*VIEWS, "data_problems"))
    assert not set(FITS) & set(names_in("out"))
    for name, file in (("fields", "fields"), ("shared credit/p10", "shared%20credit%2Fp10")):
        citesql.export_benchmark(name, "exported")
        assert benchmark_file.read(Path(f"out/{file}.benchmark")) == benchmark_file.read(
            Path("exported")
        )


PAPERS = {"paper_id": ["a", "b", "c"], "year": [2000, 2001, 2001]}
COUNTS = {"paper_id": ["a", "a", "b"], "year": [2001, 2002, 2002], "citations": [1, 2, 3]}


@pytest.mark.parametrize(
    "tables",
    [
        {"papers": PAPERS | {"year": ["2000", "soon", "2001"]}},
        {"citations": {"pub.id": ["a", "b"], "year": [2001, 2002], "citations": [1, -3]}},
        {"citations": COUNTS | {"paper_id": ["a", "b", "c"], "note": ["x"] * 3}},
        {"papers": {"key": ["a"], "value": [1]}},
        {"papers": {"paper_id": ["a", "a"], "year": [2000, 2000], "venue": ["x", "y"]}},
        {"papers": PAPERS, "citations": COUNTS | {"year": [2001, 2001, 2002]}},
    ],
    ids=["year", "count", "totals", "columns", "two venues", "two counts"],
)
def test_bad_input_is_refused_in_the_same_words_and_leaves_the_output(spark, tables):
    write_parquet("data", tables)
    with pytest.raises(CitesqlError) as on_duckdb:
        citesql.load("data")
    Path("out/corpus").mkdir(parents=True)
    Path("out/_citesql").touch()
    with pytest.raises(CitesqlError) as on_spark:
        citesql.build_on_spark("data", output="out", spark=spark)
    assert str(on_spark.value) == str(on_duckdb.value)
    assert (names_in("."), names_in("out")) == (
        ["data", "out"],
        ["_citesql", "corpus"],
    )


def test_a_tables_lines_count_on_through_its_parts(spark):
    Path("data/papers").mkdir(parents=True)
    write_parquet("data/papers/year=2000", {"part-0": {"paper_id": ["a", "b"]}})
    write_parquet("data/papers/year=20001", {"part-0": {"paper_id": ["c"]}})
    with pytest.raises(CitesqlError, match="data/papers, line 3, column year: '20001'"):
        citesql.build_on_spark("data", output="out", spark=spark)


@pytest.mark.parametrize(
    ("files", "output", "message"),
    [
        ({}, "out", "There is no file or folder data"),
        ({"papers.csv": "paper_id,year\n"}, "out", "holds no Parquet tables"),
        ({"papers.parquet": ""}, "out", "papers.parquet is empty"),
        ({"papers.parquet": "PAR1 and no more"}, "out", "Spark failed while reading data/papers"),
        ({"_delta_log/0.json": "{}"}, "out", "Delta, Hudi or Iceberg"),
        ({"notes.txt": "mine"}, "data", "holds something other than an earlier build"),
        ({"notes.txt": "mine"}, "data/notes.txt", "holds something other than an earlier build"),
    ],
)
def test_unusable_places_are_refused(spark, files, output, message):
    for name, content in files.items():
        Path("data", name).parent.mkdir(parents=True)
        Path("data", name).write_text(content)
    before = sorted(Path().rglob("*"))
    with pytest.raises(CitesqlError, match=message):
        citesql.build_on_spark("data", output=output, spark=spark)
    assert sorted(Path().rglob("*")) == before


@pytest.mark.parametrize(
    ("second", "message"),
    [(pa.int64(), "different types"), (pa.timestamp("ns"), "in microseconds")],
)
def test_parquet_that_spark_cannot_read_is_refused_with_a_cure(spark, second, message):
    parts = {
        f"part-{n}": {"paper_id": ["a"], "year": pa.array([2000], type_)}
        for n, type_ in enumerate((pa.int32(), second))
    }
    with pytest.raises(CitesqlError, match=message):
        citesql.build_on_spark(write_parquet("papers", parts), output="out", spark=spark)


WORKS = [
    {"id": "W1", "publication_year": 2000, "referenced_works": [], "updated_date": "2010-01-01"},
    {
        "id": "W2",
        "publication_year": 2001,
        "referenced_works": ["W1"],
        "updated_date": "2009-01-01",
    },
    {
        "id": "W3",
        "publication_year": 2002,
        "referenced_works": ["W1", "W2", "W1"],
        "updated_date": None,
    },
    {
        "id": "W2",
        "publication_year": 2001,
        "referenced_works": ["W3"],
        "updated_date": "2010-01-01",
    },
]


def test_works_in_a_dataframe_give_their_newest_references(spark):
    from citesql.spark import inputs, plan, session
    from citesql.spark.engine import Engine
    from citesql.spark.folders import Location
    from citesql.spark.intake import SparkIntake

    works = spark.createDataFrame(pa.Table.from_pylist(WORKS)).coalesce(1)
    with plan.new_mirror() as con, session.opened(spark, None, {}) as own:
        engine = Engine(own, con, Location.of(own, "scratch"))
        SparkIntake(
            engine, inputs.expand(engine, [works], Location.of(own, "out")), ReadOptions()
        ).run()
        links = engine.execute("""
            select citing.id, cited.id
            from (select citing, unnest(cited) as cited from cs_base.reference_lists) as links
            join cs_base.reference_ids as citing on citing.code = links.citing
            join cs_base.reference_ids as cited on cited.code = links.cited
        """).fetchall()
    assert sorted(links) == [("W2", "W3"), ("W3", "W1"), ("W3", "W2")]


def test_works_without_references_are_refused(spark):
    write_parquet("data", {"works": {"id": ["W1"], "counts_by_year": [[{"year": 2020}]]}})
    with pytest.raises(CitesqlError, match=r"No work in data/works\.parquet has referenced_works"):
        citesql.build_on_spark("data", output="out", spark=spark)


def test_a_long_file_of_works_is_read_in_stretches_whose_lines_follow_on(monkeypatch):
    from citesql.spark import reading

    monkeypatch.setattr(reading, "SPOOL_BYTES", 1)
    records = [
        {"meta": {}, "results": WORKS[:3]},
        WORKS[3],
        WORKS[0] | {"id": None},
    ]
    batches = (
        pa.record_batch({"file": ["f"], "start": [0], "record": [json.dumps(record)]})
        for record in records
    )
    lines = []
    with pytest.raises(CitesqlError, match="part after 4 works, work 1, column id"):
        for _, found in reading.read_works({"f": (1, "part")}, batches):
            lines += [rows.columns["line"].to_pylist() for rows in found if rows.kind == "papers"]
    assert lines == [[1, 2, 3], [4]]


CELLS = """
    select * from (values
        (1, 2.5::double, 'İß\n', 7::bigint, [1, 2, 3], true),
        (2, -3.5, 'a\\b', -7, [], false),
        (3, 0.0009765625, '12.0', null, null, null),
        (4, null, null, 9223372036854775807, [null, 5], true)
    ) as cells(n, x, s, big, l, flag)
"""
QUERIES = [
    """select n / 3, big // 2, big % 2, cast(x as integer), round(x, 9), cast(x as varchar), lower(s),
    try_cast(s as integer), regexp_matches(s, 'ß$'), s like 'a\\b', s ilike 'A%', s = 'a\\b', length(s),
    concat(s, n, flag), s || n, concat(x, '!'), greatest(x, n), least(big, null), flag = 1,
    l[1], l[0], l[-1], l[n], l[2:], len(l), generate_series(n, 2), range(n, 3), h_index(l),
    case when s like '12%' then cast(s as double) end from cs_base.cells""",
    """select sum(big), sum(abs(big)), arg_max(s, n), arg_min(big, (x, n)), count_if(flag), median(x),
    count(distinct (s, flag)), len(list(s)), string_agg(s, ',' order by x desc) from cs_base.cells""",
    "select n, unnest(l), unnest(range(0, n)) + 1 from cs_base.cells order by all",
    "select cell.a, cell.b from (select {'a': n, 'b': l[1:2]} as cell from cs_base.cells)",
    """select n, rank() over by_x, count(*) over (by_x range current row) from cs_base.cells
    window by_x as (order by x) qualify row_number() over (order by big desc) < 4""",
    "select n, s from cs_base.cells union all by name select n as s, flag from cs_base.cells",
    "select row_number() over (order by x desc), n from cs_base.cells where n > 1",
]


@pytest.mark.parametrize("query", QUERIES, ids=range(len(QUERIES)))
def test_engines_agree_where_their_dialects_differ(spark, query):
    from citesql.spark import plan, session
    from citesql.spark.engine import Engine
    from citesql.spark.folders import Location

    with plan.new_mirror() as con, session.opened(spark, None, {}) as own:
        con.execute(f"create table cs_base.cells as {CELLS}")
        ours = Engine(own, con, Location.of(own, "scratch")).execute(query).fetchall()
        assert sorted(ours, key=str) == sorted(con.execute(query).fetchall(), key=str)


def test_the_command_can_leave_out_the_fits(spark, cli, monkeypatch):
    monkeypatch.setattr("citesql.spark.job.SparkJob.run", lambda job, *_: f"m is {job.m}")
    assert "m is None" in cli("spark", "build", "data", "--output", "out", "--no-fit").stderr
