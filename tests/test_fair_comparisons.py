import re
import shutil

import brute_force
import numpy as np
import pytest
from commands import on_terminal
from helpers import ROOT, history, results, rows, write_tables
from scipy.stats import binomtest

import citesql
from citesql.build.fairness import advice

CITING = {
    "papers.csv": "paper_id,year\na,2000\nb,2001\nc,2002\nd,2002\ne,2003\n",
    "scholars.csv": "scholar_id\ns1\ns2\n",
    "authorships.csv": "paper_id,scholar_id\na,s1\na,guest\nb,S1\nc,guest\nc,s2\nd,s2\n",
    "references.csv": "citing_id,cited_id\nb,a\nc,a\nd,a\ne,a\nd,b\ne,d\n",
}


@pytest.fixture(scope="module")
def demo(tmp_path_factory):
    db = tmp_path_factory.mktemp("fair") / "demo.duckdb"
    citesql.demo(db=db, scholars=40, forecast=False)
    citesql.add_benchmark("mean", db=db, within="field", counting="fractional", aggregate="mean")
    citesql.add_benchmark("median", db=db, aggregate="median", paper_score="max", uncited="zero")
    citesql.add_benchmark("late", db=db, scholars="tenured", paper_score="p10", hindsight=True)
    return db


def advised(db="citesql.duckdb"):
    with citesql.connect(db) as con:
        return "\n".join(advice(con))


def test_contributions_add_up_to_the_score_under_every_option(demo):
    found = rows(
        "select benchmark, any_value(p5_score), sum(contribution) from scholar_standings "
        "join scholar_papers using (benchmark, scholar_id, age) group by benchmark, scholar_id, age",
        demo,
    )
    assert {"mean", "median", "late"} <= {name for name, score, _ in found if score}
    scores, sums = np.array([row[1:] for row in found], float).T
    np.testing.assert_allclose(sums, scores, rtol=0, atol=1e-9)


def test_hindsight_queries_end_where_the_scores_do(demo, caplog):
    ((last_year,),) = rows("select last_year from corpus", demo)
    found = citesql.query("scholar_percentiles", benchmark="late", db=demo)
    assert set(found.year) == {last_year - 9}
    assert f"scores end in {last_year - 9}" in caplog.text
    parts = citesql.query("scholar_papers", benchmark="late", scholar=found.scholar_id[0], db=demo)
    assert parts.contribution.sum() == pytest.approx(found.p5_score[0])


def test_the_options_leave_papers_that_can_be_forecast(demo):
    citesql.forecast(db=shutil.copy(demo, "citesql.duckdb"), horizons=1)
    forecast = rows("select distinct benchmark from paper_forecasts")
    assert {("mean",), ("median",), ("late",)} <= set(forecast)


def test_intervals_are_wilsons(demo):
    # SciPy takes only whole counts.
    for view, column, peers in [
        ("paper_percentiles", "percentile", "peers"),
        ("scholar_standings", "p5_percentile", "peers"),
        ("scholar_standings", "citations_percentile", "citations_peers"),
        ("scholar_standings", "h_index_percentile", "h_index_peers"),
        ("scholar_future_percentiles", "p5_percentile", "peers"),
    ]:
        found = rows(
            f"select distinct {column} * {peers} as k, {peers}, {column}_low, {column}_high "
            f"from {view} where k = round(k) order by md5(concat(k, {peers})) limit 20",
            demo,
        )
        assert len(found) == 20
        for count, total, *ours in found:
            interval = binomtest(int(count), total).proportion_ci(method="wilson")
            assert ours == pytest.approx(list(interval), abs=1e-12)


def test_shares_equal_brute_force(demo):
    found = rows(
        "select p5_score, top_1_share, top_10_share, share_below, share_level "
        "from scholar_percentiles where benchmark = 'all' and age = 1",
        demo,
    )
    peers = [row[0] for row in found]
    assert len(set(peers)) < len(peers)
    for score, *ours in found:
        tops = [brute_force.top_share(score, peers, share) for share in (0.01, 0.1)]
        below = sum(peer < score for peer in peers)
        assert ours == pytest.approx([*tops, below / len(peers), peers.count(score) / len(peers)])


def test_a_shared_paper_counts_once_in_a_roll_up(small):
    found = citesql.query("top_shares", by="tenured", age=3).set_index("unit")
    # At age 3 the counts are 5, 0, 1 and, for the one untenured paper, 8.
    columns = ["scholars", "papers", "top_10_share", "citation_ratio"]
    assert found.loc["true", columns].tolist() == pytest.approx([2, 3, 0, 2 / 3.5])
    assert found.loc["false", columns].tolist() == pytest.approx([1, 1, 0.4, 8 / 3.5])
    with pytest.raises(citesql.CitesqlError, match="no column dept"):
        citesql.query("top_shares", by="dept")


def test_the_manuals_dashboard_sql_is_the_named_query(demo):
    (sql,) = re.findall(r"```sql\n(.*?)```", (ROOT / "docs/benchmarks.md").read_text(), re.DOTALL)
    columns = ["papers", "top_1_share", "top_10_share", "citation_ratio"]
    named = citesql.query("top_shares", by="field", db=demo).sort_values("unit")
    manual = citesql.run_sql(sql, db=demo).sort_values("field")
    assert len(named) > 1
    np.testing.assert_allclose(manual[columns], named[columns])


def test_the_command_line_stores_options_and_marks_few_peers(small, cli):
    cli("benchmark", "add", "b", "--within", "Venue, year", "--aggregate", "mean", "--hindsight")
    assert "within venue,year; hindsight; aggregate mean" in cli("benchmark", "list").stdout
    shown = cli(
        "sql",
        "from (values ('a', 19, false), ('b', 20, false), ('c', 20, true)) as t (id, peers, is_incomplete)",
    )
    assert [line.split()[3:] for line in shown.stdout.splitlines()[2:]] == [["*"], [], ["!"]]
    assert "fewer than 20 peers" in shown.stderr


def test_a_terminal_shows_every_option(small):
    citesql.add_benchmark("b", within="venue,year", uncited="zero", aggregate="median")
    shown = on_terminal("benchmark", "list")
    assert {"venue,year;", "zero;", "median"} <= set(shown.split())
    assert max(map(len, shown.splitlines()[:-1])) <= 80


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"within": "vneue"}, "Did you mean 'venue'"),
        ({"within": "year; drop table x"}, "not among their columns"),
        ({"within": "field"}, "no paper has a value"),
        ({"within": "year,"}, "separated by commas"),
        ({"scholars_within": "venue"}, "start_decade"),
        ({"paper_score": "p7"}, "takes auto, p5, p10"),
        ({"counting": "fractional"}, "number of authors is unknown for 5 papers"),
        ({}, "Say what is in"),
    ],
)
def test_options_that_cannot_work_are_refused(small, options, message):
    with pytest.raises(citesql.CitesqlError, match=message):
        citesql.add_benchmark("b", **options)
    assert rows("select count(*) from benchmarks") == [(3,)]


def test_mixed_fields_and_empty_cells_are_pointed_out(small):
    assert advised() == ""
    fields = "paper_id,year,field\np1,2000,Law\np2,2000,Art\np3,2002,Art\n"
    citesql.load(write_tables("more", {"fields.csv": fields}))
    citesql.add_benchmark("fair", within="field")
    assert "papers of all, biology, tenured span several fields" in advised()
    assert "field is empty for 2 papers" in advised()
    found = rows(
        "select paper_group, peers from paper_percentiles where benchmark = 'fair' and age = 1"
    )
    assert set(found) == {("Law", 1), ("Art", 2), ("(none)", 2)}


def shares_of(scholar):
    found = citesql.query("scholar_papers", benchmark="b", scholar=scholar)
    return dict(zip(found.paper_id, found.contribution / found.percentile, strict=True))


def test_co_authors_count_whether_or_not_they_are_ranked():
    citesql.load(write_tables("data", CITING), last_year=2003)
    citesql.add_benchmark("b", counting="fractional")
    assert shares_of("s1") == pytest.approx({"a": 1 / 2, "b": 1})
    citesql.load(write_tables("more", {"counts.csv": "paper_id,year,author_count\na,2000,4\n"}))
    assert shares_of("s1")["a"] == pytest.approx(1 / 4)
    # That count shows the authorships to be partial, so the other papers' numbers are unknown.
    assert "number of authors is unknown for 3 papers" in advised()
    assert rows("select p5_score from current_standings where benchmark = 'b'") == [(None,)] * 2
    citesql.set_author_lists("complete")
    assert shares_of("s1") == pytest.approx({"a": 1 / 4, "b": 1})


def test_self_citations_go_and_come_back(small, cli):
    citesql.load(write_tables("data", CITING), last_year=2003, db="own.duckdb")
    before = results("own.duckdb")
    cli("set", "self-citations", "exclude", "--db", "own.duckdb")
    assert history("a", "own.duckdb") == {2000: 0, 2001: 0, 2002: 1, 2003: 2}
    assert "For 2 references the authors at one end are unknown" in advised("own.duckdb")
    counts = write_tables("counts", {"counts.csv": "paper_id,year,citations\nb,2002,1\n"})
    with pytest.raises(citesql.CitesqlError, match="self-citations include"):
        citesql.load(counts, db="own.duckdb")
    citesql.set_self_citations("include", db="own.duckdb")
    assert results("own.duckdb") == before


def test_self_citations_cannot_go_without_references_and_authors(small):
    with pytest.raises(citesql.CitesqlError, match="yearly counts, which do not say who cited"):
        citesql.set_self_citations("exclude")
    tables = {name: CITING[name] for name in ("papers.csv", "references.csv")}
    citesql.load(write_tables("data", tables), db="own.duckdb")
    with pytest.raises(citesql.CitesqlError, match="known authors"):
        citesql.set_self_citations("exclude", db="own.duckdb")
