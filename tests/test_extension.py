"""The script of macros, in processes that have no citesql."""

import json

import duckdb
import numpy as np
import pandas as pd
import pytest
from comparing import assert_matches
from helpers import SMALL, rows, write_tables
from other_clients import CURRENT, VERSIONS, run_on_duckdb
from scipy.special import ndtr
from scipy.stats import rankdata

import citesql

RANK_ACL = """
create table papers as from '{acl}/papers.csv';
create table authorships as from '{acl}/authorships.csv';
create table citations as
select cited_id as paper_id, year, count(*) as citations
from '{acl}/references.csv' join papers on paper_id = citing_id group by all;
create table prolific as from '{acl}/scholars.csv' where prolific;
create table theirs as from authorships semi join prolific using (scholar_id);
copy (
    select 'all' as benchmark, * from paper_percentiles_of('papers', 'citations', 2010) union all
    select 'prolific', * from paper_percentiles_of(papers, citations, 2010, 'theirs') where is_member
) to 'papers.parquet';
copy (
    select 'all' as benchmark, * from scholar_percentiles_of('papers', 'citations', 'authorships', 2010)
    union all
    select 'prolific', *
    from scholar_percentiles_of(papers, citations, authorships, 2010, members := 'prolific')
) to 'scholars.parquet';
copy (select x / 1000 as x, phi(x / 1000) as phi from range(-45000, 45000) as t(x)) to 'phi.parquet';
"""


@pytest.mark.parametrize("version", ["1.4.4", CURRENT])
def test_the_script_alone_ranks_acl(shared, cli, version):
    script = cli("extension").stdout + RANK_ACL.format(acl=shared / "data/acl")
    run_on_duckdb(version, "duckdb.connect().execute(sys.stdin.read())", given=script)
    for entity in ("paper", "scholar"):
        expected = pd.read_parquet(shared / f"expected/acl_{entity}_percentiles.parquet")
        keys = ["benchmark", f"{entity}_id", "age"]
        assert_matches(pd.read_parquet(f"{entity}s.parquet"), expected, keys)
    phi = pd.read_parquet("phi.parquet")
    np.testing.assert_allclose(phi.phi, ndtr(phi.x), rtol=0, atol=1e-14)


@pytest.fixture
def con():
    """The script, and helpers.SMALL as tables."""
    con = duckdb.connect().execute(citesql.extension_sql())
    for file in write_tables("data", SMALL).iterdir():
        con.execute(f"create table {file.stem} as from '{file}'")
    return con


@pytest.mark.parametrize(
    ("view", "call"),
    [
        ("paper_standings", "paper_percentiles_of(papers, citations, 2006)"),
        ("scholar_standings", "scholar_percentiles_of(papers, citations, authorships, 2006)"),
    ],
)
def test_every_column_equals_the_views(con, small, view, call):
    con.execute("create macro round(x, y) as -1; create macro sum(x) as -1")
    ranked = con.sql(f"from {call} order by all")
    expected = (
        f"select {', '.join(ranked.columns)} from {view} where benchmark = 'all' order by all"
    )
    assert ranked.fetchall() == rows(expected)


def test_register_adds_the_macros_to_a_read_only_file(small):
    sql = """
        with counts as (select paper_id, year, 1 as citations from papers)
        select count(*) as n, wilson_low(0.5, 10) as low from paper_percentiles_of(papers, counts, 2005)
    """
    assert citesql.run_sql(sql).round(4).to_numpy().tolist() == [[19, 0.2366]]
    with duckdb.connect(small, read_only=True) as con:
        assert con.execute(citesql.extension_sql(temporary=True)).sql(sql).fetchall()[0][0] == 19


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ("insert into citations values ('p2', 2003, 1)", "two rows for the paper p2"),
        ("insert into citations values ('p9', 2003, 1)", "the paper p9, which is not among"),
        ("insert into citations values (null, 2003, 1)", "the paper NULL"),
        ("insert into citations values ('p2', null, 1)", "year of citations to p2"),
        ("insert into citations values ('p2', 2004, null)", "count of citations to p2"),
        ("insert into citations values ('p2', 2004, -1)", "not -1"),
        ("alter table citations alter citations type double using citations + 0.5", "whole number"),
        ("insert into papers values ('p2', 2001, '', '')", "p2 is listed twice"),
        ("insert into papers values (null, 2001, '', '')", "no paper_id"),
        ("insert into papers values ('p9', null, '', '')", "year of the paper p9"),
        ("insert into papers values ('p9', 20010, '', '')", "year of the paper p9"),
        ("insert into authorships values ('p9', 's2')", "authorships name the paper p9"),
        ("insert into authorships values ('p1', null)", "no scholar_id"),
        ("insert into scholars (scholar_id) values ('s9')", "member s9"),
        ("delete from citations where year = 2006", "reaches only 2005"),
        ("set integer_division = true", "integer_division"),
        ("set default_order = 'desc'", "default_order"),
    ],
)
def test_bad_input_raises_even_if_the_caller_wants_other_rows(con, change, message):
    con.execute(change)
    call = "scholar_percentiles_of(papers, citations, authorships, 2006, scholars)"
    with pytest.raises(duckdb.Error, match=message):
        con.sql(f"select p5_percentile from {call} where scholar_id = 's3' limit 1").fetchall()
    if "authorships" not in change and "scholars" not in change:
        with pytest.raises(duckdb.Error, match=message):
            con.sql(
                "from paper_percentiles_of(papers, citations, 2006) where paper_id = 'p4'"
            ).fetchall()


def test_register_follows_the_script(con):
    assert citesql.register(con).sql("select h_index([2, 2]), g_index([4])").fetchall() == [(2, 1)]


def test_years_that_share_a_bit_are_no_repeat(con):
    con.execute("insert into citations values ('p2', 2003 - 62, 7)")
    sql = (
        "select citations from paper_percentiles_of(papers, citations, 2006) where paper_id = 'p2'"
    )
    assert con.sql(f"{sql} order by age").fetchall() == [(7,)] * 3 + [(1207,)] * 4


def test_any_value_is_ranked_within_groups_with_outsiders(con):
    chance = np.random.default_rng(1)
    staff = pd.DataFrame(
        {
            "value": chance.choice([*range(8), np.nan], 300),
            "age": chance.choice(["x", "y", None], 300),
            "level": chance.integers(2, size=300),
            "is_member": chance.random(300) < 0.6,
        }
    )
    con.register("staff", staff)
    call = "percentiles_of('staff', value, within := (age, level), is_member := is_member)"
    ranked = con.sql(f"from {call}").df()
    assert len(ranked) == 300
    for _, group in ranked.groupby(["age", "level"], dropna=False):
        peers = group.value[group.is_member].dropna().to_numpy()
        own = group.value.to_numpy()[:, None]
        expected = ((peers < own).mean(axis=1) + (peers <= own).mean(axis=1)) / 2
        np.testing.assert_allclose(group.percentile, np.where(group.value.isna(), np.nan, expected))
        assert set(group.peers) == {len(peers)}
    whole = con.sql("from percentiles_of(staff, -level)").df()
    np.testing.assert_allclose(whole.percentile, (rankdata(-whole.level) - 0.5) / 300)


SCALARS = """
select
    phi(x), ultimate_impact(x), ultimate_impact(x, 10), ultimate_impact(x, 0),
    wsb_curve(x, 2.8, 1.5, 1.1), wsb_curve(9.5, 2.8, 1.5, x, 10), wsb_curve(9.5, x, 1.5, 1.1),
    h_index(counts), h_index([]), h_index([1, null])
from (
    select unnest([null, -2, 0, 0.3, 1, 9.5]) as x,
        unnest([null, [0], [9], [3, 3, 3, 3], [1, 7, 2], [-1]]) as counts
)
order by x
"""


READ_SNAPSHOT = """
con = duckdb.connect(sys.argv[1], read_only=True)
assert len(con.sql("from current_paper_standings").fetchall()) == 15
print(json.dumps(con.sql(sys.argv[2]).fetchall()))
"""


@pytest.fixture(scope="module", params=[False, True], ids=["whole", "public"])
def snapshot(request, small_original, tmp_path_factory):
    copy = tmp_path_factory.mktemp("snapshot") / "copy.duckdb"
    citesql.export(copy, public=request.param, db=small_original)
    return copy


@pytest.mark.parametrize("version", VERSIONS)
def test_a_snapshots_macros_equal_the_udfs(snapshot, version):
    found = json.loads(run_on_duckdb(version, READ_SNAPSHOT, snapshot, SCALARS))
    expected = citesql.register(duckdb.connect()).sql(SCALARS).fetchall()
    np.testing.assert_allclose(np.array(found, float), np.array(expected, float), atol=1e-11)
