"""What can be known of a build on Spark without Spark."""

import re
import subprocess
import sys
from pathlib import Path

import every_option
import pytest
from helpers import ROOT
from sqlglot import exp

import citesql
from citesql import CitesqlError
from citesql.build import checks, models, rendering
from citesql.db import sqlfiles
from citesql.spark import plan
from citesql.spark.translation import spark_sql, translate

OUTPUTS = ("paper_percentiles", "scholar_percentiles", "benchmarks", "corpus", "data_problems")


@pytest.fixture(scope="module")
def con(tmp_path_factory):
    db = tmp_path_factory.mktemp("translation") / "every_option.duckdb"
    every_option.build(db, with_indicators=False)  # Spark has no further indicators.
    with citesql.connect(db, read_only=False) as con:
        yield con


@pytest.fixture(scope="module")
def translations(con):
    graph = models.in_build_order()
    optional = {name for name, model in graph.items() if model.is_optional}
    names = [f"v1.{view}" for view in OUTPUTS]
    for name in reversed(graph):
        if name in names:
            names += [read for read in graph[name].reads if read not in optional]
    texts = {name: rendering.render(con, graph[name]) for name in graph.keys() & names}
    texts |= {sqlfiles.header_comment(check)[0]: check for check in checks.all_checks()}
    found = {name: translate(con, text) for name, text in texts.items()}
    return {name: [item.tree, *item.tables.values()] for name, item in found.items()}


def test_every_model_and_check_that_a_build_needs_translates(translations):
    assert len(translations) > 60
    assert all(spark_sql(tree) for trees in translations.values() for tree in trees)


def test_no_window_has_all_papers_or_scholars_of_an_age(translations):
    """A window is partitioned by something of one paper or scholar, or runs over a tally."""
    over_tallies = {
        *("benchmark_keys", "calendar", "missing_years", "source_names", "source_spans"),
        *("silences", "yearly_totals", "paper_ranks", "scholar_ranks", "cut_exports"),
        "kept_scholars",  # Engine numbers these by a sort.
    }
    own = {"paper_key", "paper_id", "citing_key", "identity", "unknown_id", "title", "signature"}
    own |= {"scholar_key", "scholar_id", "author_id"}
    for name, trees in translations.items():
        for window in (window for tree in trees for window in tree.find_all(exp.Window)):
            tables = {table.alias for table in window.parent_select.find_all(exp.Table)}
            keys = window.args.get("partition_by") or []
            columns = {column.name for key in keys for column in key.find_all(exp.Column)}
            is_small = name.partition(".")[2] in over_tallies or tables <= {"benchmark_keys"}
            assert columns & own or is_small, (name, window.sql())


@pytest.mark.parametrize(
    "sql",
    [
        "select entropy(year) from v1.papers",
        "select histogram(year) from v1.papers",
        "select list(year order by title) from v1.papers",
        "select year from v1.papers using sample 1",
        "select year from v1.papers where year > all (select 1)",
    ],
)
def test_what_is_not_known_to_agree_is_refused(con, sql):
    with pytest.raises(CitesqlError, match="cannot run on Spark"):
        translate(con, sql)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[a]\nwithn = 'field'", "Did you mean 'within'"),
        ("[a]\ncounting = 'half'", "--counting takes full or fractional"),
        ("[a]\npapers = 5", "papers must be text"),
        ("[a]", "Say what is in 'a'"),
        ("[all]\nwithin = 'field'", "always everyone"),
        ("papers = 'true'", "must be a table"),
        ("[a", "is not a TOML file"),
    ],
)
def test_a_bad_file_of_benchmarks_is_refused(text, message):
    Path("benchmarks.toml").write_text(text)
    with pytest.raises(CitesqlError, match=message):
        plan.read(plan.new_mirror(), None, "benchmarks.toml")


def test_without_pyspark_the_command_says_what_to_install():
    hidden = "import sys; sys.modules['pyspark'] = None; from citesql.cli import main; main()"
    words = [sys.executable, "-c", hidden, "spark", "build", "data", "--output", "out"]
    done = subprocess.run(words, capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), list(Path().iterdir())) == (1, 1, [])
    assert "pip install '.[spark]'" in done.stderr


def test_without_java_the_command_says_what_to_install(cli):
    done = cli("spark", "build", "data", "-o", "out", env={"PATH": "", "JAVA_HOME": ""}, fails=True)
    assert "Java 17" in done.stderr


def test_nothing_else_imports_pyspark():
    sources = [*ROOT.glob("citesql/**/*.py"), *ROOT.glob("udfs/*.py")]
    importers = {
        path.parent.name
        for path in sources
        if re.search(r"^(from|import) pyspark", path.read_text("utf-8"), re.MULTILINE)
    }
    assert importers == {"spark"}
