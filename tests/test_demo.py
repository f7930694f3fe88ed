import pytest
from helpers import SMALL, results, rows, write_tables

import citesql


def test_the_demo_is_seeded_and_marked(cli):
    citesql.demo(scholars=40, seed=3, db="again.duckdb", forecast=False)
    citesql.demo(scholars=30, seed=4, forecast=False)
    assert results() != results("again.duckdb")
    citesql.demo(scholars=40, seed=3, forecast=False)
    assert results() == results("again.duckdb")
    assert rows("select count(*) > count(distinct paper_id) from authorships") == [(True,)]
    assert rows(
        "select bool_and(name like 'Simulated%'), count(distinct field) > 1 from scholars"
    ) == [(True, True)]
    assert "simulated" in cli("query", "scholar_percentiles", "--benchmark", "tenured").stderr


def test_the_smallest_demo_has_a_tenured_scholar():
    citesql.demo(scholars=1)
    assert len(citesql.query("scholar_percentiles", benchmark="tenured")) == 1


def test_the_demo_never_overwrites_real_data(small):
    before = small.read_bytes()
    with pytest.raises(citesql.CitesqlError, match="never overwrites"):
        citesql.demo()
    assert small.read_bytes() == before


def test_real_data_never_mixes_with_the_demo():
    citesql.demo(scholars=5, forecast=False)
    with pytest.raises(citesql.CitesqlError, match="must not mix"):
        citesql.load(write_tables("data", SMALL))
