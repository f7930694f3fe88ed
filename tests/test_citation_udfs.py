import duckdb
import numpy as np
import pandas as pd
import pyarrow as pa
import pytest
import simulated
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.optimize import least_squares
from scipy.special import ndtr
from udf_calls import con, value

FITS = [
    "wsb_fit(counts)",
    "wsb_fit(counts, 'least_squares')",
    *(f"{name}_fit(counts)" for name in ("logistic", "bass", "gompertz", "lognormal")),
]


def fitted(call, histories):
    con.register("histories", pa.table({"counts": pa.array(histories, pa.list_(pa.float64()))}))
    return [fit for (fit,) in con.execute(f"select {call} from histories").fetchall()]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("ultimate_impact(1)", 51.548),
        ("ultimate_impact(0.25)", 8.521),
        ("ultimate_impact(1, 10)", 17.183),
        ("phi(-1)", 0.1587),
        ("wsb_curve(exp(2), 2, 2, 0.7)", 51.548),
        ("wsb_curve(0, 2, 2, 0.7)", 0),
        ("impact_factor(2, ln(2.5), 0.1)", 51.548 / 2),
        ("logistic_curve(4, 100, 1, 4 - ln(3))", 75),
        ("gompertz_curve(2, 100, -1, 0.5)", 36.788),
        ("bass_curve(ln(2), 100, 0.25, 0.75)", 20),
        ("lognormal_curve(exp(1), 100, 2, 1)", 15.866),
        ("wsb_curve(1, 1, 1, 0)", None),
        ("wsb_curve(1, 1, 1, 1, null)", None),
        ("ultimate_impact(1e6)", None),
        ("phi(null)", None),
        ("wsb_fit([1, 2, 3], null)", None),
    ],
)
def test_check_values(expression, expected):
    assert value(expression) == pytest.approx(expected, abs=1e-3)


def test_least_squares_repeats_figure_1e(shared):
    counts = pd.read_csv(shared / "data/wsb_figure_1e.csv").citations.tolist()
    (fit,) = fitted(FITS[1], [counts])
    found = fit["fitness"], fit["immediacy"] + np.log(365.25), fit["longevity"]
    assert found == pytest.approx((2.803, 7.367, 1.122), abs=5e-4)


@pytest.mark.parametrize(
    ("name", "call", "truth"),
    [
        ("wsb", FITS[1], (2.5, 1.7, 0.9)),
        ("wsb", FITS[0], (6.1, 1.37, 0.83)),
        ("logistic", FITS[2], (400, 0.5, 9)),
        ("bass", FITS[3], (300, 0.02, 0.3)),
        ("gompertz", FITS[4], (250, -1.5, 0.2)),
        ("lognormal", FITS[5], (90, 2, 0.8)),
    ],
)
def test_a_curve_gives_back_its_parameters(name, call, truth):
    curve = f"{name}_curve(age - 0.5, {', '.join(map(str, truth))})"
    totals = value(f"list({curve} order by age) from range(1, 31) as ages (age)")
    (fit,) = fitted(call, [np.diff(totals, prepend=0)])
    assert list(fit.values())[:3] == pytest.approx(truth, rel=3e-3)


def test_least_squares_is_as_good_as_scipy():
    rng = np.random.default_rng(2)
    counts = simulated.yearly_counts(rng, *simulated.parameters(rng, 60), 20)
    counts = counts[counts.sum(axis=1) >= 10]

    def misses(point, totals):
        spent = ndtr((np.log(np.arange(20) + 0.5) - point[1]) / point[2])
        return 30 * np.expm1(point[0] * spent) - totals

    for totals, fit in zip(counts.cumsum(axis=1), fitted(FITS[1], list(counts)), strict=True):
        bounds = ([0, -3, 0.05], [30, 12, 10])
        theirs = least_squares(misses, [1, 1.5, 1], bounds=bounds, args=(totals,))
        assert (misses(list(fit.values()), totals) ** 2).sum() / 2 <= theirs.cost * 1.0001


def test_the_likelihood_recovers_parameters_from_noisy_histories():
    rng = np.random.default_rng(3)
    truth = simulated.parameters(rng, 2000)
    counts = simulated.yearly_counts(rng, *truth, 25)
    fits, cited = pd.DataFrame(fitted(FITS[0], list(counts))), counts.sum(axis=1) >= 50
    for name, true in zip(("fitness", "immediacy", "longevity"), truth, strict=True):
        errors = (fits[name] - true)[cited]
        assert abs(errors.median()) < 0.05
        assert errors.abs().median() < 0.13
    assert (fits.status == "second act").mean() < 0.015


@pytest.mark.parametrize(
    ("counts", "status"),
    [
        ([2, 15, 22, 19, 15, 11, 9, 7, 5, 5, 3, 3], "ok"),
        ([2, 15, 22, 12, 6, 3, 2, 1, 1, 2, 14, 30, 45], "second act"),
        ([1, 2, 1, 0, 1, 0, 0, 1, 0, 0, 1, 20, 60, 90], "not peaked"),
        ([2, 15, 22], "too short"),
        ([0, 0, 1, 2, 4, 8, 15, 26], "not peaked"),
        ([1, 2, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0], "few citations"),
    ],
)
def test_status(counts, status):
    assert value(f"wsb_fit({counts}).status") == status


@pytest.mark.parametrize("call", FITS)
def test_a_list_that_is_no_history_gives_null(call):
    assert fitted(call, [None, [], [1, None, 3], [1, -2, 3], [1, np.nan, 2]]) == [None] * 5


@pytest.mark.filterwarnings("error")
@settings(max_examples=12)
@given(st.lists(st.lists(st.sampled_from([0, 0, 1, 7, 10**6, 10**8]), min_size=1, max_size=12)))
def test_any_history_gives_finite_numbers(histories):
    histories = [*histories, [0] * 9, [10**6], [0, 0, 0, 10**6], [10**6, 0, 0, 0]]
    for call in FITS:
        for counts, fit in zip(histories, fitted(call, histories), strict=True):
            if fit and fit.get("status") not in (None, "ok", "few citations"):
                assert fit.pop("ultimate_impact") is fit.pop("ultimate_low") is None
                assert fit.pop("ultimate_high") is None
            elif call == FITS[0]:
                assert sum(counts) <= fit["ultimate_low"] <= fit["ultimate_impact"]
                assert fit["ultimate_impact"] <= fit["ultimate_high"]
            else:
                assert (fit is None) == (len(counts) < 3 or not any(counts))
            assert None not in list((fit or {}).values())[:5]


@pytest.mark.parametrize("call", FITS[:3])
def test_a_fit_does_not_depend_on_its_neighbours(call):
    rng = np.random.default_rng(4)
    counts = simulated.yearly_counts(rng, *simulated.parameters(rng, 400), 12)
    histories = [row[: (3, 11, 12)[number % 3]] for number, row in enumerate(counts)]
    together = fitted(call, histories)
    assert fitted(call, histories[::-1])[::-1] == together
    assert [fitted(call, [history])[0] for history in histories[:10]] == together[:10]


def test_the_method_and_m_may_vary_by_row():
    choices = "('prior', 30), ('least_squares', 10)"
    found = value(
        f"list(wsb_fit([3, 9, 8, 5], how, m) order by m) from (values {choices}) t (how, m)"
    )
    assert found == [
        value("wsb_fit([3, 9, 8, 5], 'least_squares', 10)"),
        value("wsb_fit([3, 9, 8, 5])"),
    ]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("'lsq'", "'prior' or 'least_squares'"),
        ("'prior', 0", "m must be"),
        ("'prior', 30, 1", "citation_prior"),
    ],
)
def test_a_wrong_argument_is_named(arguments, message):
    with pytest.raises(duckdb.Error, match=message):
        value(f"wsb_fit([1, 2, 3], {arguments})")
