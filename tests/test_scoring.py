import numpy as np
import pytest
from sklearn import metrics
from udf_calls import con, value

REFERENCES = {
    "r_squared": metrics.r2_score,
    "rmse": metrics.root_mean_squared_error,
    "mae": metrics.mean_absolute_error,
    "root_median_squared_error": lambda a, p: np.sqrt(np.median((a - p) ** 2)),
    "mean_percentage_error": lambda a, p: 100 * metrics.mean_absolute_percentage_error(a, p),
    "median_percentage_error": lambda a, p: 100 * np.median(abs(a - p) / a),
}


@pytest.mark.parametrize("name", REFERENCES)
def test_grouped_scores_match_a_reference_in_any_row_order(name):
    rng = np.random.default_rng(1)
    group, actual, predicted = rng.integers(7, size=200), *rng.lognormal(size=(2, 200))
    scores = []
    for order in (np.arange(200), rng.permutation(200)):
        con.register("cases", {"g": group[order], "a": actual[order], "p": predicted[order]})
        sql = f"select {name}(list(a), list(p)) from cases group by g order by g"
        scores.append([score for (score,) in con.execute(sql).fetchall()])
    expected = [REFERENCES[name](actual[group == g], predicted[group == g]) for g in range(7)]
    assert scores[0] == scores[1] == pytest.approx(expected)


@pytest.mark.parametrize("name", [*REFERENCES, "weighted_ks"])
def test_unknown_values_are_skipped_and_nothing_scores_null(name):
    whole = value(f"{name}([1, 4], [2, 7])")
    lists = "([1, null, 3, 4], [2, 5, 'inf'::double, 7]), (null, [1]), ([], []), ([1, 2], [1])"
    found = con.execute(f"select {name}(a, p) from (values {lists}) as t (a, p)").fetchall()
    assert found == [(whole,), (None,), (None,), (None,)]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("r_squared([0.1, 0.1, 0.1], [1, 2, 3])", None),
        ("mean_percentage_error([0, 10], [5, 11])", 10),
        ("share_within([10, 20, 0, 30], [11, 23, 0, 10], 0.1)", 0.5),
        ("share_within([10], [10], null)", None),
        ("z_score(70, 100, 85, 125)", 1.5),
        ("z_score(3, 3, 3, 3)", 0),
        ("z_score(4, 3, 3, 3)", None),
        ("interval_coverage([1, 5, 9, 10], [1, 1, 1, 1], [9, 9, 9, 9])", 0.75),
        ("interval_score([10, 20, 40], [8, 21, 30], [12, 30, 38], 0.8)", (4 + 19 + 28) / 3),
        ("interval_score([1], [0], [2], 80)", None),
        ("weighted_ks([0, 3, 8], [1, 6, 8])", 3 / 24**0.5),
    ],
)
def test_values_worked_out_from_the_definitions(expression, expected):
    assert value(expression) == pytest.approx(expected)
