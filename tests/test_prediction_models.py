import numpy as np
import pytest
from sklearn.linear_model import ElasticNet, Lasso, Ridge

from citesql.forecasting.percentiles import learners, models
from citesql.forecasting.percentiles.fitting import Search
from citesql.udfs import markov, regression


def cases(count, seed):
    """Two of eight columns matter, and two others have gaps."""
    rng = np.random.default_rng(seed)
    x = rng.uniform(-1, 1, (count, 8))
    y = 0.3 + 0.2 * x[:, 0] - 0.1 * x[:, 1] + rng.normal(0, 0.02, count)
    x[::7, 6], x[:, 7] = np.nan, np.nan
    return x, y


def explained(fit):
    x, y = cases(300, seed=2)
    return 1 - np.mean((fit.predict(x) - y) ** 2) / y.var()


@pytest.mark.parametrize("model", models.MODELS)
def test_every_model_learns_and_repeats_itself(model):
    first, second = (models.fit(model, *cases(300, seed=1), Search()) for _ in range(2))
    assert explained(first) == explained(second)
    assert explained(first) > 0.7
    assert (explained(first) > 0.83) == (model != "baseline")


@pytest.mark.parametrize("model", ["ridge", "elastic_net", "gamma_lasso", *models.SEARCHED])
def test_tuning_finds_a_good_fit(model):
    tuned = models.fit(model, *cases(200, seed=1), Search(tune=True, trials=3))
    assert explained(tuned) > 0.87


def test_tuning_leaves_a_poor_default(monkeypatch):
    grid = {"n_estimators": [5], "max_features": [1.0], "min_samples_leaf": [150, 3]}
    monkeypatch.setattr(learners, "FOREST_GRID", grid)
    fits = [
        models.fit("random_forest", *cases(200, 1), Search(tune=tune)) for tune in (False, True)
    ]
    assert explained(fits[0]) < 0.1 and explained(fits[1]) > 0.87


def test_an_interrupted_network_is_not_taken_for_a_trained_one(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(learners.MLPRegressor, "_backprop", interrupt)
    with pytest.raises(KeyboardInterrupt):
        models.fit("neural_network", *cases(200, seed=1), Search())


def test_paths_solve_their_problems():
    x, y = cases(200, seed=3)
    x, y = x[:, :6] - x[:, :6].mean(axis=0), y - y.mean()
    penalties = regression.falling_penalties(x, y, 1)
    step = 15
    penalty = penalties[step]
    for share, rival in ((0, Ridge(penalty * len(y))), (0.5, ElasticNet(penalty, tol=1e-9))):
        path = regression.penalised_path(x, y, penalties, share)
        assert path[step] == pytest.approx(rival.fit(x, y).coef_, abs=1e-4)

    lasso, path = (regression.penalised_path(x, y, penalties, 1, gamma) for gamma in (0, 50))
    weights = 1 / (1 + 50 * np.abs(path[step - 1]))
    assert path[step] == pytest.approx(Lasso(penalty).fit(x / weights, y).coef_ / weights, abs=1e-4)
    assert abs(path[step, 0] - 0.2) < abs(lasso[step, 0] - 0.2) / 3


def replayed(count, slope, seed):
    rng = np.random.default_rng(seed)
    level = rng.uniform(0.3, 0.7, count)
    tier = (level > 0.5).astype(np.int64)
    actual = level + slope * (level - 0.5) + rng.normal(0, 0.01 + 0.04 * tier)
    return markov.Transitions(
        np.arange(count), np.ones(count, np.int64), tier, level[:, None], actual
    )


def test_margins_hold_four_in_five_of_each_tier():
    past, future = replayed(4000, -0.3, seed=1), replayed(4000, -0.3, seed=2)
    line = markov.fit_change(past)
    assert line == pytest.approx([0.15, -0.3], abs=0.01)
    for tier, (below, above) in enumerate(markov.margins(past, line, (0, 1))):
        new = future.where(future.tier == tier)
        misses = new.actual - (new.terms[:, 0] * (1 + line[1]) + line[0])
        assert np.mean((-below <= misses) & (misses <= above)) == pytest.approx(0.8, abs=0.03)


def test_noise_is_drawn_towards_no_change():
    noise = [replayed(25, 0, seed) for seed in range(30)]
    plain = [regression.least_squares(one.terms, one.actual - one.terms[:, 0]) for one in noise]
    assert np.abs([markov.fit_change(one) for one in noise]).mean() < np.abs(plain).mean() / 2
