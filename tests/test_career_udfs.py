from itertools import accumulate

import brute_force
import pytest
from hypothesis import given
from hypothesis import strategies as st

import citesql

LAST_YEAR = 2010
CON = citesql.connect(":memory:")


@st.composite
def runs(draw):
    published = draw(st.integers(2000, LAST_YEAR))
    first_age = draw(st.integers(1, LAST_YEAR - published + 1))
    most = LAST_YEAR - published - first_age + 2
    yearly = draw(st.lists(st.sampled_from([0, 1, 3, 10**8]), min_size=1, max_size=most))
    return {"published": published, "first_age": first_age, "totals": list(accumulate(yearly))}


def by_age(run):
    return dict(enumerate(run["totals"], run["first_age"]))


@given(
    st.lists(st.tuples(st.integers(1995, 2015), st.integers(0, 50))),
    st.integers(0, 9),
    st.integers(2000, 2010),
    st.integers(2000, 2010),
)
def test_running_totals_equal_sums_up_to_each_year(entries, opening, first, last):
    years, counts = [year for year, _ in entries], [count for _, count in entries]
    found = CON.execute(
        "select running_totals($1::integer[], $2::integer[], $3, $4, $5) from range(3)",
        [years, counts, opening, first, last],
    ).fetchall()
    sums = [sum(n for at, n in entries if at <= year) for year in range(first, last + 1)]
    assert found == [([opening + total for total in sums],)] * 3


def test_a_running_total_too_large_to_store_is_refused():
    with pytest.raises(Exception, match="not in range"):
        CON.execute("select running_totals([1, 1], [2000000000, 2000000000], 0, 1, 1)").fetchall()


@given(st.lists(runs(), min_size=1))
def test_career_totals_equal_brute_force(papers):
    firsts = [paper["published"] + paper["first_age"] - 1 for paper in papers]
    ((found,),) = CON.execute(
        "select career_totals($1, $2)", [firsts, [paper["totals"] for paper in papers]]
    ).fetchall()
    years = {}
    for paper in papers:
        for age, total in by_age(paper).items():
            years.setdefault(paper["published"] + age - 1, []).append(total)
    assert {tuple(row.values()) for row in found if row["papers"]} == {
        (year, len(counts), sum(counts), brute_force.h_index(counts))
        for year, counts in years.items()
    }
