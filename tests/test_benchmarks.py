import pytest
from helpers import RESULTS, SMALL, results, rows, write_tables

import citesql


def test_built_in_benchmarks_follow_the_columns(small):
    listing = citesql.list_benchmarks()[["benchmark", "scholars", "papers"]]
    assert listing.to_numpy().tolist() == [["all", 3, 5], ["biology", 2, 4], ["tenured", 2, 3]]


def test_a_benchmark_survives_loads_and_leaves_no_trace_when_dropped(small):
    before = results()
    citesql.add_benchmark("O'Neil's \"Nature\"", papers="venue = 'Nature' -- a remark")
    write_tables(".", {"more.csv": "paper_id,year,venue\np9,2001,Nature\n"})
    citesql.load("more.csv")
    assert rows("select papers, scholars from benchmarks where not is_built_in") == [(3, 2)]
    citesql.unload("more.csv")
    citesql.drop_benchmark("O'Neil's \"Nature\"")
    assert results() == before


def test_changing_a_definition_must_be_asked_for(small):
    citesql.add_benchmark(
        "b", scholars="scholar_id in (select scholar_id from authorships where paper_id = 'p4')"
    )
    with pytest.raises(citesql.CitesqlError, match="--replace"):
        citesql.add_benchmark("b", scholars="tenured")
    citesql.add_benchmark("b", scholars="tenured", replace=True)
    assert rows("select scholars from benchmarks where benchmark = 'b'") == [(2,)]


@pytest.mark.parametrize(
    ("condition", "message"),
    [
        ("true; drop table cs_base.sources", "one expression"),
        ("true;", "syntax error"),
        ("true) or (true", "not an SQL expression"),
        ("select 1", "one expression"),
        ("exists (from read_csv('x.csv'))", "may read only"),
        ("paper_id in (select paper_id from paper_percentiles)", "may read only"),
        ("exists (from papers, lateral read_csv('x.csv'))", "may read only"),
        ("exists (from papers, lateral (from 'x.csv'))", "may read only"),
        ("paper_id in (select paper_id from papers using sample 2)", "random sample"),
        ("random() < 2", "calls random"),
        ("year < year(current_date)", "calls current_date"),
        ("year < year(ago(interval 1 year))", "can change between runs"),
        ("current_setting('threads') > 0", "calls current_setting"),
        ("yaer > 2000", "yaer"),
        ("year", "not true or false"),
        ("venue = 'nature'", "would be empty"),
    ],
)
def test_bad_conditions_are_refused(small, condition, message):
    with pytest.raises(citesql.CitesqlError, match=message):
        citesql.add_benchmark("b", papers=condition)
    assert rows("select count(*) from benchmarks") == [(3,)]


def test_built_in_and_unknown_benchmarks_cannot_be_dropped(small):
    with pytest.raises(citesql.CitesqlError, match="built in"):
        citesql.drop_benchmark("all")
    with pytest.raises(citesql.CitesqlError, match="Did you mean 'tenured'"):
        citesql.drop_benchmark("tenure")


@pytest.mark.parametrize(
    "definition",
    [
        {"papers": "venue = 'Nature' or year = 2006"},
        {
            "scholars": "scholar_id in (select scholar_id from authorships group by 1 having count(*) > 1)"
        },
    ],
)
def test_papers_after_the_last_year_make_nobody_a_member(definition):
    authorships = SMALL["authorships.csv"].replace("007,s3\n", "late,s3\n")
    tables = SMALL | {"authorships.csv": authorships, "late.csv": "paper_id,year\nlate,2006\n"}
    citesql.load(write_tables("data", tables), last_year=2005)
    citesql.add_benchmark("b", **definition)
    members = (
        "select scholar_id from current_standings where benchmark = 'b' and is_member order by 1"
    )
    assert rows(members) == [("s1",), ("s2",)]
    citesql.refresh(last_year=2006)
    assert rows(members) == [("s1",), ("s2",), ("s3",)]


def test_groups_follow_the_loaded_text_whatever_type_a_database_infers():
    def roster(*lines):
        return {"scholars.csv": "scholar_id,code,fte,chair\n" + "\n".join(lines)}

    office = roster("s1,3.1,1,yes", "s2,3.10,0.5,acting", "s3,3.1,1,yes")
    citesql.load(write_tables("office", SMALL | office), last_year=2006)
    citesql.add_benchmark("by_code", scholars_within="code")
    assert list(
        citesql.query("scholar_percentiles", benchmark="by_code", scholar="s2", age=1).peers
    ) == [1]
    citesql.add_benchmark("alike", scholars_within="fte,chair")
    citesql.export_benchmark("alike", "alike.benchmark")
    citesql.load(
        write_tables("one", SMALL | roster("s3,3.1,1,yes")), last_year=2006, db="one.duckdb"
    )
    citesql.import_benchmark("alike.benchmark", db="one.duckdb")
    here, there = (
        citesql.query("scholar_percentiles", benchmark="alike", scholar="s3", db=db).p5_percentile
        for db in ("citesql.duckdb", "one.duckdb")
    )
    assert list(here) == list(there)


def test_coauthors_after_the_last_year_do_not_make_author_lists_whole():
    tables = {
        "papers.csv": "paper_id,year\nold,2000\nlate,2002\n",
        "authorships.csv": "paper_id,scholar_id\nold,s1\nlate,s1\nlate,s2\n",
        "citations.csv": "paper_id,year,citations\nold,2001,1\nold,2002,1\n",
    }
    citesql.load(write_tables("data", tables), last_year=2001)
    with pytest.raises(citesql.CitesqlError, match="author"):
        citesql.add_benchmark("shared", counting="fractional")
    citesql.refresh(last_year=2002)
    citesql.add_benchmark("shared", counting="fractional")


def test_adding_changing_and_dropping_one_at_a_time_equals_ranking_all_anew(careers):
    citesql.add_benchmark("a", scholars="tenured", aggregate="median")
    citesql.add_benchmark("b", papers="year >= 2000", within="year")
    citesql.add_benchmark("tenured", scholars="not tenured")
    citesql.add_benchmark("a", papers="year < 2005", replace=True)
    citesql.add_benchmark("0", scholars="tenured", paper_score="max", aggregate="median")
    citesql.drop_benchmark("tenured")
    views = (*RESULTS, "benchmarks", "scholar_future_percentiles", "data_problems")
    piecemeal = results(views=views)
    citesql.refresh()
    assert results(views=views) == piecemeal


def test_for_each_adds_what_one_command_a_value_would(small):
    write_tables(".", {"more.csv": "scholar_id,Dept\ns1,King's\ns2,King's\ns3,Law\ns4,Art\n"})
    citesql.load("more.csv")
    before = results()
    assert citesql.add_benchmark("d", for_each="DEPT") == ["d:King's", "d:Law"]
    together = results()
    citesql.drop_benchmark("d:*")
    assert results() == before
    citesql.add_benchmark("d:King's", scholars="scholar_id in ('s1', 's2')")
    citesql.add_benchmark("d:Law", scholars="scholar_id = 's3'")
    assert results() == together
    assert citesql.add_benchmark("t", for_each="dept", scholars="tenured -- only") == ["t:King's"]
    citesql.add_benchmark("d", for_each="dept", scholars="not tenured", replace=True)
    assert rows("select benchmark from benchmarks where benchmark like 'd:%'") == [("d:Law",)]


@pytest.mark.parametrize(
    ("column", "message"), [("tenure", "Did you mean .*tenured"), ("field", "field has 0")]
)
def test_for_each_needs_a_column_with_values(small, column, message):
    with pytest.raises(citesql.CitesqlError, match=message):
        citesql.add_benchmark("d", for_each=column)


def test_refresh_puts_back_a_view_that_was_dropped(small):
    before = results()
    citesql.run_sql("drop view scholar_standings; drop view v1.paper_percentiles", write=True)
    citesql.refresh()
    assert results() == before


def test_a_macro_in_a_condition_is_held_to_the_same_rules(small):
    citesql.run_sql(
        "create macro late(y) as y + 1 > 2002; create macro coin() as random() < 2; "
        "create macro toss() as coin()",
        write=True,
    )
    citesql.add_benchmark("late", papers="late(year) and year in (from range(2000, 2005))")
    assert rows("select papers from benchmarks where benchmark = 'late'") == [(2,)]
    with pytest.raises(citesql.CitesqlError, match="calls random"):
        citesql.add_benchmark("b", papers="toss()")


def test_a_stored_condition_that_reads_a_file_is_not_run_again(small, caplog):
    write_tables(".", {"ids.csv": "id\np1\n"})
    citesql.add_benchmark("b", papers="year > 2000")
    condition = "paper_id in (select id from papers, lateral read_csv('ids.csv'))"
    citesql.run_sql("update cs_base.benchmarks set papers_condition = $1", [condition], write=True)
    citesql.refresh()
    assert "the benchmark is empty" in caplog.text
    assert rows("select papers from benchmarks where benchmark = 'b'") == [(0,)]
    citesql.drop_benchmark("b")
