"""The descriptive figures of the rank-percentile paper, against pandas and SciPy."""

import numpy as np
import pandas as pd
import pytest
from careers import LAST, tables
from scipy import stats

import citesql


def by_age(view, column, benchmark="all"):
    rows = citesql.run_sql(f"from {view} where benchmark = '{benchmark}'")
    return rows.pivot(index=rows.columns[1], columns="age", values=column)


def test_stability_on_acl_is_as_expected(acl):
    found = citesql.study("stability", db=acl, from_age=5, age=[10, 15, 20, 30])
    correlations = found.groupby("indicator").correlation.agg(list)
    assert correlations["paper"] == pytest.approx([0.9490, 0.9411, 0.9365, 0.8654], abs=5e-5)
    assert correlations["scholar"] == pytest.approx([0.9185, 0.8697, 0.8471, 0.7387], abs=5e-5)


def test_stability_fits_the_line_of_every_indicator(careers):
    found = citesql.query("stability", benchmark="tenured", from_age=4, age=9).set_index(
        "indicator"
    )
    pairs = {
        indicator: by_age(view, column, "tenured")[[4, 9]].dropna()
        for indicator, view, column in [
            ("paper", "paper_percentiles", "percentile"),
            ("scholar", "scholar_percentiles", "p5_percentile"),
            ("citations", "scholar_percentiles", "citations_percentile"),
            ("h_index", "scholar_percentiles", "h_index_percentile"),
        ]
    }
    later = by_age(
        "(from scholar_future_percentiles where from_age = 4)", "p5_percentile", "tenured"
    )
    pairs["future"] = pd.concat([pairs["scholar"][4], later[9]], axis=1).dropna()
    for indicator, pair in pairs.items():
        line = stats.linregress(pair[4], pair[9])
        expected = [len(pair), line.rvalue, line.slope, line.stderr, line.intercept]
        assert found.loc[indicator, "cases":"intercept"].tolist() == pytest.approx(
            expected, abs=1e-7
        )

    grid = citesql.query("stability_density", benchmark="tenured", from_age=4, age=9, bins=2)
    cells = (pairs["paper"] >= 0.5).value_counts().sort_index()
    assert grid.cases.tolist() == cells.tolist()


def test_two_cases_give_no_correlation(small):
    found = citesql.query("stability", indicator="scholar", from_age=1, age=7)
    assert found.cases.tolist() == [2]
    assert found[["correlation", "slope", "standard_error"]].isna().all(axis=None)


@pytest.mark.parametrize("query", ["stability", "stability_density"])
def test_an_unknown_indicator_is_refused(small, query):
    with pytest.raises(citesql.CitesqlError, match="--indicator takes"):
        citesql.query(query, indicator="papers")


def test_citations_against_percentiles(careers):
    counts = by_age("paper_percentiles", "citations")
    paths = citesql.query("percentile_paths", citations=3, age=8)
    assert set(paths.paper_id) == set(counts.index[counts[5] == 3])
    assert paths.age.max() == 8
    assert citesql.query("percentile_paths").paper_id.nunique() >= 10

    groups = citesql.query("percentile_groups", age=12, bins=4)
    late = np.log1p(counts[12].dropna())
    expected = counts[5].groupby(np.minimum(late / late.max() * 4 // 1, 3)).mean()
    assert groups.early_citations.tolist() == pytest.approx(expected.tolist())


def test_stationarity_and_careers_by_year(careers):
    given = tables()
    began = given["authorships"].merge(given["papers"]).groupby("scholar_id").year.min()
    at_6 = by_age("scholar_percentiles", "p5_percentile")[6].dropna()
    found = citesql.query("stationarity", age=6, span=10).set_index("first_year")
    assert found["median"].to_dict() == pytest.approx(
        at_6.groupby(began // 10 * 10).median().to_dict()
    )
    assert found.trend.iloc[0] == pytest.approx(np.polyfit(began[at_6.index], at_6, 1)[0], abs=1e-8)

    years = citesql.query("papers_and_careers").set_index("first_year")
    assert years.papers.to_dict() == given["papers"].year.value_counts().to_dict()
    assert years.careers[years.careers > 0].to_dict() == began.value_counts().to_dict()


def test_class_agreement(careers):
    columns = ["p5_percentile", "citations_percentile", "h_index_percentile"]
    p5, cited, h = (by_age("scholar_percentiles", name)[5].dropna() * 4 // 1 for name in columns)
    table = citesql.query("class_agreement", age=5).query(
        "indicator == 'scholar' & other == 'h_index'"
    )
    assert table.scholars.tolist() == [
        ((p5 == a) & (h == b)).sum() for a in range(4) for b in range(4)
    ]
    assert table.agreement.iloc[0] == pytest.approx((p5 == h).mean())
    assert table.all_three.iloc[0] == pytest.approx(((p5 == h) & (p5 == cited)).mean())


def test_robustness_compares_with_a_benchmark_that_scores_otherwise(careers):
    found = citesql.study("robustness", benchmark="tenured", years=12).set_index(
        ["paper_score", "age"]
    )
    assert len(found) == 4 * 12
    assert found.loc["p10", 5].mean_distance == 0
    citesql.add_benchmark("best", scholars="tenured", paper_score="max")
    scores, ranks = (
        [by_age("scholar_percentiles", column, name)[12].dropna() for name in ("tenured", "best")]
        for column in ("p5_score", "p5_percentile")
    )
    row = found.loc["max", 12]
    assert row.score_correlation == pytest.approx(np.corrcoef(*scores)[0, 1])
    assert row.wilcoxon_p == pytest.approx(stats.wilcoxon((ranks[1] - ranks[0]).round(12)).pvalue)

    later = citesql.study("robustness", benchmark="tenured", paper_score="p10", hindsight=True)
    assert later.mean_distance[0] > 0


def test_unit_roots_against_the_formulas(careers):
    series = by_age("scholar_percentiles", "p5_percentile").loc[:, :20].dropna().to_numpy()
    found = citesql.study("unit_roots", indicator="scholar", years=20).set_index(["series", "test"])
    for form, values in (("level", series), ("difference", np.diff(series))):
        lines = [stats.linregress(one[:-1], np.diff(one)) for one in values]
        statistics = np.array([line.slope / line.stderr for line in lines])
        row = found.loc[form, "dickey_fuller"]
        assert row["median"] == pytest.approx(np.median(statistics))
        assert row.share_stationary == pytest.approx((statistics < row.critical_value).mean())
    kpss = found.xs("kpss", level="test").share_stationary
    assert kpss["difference"] > kpss["level"]
    with pytest.raises(citesql.CitesqlError, match="fewer --years"):
        citesql.study("unit_roots")


def test_artificial_scholars_leave_the_database_unchanged(careers):
    before = careers.read_bytes()
    found = citesql.study("artificial_scholars", first_year=1995, years=30)
    assert careers.read_bytes() == before
    a, b, c = (found[found.scholar == name].set_index("age") for name in "ABC")
    assert len(a) == LAST - 1995 + 1

    peers = citesql.run_sql(
        "from scholar_percentiles where benchmark = 'all' and year - age = 1994"
    )
    assert (found.peers == peers.scholar_id.nunique() + 3).all()
    assert (a.papers > peers.groupby("age").papers.quantile(0.9, interpolation="lower")).all()
    assert (b.h_index_percentile == c.h_index_percentile).all()
    assert (b.p5_percentile > c.p5_percentile).all()
    assert b.citations_percentile[10] > b.p5_percentile[10]
    with pytest.raises(citesql.CitesqlError, match="began in 1900"):
        citesql.study("artificial_scholars", first_year=1900)
