import csv
import io
import json
import signal
import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest
from commands import CITESQL, heeding_ctrl_c, on_terminal
from helpers import SMALL, rows, write_tables

import citesql


def test_load_then_query(cli):
    write_tables("data", SMALL)
    loaded = cli("load", "data", "--last-year", 2006, env={"CITESQL_DB": "mine.duckdb"})
    assert loaded.stdout == ""
    assert "Reading data/papers.csv" in loaded.stderr
    assert "5 papers, 3 scholars and 1,219 citations" in loaded.stderr
    Path("mine.duckdb").chmod(0o444)
    found = cli("query", "--benchmark=tenured", "scholar_percentiles", "--db", "mine.duckdb")
    assert found.stdout.splitlines()[2].split()[:5] == ["s2", "Schölar", "Two", "7", "0.7500"]


def test_formats_agree(cli, small):
    words = ("query", "compare_scholars", "--scholar", "s1", "--scholar", "s3")
    expected = citesql.query("compare_scholars", scholar=["s1", "s3"]).p5_score.tolist()
    as_csv = csv.DictReader(io.StringIO(cli(*words, "--format", "csv").stdout))
    assert [float(row["p5_score"]) for row in as_csv] == expected
    assert [
        row["p5_score"] for row in json.loads(cli(*words, "--format", "json").stdout)
    ] == expected
    assert cli(*words, "--output", "out.parquet").stdout == ""
    assert pd.read_parquet("out.parquet").p5_score.tolist() == expected


def test_only_a_terminal_gets_a_shortened_table(cli, small):
    sql = "select range as n, repeat('x', 200) as text, 123456789 as big from range(100)"
    assert cli("sql", sql).stdout.count("x" * 200) == 100
    shown = on_terminal("sql", sql)
    assert "showing 40 of 100 rows" in shown
    assert shown.count("…  123456789") == 40
    assert max(map(len, shown.splitlines()[:-1])) <= 80


def test_text_stays_text(cli, small):
    sql = "select '=1+1' as a, -1 as b, '[red]' || chr(27) || '[2J' as c"
    assert cli("sql", sql, "--format", "csv").stdout.splitlines()[1].startswith("'=1+1,-1,")
    assert "[red]\\x1b[2J" in on_terminal("sql", sql)


@pytest.mark.parametrize("target", ["citesql.duckdb", "data/papers.csv"])
def test_output_never_overwrites_the_database_or_an_input(cli, target):
    citesql.load(write_tables("data", SMALL))
    before = Path(target).read_bytes()
    assert "another name" in cli("status", "--format", "csv", "--output", target, fails=True).stderr
    assert Path(target).read_bytes() == before


def test_listing_and_help_need_no_database(cli):
    assert "compare_scholars" in cli("query").stdout
    assert "--age INTEGER" in cli("query", "scholar_percentiles", "--help").stdout
    assert "no database at citesql.duckdb yet" in cli("status", fails=True).stderr


def test_a_closed_pipe_is_quiet(small):
    command = [*CITESQL, "sql", "from range(200000)"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.stderr.read() == b""


def test_benchmark_commands(cli, small):
    cli("benchmark", "add", "cell", "--papers", "venue = 'Cell'")
    assert "venue = 'Cell'" in cli("benchmark", "list").stdout
    cli("benchmark", "drop", "cell")
    assert rows("from benchmarks where benchmark = 'cell'") == []


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["sql"], "Missing argument"),
        (["sql", "from papers", "more"], "unexpected extra argument"),
        (["status", "--format", "xml"], "'xml' is not one of"),
        (["status", "--dbb", "x"], "No such option"),
        (["query", "status", "--db"], "requires an argument"),
        (["query", "scholar_percentiles", "--benchmrk", "all"], "--benchmark"),
        (["query", "scholar_percentiles", "--age", "1", "--age", "2"], "only once"),
        (["query", "--benchmark", "all"], "Name a query"),
        (["status", "--db", ":memory:"], "Name a file"),
    ],
)
def test_misuse_is_explained(cli, small, words, message):
    assert message in cli(*words, fails=True).stderr


@pytest.mark.parametrize(
    "words", [["query", "scholar_percentiles", "--scholar", "one scholar"], ["sql", "from papers"]]
)
def test_a_query_imports_no_heavy_library(cli, small, words):
    imports = cli(
        *words, "--db", small, "--format", "csv", env={"PYTHONPROFILEIMPORTTIME": "1"}
    ).stderr
    imported = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "duckdb" in imported
    assert not imported & {"numpy", "pandas", "pyarrow", "sklearn", "scipy", "sqlglot"}


def test_ctrl_c_in_the_middle_of_a_statement_is_quiet(small):
    blocked = "copy (from range(5000000)) to '/dev/stdout' (use_tmp_file false)"
    with subprocess.Popen(
        [*CITESQL, "sql", blocked],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=heeding_ctrl_c,
    ) as process:
        process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.communicate()[1] == ""
    assert process.returncode == 130


def test_an_id_may_start_with_a_dash(cli):
    citesql.load(
        write_tables(
            "data", {name: text.replace("s1", "-AboXyQAAAAJ") for name, text in SMALL.items()}
        )
    )
    scholar = ("--scholar", "-AboXyQAAAAJ")
    cli("query", "scholar_papers", *scholar, "-o", "after.csv")
    cli("query", "-o", "before.csv", *scholar, "scholar_papers")
    assert set(pd.read_csv("after.csv").paper_id) == {"p1", "p3"}
    assert Path("before.csv").read_text() == Path("after.csv").read_text()


def test_an_own_query_has_options_of_every_type(cli, small):
    header = "-- Echo.\n-- $on flag = true: A flag.\n-- $from_n integer[]: Numbers.\n"
    write_tables("mine", {"echo.sql": header + "select $on as a, $from_n as b, $word as c"})
    words = ("query", "echo", "--queries", "mine", "--format", "json", "--word", "-o")
    found = cli(*words, "--from-n", "-1", "--from-n=2", "--no-on").stdout
    assert json.loads(found) == [{"a": False, "b": [-1, 2], "c": "-o"}]
    assert json.loads(cli(*words).stdout) == [{"a": True, "b": None, "c": "-o"}]


def test_nanosecond_timestamps_load(cli):
    stamps = pd.to_datetime(["2001-02-03 04:05:06.123456789"]).as_unit("ns")
    pd.DataFrame({"paper_id": ["p"], "year": [2001], "seen": stamps}).to_parquet("papers.parquet")
    cli("load", "papers.parquet")
    assert rows("select paper_id, year from papers") == [("p", 2001)]


def test_version():
    assert on_terminal("--version").split() == ["citesql", citesql.__version__]


def test_a_study_names_the_extra_that_it_lacks(small, monkeypatch):
    monkeypatch.delitem(sys.modules, "citesql.studies.unit_roots", raising=False)
    monkeypatch.setitem(sys.modules, "statsmodels.tsa.stattools", None)
    with pytest.raises(citesql.CitesqlError, match=r"needs the extra citesql\[studies\]"):
        citesql.study("unit_roots")
