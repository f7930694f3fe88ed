"""UDFs take what SQL naturally gives."""

import duckdb
import pytest
from udf_calls import con, value


def test_sums_are_counts():
    sums = "(select 2000 + i as year, sum(i) as n from range(6) as t(i) group by i)"
    assert value(f"[h_index(list(n)), g_index(list(n))] from {sums}") == [3, 3]
    assert value(f"running_totals(list(year), list(n), 0, min(year), 2002) from {sums}") == [
        0,
        1,
        3,
    ]
    assert value(f"career_totals([min(year)], [[sum(n)]])[1].citations from {sums}") == 15
    with pytest.raises(duckdb.Error, match="whole numbers"):
        value("g_index([0.5, 3.5])")


def test_arguments_can_be_named():
    assert value("wsb_fit([1, 9, 4], m := 10)") == value("wsb_fit([1, 9, 4], 'prior', 10)")
    assert value("wsb_fit([1, 9, 4], m := 10)") != value("wsb_fit([1, 9, 4])")
    assert (
        value("wsb_fit([1, 9, 4])")
        == con.cursor().sql("select wsb_fit([1, 9, 4])").fetchall()[0][0]
    )
    with pytest.raises(duckdb.BinderException):
        value("ultimate_impact(1, longevity := 10)")


@pytest.mark.parametrize(
    ("arguments", "dense"),
    [
        ("[2004, 2001, 2009], [3, 7, 50], 2000, 2005", "[0, 7, 0, 0, 3, 0]"),
        ("[1999, 2000, 2001], [1, 2, 4], 2000, 2002, m := 10", "[3, 4, 0], m := 10"),
        ("[null], [null], 2000, 2002", "[0, 0, 0]"),
        ("null, null, 2000, 2002", "[0, 0, 0]"),
        ("[2001], [null], 2000, 2002", "null"),
        ("[null], [4], 2000, 2002", "null"),
        ("[2001], [4], null, 2002", "null"),
        ("[2001], [4], 2003, 2002", "null"),
    ],
)
def test_years_without_a_row_count_as_zero(arguments, dense):
    assert value(f"wsb_fit_years({arguments})") == value(f"wsb_fit({dense})")


@pytest.mark.parametrize(
    ("lists", "message"), [("[2001, 2001], [1, 1]", "twice"), ("[2001], [1, 2]", "equally long")]
)
def test_years_that_do_not_match_the_counts_are_refused(lists, message):
    with pytest.raises(duckdb.Error, match=message):
        value(f"wsb_fit_years({lists}, 2000, 2005)")
