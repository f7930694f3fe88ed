"""The models as a graph, and as they are rendered."""

import re

import duckdb
import pytest
import sqlglot
from helpers import SMALL, results, rows, write_tables
from sqlglot import exp

import citesql
from citesql.build import in_file, models, rendering

MODELS = models.in_build_order()


@pytest.fixture(scope="module")
def parsed(small_original):
    with duckdb.connect(small_original, read_only=True) as con:
        return {
            name: sqlglot.parse_one(rendering.render(con, model), dialect="duckdb")
            for name, model in MODELS.items()
        }


def test_a_model_is_known_to_read_every_table_that_a_parser_finds(parsed):
    for name, tree in parsed.items():
        tables = {f"{table.db}.{table.name}" for table in tree.find_all(exp.Table) if table.db}
        assert tables <= set(MODELS[name].reads), name


def test_a_views_columns_and_descriptions_are_what_a_parser_finds(parsed):
    for name in (name for name in MODELS if name.startswith("v1.")):
        found = {
            column.alias_or_name: " ".join(
                comment.strip()
                for node in column.walk()
                for comment in node.comments or []
                if comment.rstrip().endswith(".")
            )
            or None
            for column in parsed[name].selects
        }
        assert MODELS[name].columns == found, name


def test_a_stage_reads_only_itself_and_earlier_ones():
    stages = {
        name: models.STAGES.index(model.folder.removeprefix("models/"))
        for name, model in MODELS.items()
        if model.schema != "v1"
    }
    for name, stage in stages.items():
        later = {read for read in models.upstream_of([name]) if stages.get(read, 0) > stage}
        assert not later, name


def test_a_printed_model_runs_as_it_stands(small, cli):
    printed = cli("model", "career_scores").stdout
    assert "median(" not in printed
    assert rows(f"from ({printed}) order by all") == rows(
        "from cs_derived.career_scores order by all"
    )
    citesql.add_benchmark("typical", aggregate="median")
    assert "median(" in citesql.model_sql("sql/models/ranking/career_scores.sql")
    assert "Did you mean 'paper_ranks'" in cli("model", "paper_rank", fails=True).stderr


def test_every_listed_model_can_be_printed_without_a_database(cli):
    assert len(cli("model").stdout.split()) == len(MODELS)
    assert re.search(r"over \(same_age order by citations\)", citesql.model_sql("paper_ranks"))


def test_ranking_a_few_benchmarks_at_a_time_changes_nothing(monkeypatch):
    citesql.load(write_tables("data", SMALL), last_year=2006)
    citesql.add_benchmark("each", for_each="name", within="venue", paper_score="max")
    citesql.add_benchmark("typical", aggregate="median")
    views = ["benchmarks", "paper_standings", "scholar_standings", "scholar_papers"]
    together = results(views=views)
    monkeypatch.setattr(in_file, "AUTHORSHIPS_AT_ONCE", 1)
    citesql.refresh()
    assert results(views=views) == together
