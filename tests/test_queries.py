import pytest
from helpers import SMALL, load, write_tables

import citesql
from citesql.db import named_queries


def test_members_at_their_current_age_best_first(small):
    found = citesql.query("scholar_percentiles", benchmark="tenured")
    assert found[["scholar_id", "age", "p5_percentile"]].to_numpy().tolist() == [
        ["s2", 7, 0.75],
        ["s1", 7, 0.25],
    ]
    assert list(citesql.query("scholar_percentiles", age=1).year) == [2000, 2000, 2004]


def test_an_outsider_is_ranked_age_by_age(small):
    career = citesql.query("scholar_percentiles", benchmark="tenured", scholar="Three, scholar")
    assert list(career.age) == [1, 2, 3]
    assert not career.is_member.any()
    assert list(career.peers) == [2, 2, 2]
    assert career.p5_score[0] == pytest.approx(1 / 6)


@pytest.mark.parametrize("age", [None, 2])
def test_papers_add_up_to_the_score(small, age):
    options = {"scholar": "s3", "benchmark": "tenured", "age": age}
    papers = citesql.query("scholar_papers", **options)
    assert papers.percentile.sum() == pytest.approx(
        citesql.query("scholar_percentiles", **options).p5_score.iloc[-1]
    )
    assert list(papers.is_provisional) == [True, True]


def test_scholars_are_compared_at_the_age_all_have_reached(small):
    found = citesql.query("compare_scholars", scholar=["scholar two", "s3"])
    assert sorted(zip(found.scholar_id, found.age, found.year, strict=True)) == [
        ("s2", 3, 2002),
        ("s3", 3, 2006),
    ]


def test_paper_percentiles(small):
    assert citesql.query("paper_percentiles", age=5).paper_id.tolist() == ["p2", "p1", "p3"]
    outsider = citesql.query("paper_percentiles", paper="p4", benchmark="tenured")
    assert outsider.percentile.tolist() == pytest.approx([1 / 6, 2 / 3, 1])
    with pytest.raises(citesql.CitesqlError, match="No paper"):
        citesql.query("paper_percentiles", paper="p99")


def test_benchmark_summary(small):
    tenured = citesql.query("benchmark_summary").set_index("benchmark").loc["tenured"]
    assert tenured.tolist() == pytest.approx([3, 2, (5 + 1200 + 4) / 3, (6 + 1201) / 2])


def test_an_ambiguous_or_partial_name_lists_the_candidates():
    roster = 'scholar_id,name\ns1,Same Name\ns2,"Name, Same"\ns3,Other Name\n'
    citesql.load(write_tables("data", SMALL | {"scholars.csv": roster}))
    with pytest.raises(citesql.CitesqlError, match=r"(?s)ambiguous.*s1  Same Name.*s2  Name, Same"):
        citesql.query("scholar_percentiles", scholar="same name")
    for text in ("Other", "Ohter Name"):
        with pytest.raises(citesql.CitesqlError, match=r"(?s)candidates.*s3  Other Name"):
            citesql.query("scholar_percentiles", scholar=text)


def test_a_name_is_found_however_it_is_written():
    names = {"s1": "José Núñez-Li", "s2": "Jan Weiß", "s3": "Ida Sørby"}
    roster = "".join(f"{id_},{name}\n{id_}j,{name} Junior\n" for id_, name in names.items())
    load(
        SMALL
        | {"scholars.csv": f"scholar_id,name\n{roster}", "more.csv": "paper_id,scholar_id\np1,s3\n"}
    )
    for id_, typed in {"s1": "li nunez, JOSE", "s2": "weiss jan", "s3": "ida sørby"}.items():
        assert set(citesql.query("scholar_percentiles", scholar=typed).scholar_id) == {id_}


def test_built_in_queries_declare_what_they_use():
    for query in named_queries.built_in().values():
        assert query.parameters == named_queries.OwnQuery(query.name, query.sql).parameters


def test_a_query_on_members_says_why_an_imported_benchmark_has_no_rows(small, caplog):
    citesql.export_benchmark("tenured", "tenured.benchmark")
    citesql.import_benchmark("tenured.benchmark", name="theirs")
    assert not citesql.query("scholar_percentiles", benchmark="theirs").empty
    assert "no members here" not in caplog.text
    assert citesql.query("stability", benchmark="theirs", from_age=1, age=2).empty
    assert "no members here" in caplog.text
    with pytest.raises(citesql.CitesqlError, match="no members here"):
        citesql.plot("stability", benchmark="theirs")


def test_sql_has_the_udfs_whenever_it_has_a_use_for_them(small):
    listed = "select distinct function_name from duckdb_functions() where function_name = 'h_index'"
    assert len(citesql.run_sql(listed)) == 1
    script = "create table once as select 1 as x; select h_index([x]) as h from once"
    assert citesql.run_sql(script, write=True).h.tolist() == [1]
    citesql.run_sql("create macro g_index(counts) as -1", write=True)
    assert citesql.run_sql("select g_index([9, 0, 0]) as g").g.tolist() == [3]


def test_own_queries_have_bound_parameters(small, monkeypatch):
    sql = """-- Papers of a venue.
        -- $since integer = 2001: From when.
        select paper_id from papers where venue = $venue and year >= $since"""
    write_tables(
        "mine",
        {"venue.sql": sql, "h.sql": "select h_index([2, 2]) as h", "bad.sql": "drop view papers"},
    )
    monkeypatch.setenv("CITESQL_QUERIES", "mine")
    assert citesql.list_queries().set_index("query").description["venue"] == "Papers of a venue."
    assert citesql.query("venue", venue="Nature").paper_id.tolist() == ["p3"]
    assert citesql.query("venue", venue="x' or true --").empty
    assert citesql.query("h").h.tolist() == [2]
    for name, options, message in [
        ("venue", {}, "needs --venue"),
        ("venue", {"venue": "x", "since": "soon"}, "whole number"),
        ("venue", {"venu": "x"}, "Did you mean '--venue'"),
        ("bad", {}, "single SELECT"),
        ("scholar_percentile", {}, "Did you mean 'scholar_percentiles'"),
        ("scholar_percentiles", {"benchmark": "biolgy"}, "Did you mean 'biology'"),
    ]:
        with pytest.raises(citesql.CitesqlError, match=message):
            citesql.query(name, **options)


def test_sql_is_read_only_unless_asked(small):
    with pytest.raises(citesql.CitesqlError, match="--write"):
        citesql.run_sql("create table mine as select 1 as x")
    citesql.run_sql("create table mine as select g_index([9, 0, 0]) as x", write=True)
    assert citesql.run_sql("from mine").x.tolist() == [3]


def test_connections_work_side_by_side(small):
    with citesql.connect(small) as first, citesql.connect(small) as second:
        assert (
            first.sql("select h_index([1])").fetchall()
            == second.sql("select h_index([1])").fetchall()
            == [(1,)]
        )
        assert len(citesql.query("scholar_percentiles")) == 3
        with pytest.raises(citesql.CitesqlError, match="Close that connection"):
            citesql.refresh()
