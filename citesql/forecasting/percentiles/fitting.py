"""What every model is given and what it gives back."""

from collections.abc import Callable
from typing import Any, NamedTuple

from citesql.udfs.lists import Floats

FOLDS = 10


class Search(NamedTuple):
    """How settings are chosen. `trials` is the length of a Bayesian search."""

    seed: int = 0
    tune: bool = False
    trials: int = 30


class Fit(NamedTuple):
    predict: Callable[[Floats], Floats]
    settings: dict[str, Any]
