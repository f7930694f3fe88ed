"""Random forest, boosted trees and neural network: their defaults and their searches."""

import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.model_selection import GridSearchCV, KFold, train_test_split
from sklearn.neural_network import MLPRegressor

from citesql.forecasting.percentiles.fitting import FOLDS, Fit, Search
from citesql.udfs.lists import Floats

if TYPE_CHECKING:
    from optuna import Trial

Settings = dict[str, Any]

HELD_OUT = 0.2
FOREST_GRID: dict[str, list[float]] = {
    "n_estimators": [100, 300],
    "max_features": [1 / 3, 2 / 3],
    "min_samples_leaf": [5, 20],
}


def random_forest(x: Floats, y: Floats, search: Search) -> Fit:
    settings = {name: values[0] for name, values in FOREST_GRID.items()}
    forest = RandomForestRegressor(random_state=search.seed)
    if search.tune:
        folds = KFold(FOLDS, shuffle=True, random_state=search.seed)
        grid = GridSearchCV(
            forest, FOREST_GRID, scoring="neg_mean_squared_error", cv=folds, refit=False
        )
        settings = grid.fit(x, y).best_params_
    return Fit(forest.set_params(**settings).fit(x, y).predict, settings)


def boosted_trees(x: Floats, y: Floats, search: Search) -> Fit:
    def build(settings: Settings) -> Any:
        return HistGradientBoostingRegressor(
            **settings, max_leaf_nodes=None, early_stopping=False, random_state=search.seed
        )

    def suggest(trial: "Trial") -> None:
        trial.suggest_int("max_iter", 30, 500, log=True)
        trial.suggest_float("learning_rate", 0.01, 0.3, log=True)
        trial.suggest_int("max_depth", 2, 8)
        trial.suggest_int("min_samples_leaf", 3, 100, log=True)
        trial.suggest_float("max_features", 0.2, 1)
        trial.suggest_float("l2_regularization", 0.01, 100, log=True)

    default = {
        "max_iter": 100,
        "learning_rate": 0.05,
        "max_depth": 4,
        "min_samples_leaf": 10,
        "max_features": 0.5,
        "l2_regularization": 1.0,
    }
    return _fit_best(build, suggest, default, x, y, search)


def neural_network(x: Floats, y: Floats, search: Search) -> Fit:
    def build(settings: Settings) -> Any:
        return MLPRegressor(
            hidden_layer_sizes=(settings["units"],) * settings["layers"],
            learning_rate_init=settings["learning_rate"],
            alpha=settings["penalty"],
            early_stopping=True,
            random_state=search.seed,
        )

    def suggest(trial: "Trial") -> None:
        trial.suggest_int("layers", 1, 3)
        trial.suggest_int("units", 8, 128, log=True)
        trial.suggest_float("learning_rate", 1e-4, 3e-2, log=True)
        trial.suggest_float("penalty", 1e-4, 10, log=True)

    default = {"layers": 2, "units": 32, "learning_rate": 5e-3, "penalty": 1.0}
    with warnings.catch_warnings():
        # Training keeps its best epoch, so reaching the last one is no failure.
        warnings.simplefilter("ignore", ConvergenceWarning)
        # scikit-learn turns Ctrl-C into a warning, and would hand back a half-trained network.
        warnings.filterwarnings("error", "Training interrupted")
        try:
            return _fit_best(build, suggest, default, x, y, search)
        except UserWarning as warning:
            raise warning.__context__ or warning from None


def _fit_best(
    build: Callable[[Settings], Any],
    suggest: Callable[["Trial"], None],
    settings: Settings,
    x: Floats,
    y: Floats,
    search: Search,
) -> Fit:
    """When tuning, a Bayesian search on a hold-out starts from the default settings."""
    if search.tune:
        import optuna  # Slow to import, and only needed here.

        x_fit, x_held, y_fit, y_held = train_test_split(
            x, y, test_size=HELD_OUT, random_state=search.seed
        )

        def error(trial: "Trial") -> float:
            suggest(trial)
            predicted = build(trial.params).fit(x_fit, y_fit).predict(x_held)
            return float(np.mean((predicted - y_held) ** 2))

        optuna.logging.set_verbosity(optuna.logging.WARNING)
        study = optuna.create_study(sampler=optuna.samplers.TPESampler(seed=search.seed))
        study.enqueue_trial(settings)
        study.optimize(error, n_trials=search.trials)
        settings = study.best_params
    return Fit(build(settings).fit(x, y).predict, settings)
