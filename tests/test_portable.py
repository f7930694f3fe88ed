from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from helpers import results, rows

import citesql
from citesql.ingest.simulation import simulate

BENCHMARKS = {
    "plain": {"scholars": "tenured"},
    "grouped": {
        "within": "field,year",
        "scholars_within": "field,start_decade",
        "counting": "fractional",
        "uncited": "zero",
    },
    "late": {
        "scholars": "tenured",
        "paper_score": "mean",
        "hindsight": True,
        "aggregate": "median",
    },
}


@pytest.fixture(scope="module")
def corpus():
    return {name: table.to_pandas() for name, table in simulate(60, seed=3).items()}


@pytest.fixture(scope="module")
def office(corpus, tmp_path_factory):
    db = tmp_path_factory.mktemp("office") / "office.duckdb"
    citesql.load(corpus, db=db, last_year=2024)
    for name, options in BENCHMARKS.items():
        citesql.add_benchmark(name, db=db, **options)
        citesql.export_benchmark(name, db.with_name(name), db=db)
    return db


def test_a_candidate_gets_exactly_the_values_of_the_office(corpus, office):
    scholars = corpus["scholars"].groupby("tenured").head(1)
    authorships = corpus["authorships"].merge(scholars[["scholar_id"]])
    theirs = {
        name: corpus[name][corpus[name].paper_id.isin(authorships.paper_id)]
        for name in ("papers", "citations")
    }
    citesql.load(theirs | {"scholars": scholars, "authorships": authorships}, last_year=2024)
    for name in BENCHMARKS:
        assert citesql.import_benchmark(office.with_name(name)) == name
    for view, columns, ids in [
        ("scholar_standings", "* exclude (is_member)", scholars.scholar_id),
        ("scholar_papers", "*", scholars.scholar_id),
        ("paper_standings", "* exclude (is_member)", authorships.paper_id),
    ]:
        sql = (
            f"select {columns} from {view} where benchmark in {tuple(BENCHMARKS)} "
            f"and {ids.name} in {tuple(ids)} order by all"
        )
        assert rows(sql) == rows(sql, office) != []
    found = citesql.query("scholar_percentiles", benchmark="plain")
    assert len(found) == found.p5_percentile.count() == 2
    pd.testing.assert_frame_equal(
        *(citesql.query("benchmark_summary", benchmark="plain", db=db) for db in (None, office))
    )
    citesql.export_benchmark("grouped", "again")
    assert Path("again").read_bytes() == office.with_name("grouped").read_bytes()


def test_the_file_holds_no_ids_names_or_conditions(corpus, office):
    table = pq.read_table(office.with_name("grouped"))
    text = table.to_pandas().to_csv() + repr(
        pq.read_table(office.with_name("plain")).schema.metadata
    )
    private = [*corpus["scholars"].scholar_id, *corpus["scholars"].name, *corpus["papers"].field]
    assert [word for word in {*private, "tenured"} if word in text] == []


def test_an_import_leaves_no_trace_when_dropped(small, cli):
    before = results()
    cli("benchmark", "export", "all", "--output", "everyone.benchmark")
    cli("benchmark", "import", "everyone.benchmark")
    with pytest.raises(citesql.CitesqlError, match="--replace"):
        citesql.import_benchmark("everyone.benchmark")
    citesql.import_benchmark("everyone.benchmark", replace=True)
    assert rows(
        "select distinct peers from scholar_standings where benchmark = 'everyone' and age = 1"
    ) == [(3,)]
    for target in ("everyone.benchmark", "citesql.duckdb"):
        with pytest.raises(citesql.CitesqlError, match="another name"):
            citesql.export_benchmark("all", target)
    citesql.drop_benchmark("everyone")
    assert results() == before


def test_damaged_and_foreign_files_are_refused(small, office):
    whole = office.with_name("plain").read_bytes()
    table = pq.read_table(office.with_name("plain"))
    Path("cut").write_bytes(whole[:-30])
    Path("flipped").write_bytes(whole[:900] + bytes(40) + whole[940:])
    Path("text").write_text("paper_id,year\n")
    pq.write_table(pa.table({"x": [1]}), "foreign")
    pq.write_table(table.slice(1), "edited")
    newer = table.schema.metadata | {b"citesql_benchmark": b"2"}
    pq.write_table(table.replace_schema_metadata(newer), "newer")
    for name, message in {
        "cut": "damaged",
        "flipped": "damaged",
        "text": "not a benchmark file",
        "foreign": "not a benchmark file",
        "edited": "changed after",
        "newer": "newer citesql",
        "absent": "no file",
    }.items():
        with pytest.raises(citesql.CitesqlError, match=message):
            citesql.import_benchmark(name)


def test_data_that_would_not_compare_is_refused(small, office):
    for name, message in {"grouped": "no paper has a value", "late": "up to 2024"}.items():
        with pytest.raises(citesql.CitesqlError, match=message):
            citesql.import_benchmark(office.with_name(name))
    tables = {
        "papers": pd.DataFrame({"paper_id": ["a", "b"], "year": [2000, 2001]}),
        "authorships": pd.DataFrame({"paper_id": ["a", "b"], "scholar_id": ["s", "t"]}),
        "references": pd.DataFrame({"citing_id": ["b"], "cited_id": ["a"]}),
    }
    citesql.load(tables, db="own.duckdb", last_year=2001)
    citesql.set_self_citations("exclude", db="own.duckdb")
    citesql.export_benchmark("all", "clean", db="own.duckdb")
    with pytest.raises(citesql.CitesqlError, match="exclude self-citations"):
        citesql.import_benchmark("clean")
    citesql.import_benchmark("clean", db="own.duckdb")
    with pytest.raises(citesql.CitesqlError, match="Drop it first"):
        citesql.set_self_citations("include", db="own.duckdb")
