"""Every UDF with its SQL signature. A function's docstring is its entry in the reference."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from citesql.udfs import histories, indices, scoring

NUMBER, NUMBERS = "DOUBLE", "DOUBLE[]"


@dataclass(frozen=True)
class Udf:
    function: Callable[..., Any]
    parameters: tuple[str, ...]
    returns: str
    example: str

    @property
    def name(self) -> str:
        return self.function.__name__


def _score(function: Callable[..., Any]) -> Udf:
    example = f"{function.__name__}([10, 20, 40], [12, 19, 30])"
    return Udf(function, (NUMBERS, NUMBERS), NUMBER, example)


UDFS = (
    Udf(indices.h_index, ("BIGINT[]",), "INTEGER", "h_index([10, 8, 5, 4, 3])"),
    Udf(indices.g_index, ("BIGINT[]",), "INTEGER", "g_index([10, 8, 5, 4, 3])"),
    Udf(
        histories.running_totals,
        ("INTEGER[]", "INTEGER[]", "INTEGER", "INTEGER", "INTEGER"),
        "INTEGER[]",
        "running_totals([2003, 2001], [4, 1], 0, 2000, 2003)",
    ),
    _score(scoring.r_squared),
    _score(scoring.rmse),
    _score(scoring.root_median_squared_error),
    _score(scoring.mae),
    _score(scoring.mean_percentage_error),
    _score(scoring.median_percentage_error),
    Udf(
        scoring.share_within,
        (NUMBERS, NUMBERS, NUMBER),
        NUMBER,
        "share_within([10, 20], [12, 19], 0.1)",
    ),
    Udf(scoring.z_score, (NUMBER,) * 4, NUMBER, "z_score(130, 100, 85, 125)"),
    Udf(
        scoring.interval_coverage,
        (NUMBERS,) * 3,
        NUMBER,
        "interval_coverage([10, 20], [8, 21], [12, 30])",
    ),
    Udf(
        scoring.interval_score,
        (NUMBERS, NUMBERS, NUMBERS, NUMBER),
        NUMBER,
        "interval_score([10, 20], [8, 21], [12, 30], 0.8)",
    ),
    _score(scoring.weighted_ks),
)
