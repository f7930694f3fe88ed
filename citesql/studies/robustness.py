"""Whether S_P5 changes if papers are scored another way (Tian and Ipeirotis, Fig. S3).

One row per other paper score and career age. It gives the correlation with the usual score, that of
the two percentiles, their mean distance, and the p-value of Wilcoxon's signed-rank test on them.

$benchmark text = all: The peer group.
$paper_score text[]: p10, mean, median or max; repeat it for several. Without it, all four.
$years integer = 30: The last career age.
$hindsight flag: Score papers with their later citations too, as the paper does.
"""

from typing import Any

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection
from scipy import stats

from citesql import messages
from citesql.build.scratch import Scratch
from citesql.errors import CitesqlError, check_range
from citesql.forecasting.percentiles import choices, steps
from citesql.udfs.lists import Floats

USUAL, OTHERS = "p5", ["p10", "mean", "median", "max"]


def run(
    con: DuckDBPyConnection,
    *,
    benchmark: str,
    paper_score: list[str] | None,
    years: int,
    hindsight: bool,
) -> pa.Table:
    choices.check_members_are_here(con, benchmark)
    check_range("--years", years, 1, choices.MOST_YEARS)
    rows = [
        {"paper_score": score, **_compare(pair, hindsight), "benchmark": benchmark}
        for score in choices.names("--paper-score", paper_score, OTHERS)
        for pair in _pairs(con, benchmark, score, hindsight, years)
    ]
    if not rows:
        raise CitesqlError(f"No scholar of the benchmark {benchmark!r} has the scores to compare.")
    return pa.Table.from_pylist(rows)


def _pairs(
    con: DuckDBPyConnection, benchmark: str, score: str, hindsight: bool, years: int
) -> list[dict[str, Any]]:
    """One score at a time, because those over a paper's whole life take much memory."""
    messages.progress(f"Ranking with the paper score {score}")
    # No benchmark of a user's has a name that begins with a space.
    names = {"usual": f" {USUAL}", "other": f" {score}"}
    with Scratch(con, []) as scratch:
        for name in names.values():
            scratch.add_benchmark(
                name, like=benchmark, paper_score=name.strip(), hindsight=hindsight
            )
        return list(
            steps.fetch(scratch.rank(), "robustness_pairs", years=years, **names).to_pylist()
        )


def _compare(pair: dict[str, Any], hindsight: bool) -> dict[str, Any]:
    usual, other = np.array(pair["usual_percentiles"]), np.array(pair["other_percentiles"])
    if hindsight:
        # A score that waits longer has fewer peers, which alone would move every percentile.
        usual, other = (stats.rankdata(values) / len(values) for values in (usual, other))
    differences = (other - usual).round(12)
    return {
        "age": pair["age"],
        "scholars": len(usual),
        "score_correlation": _correlation(
            *map(np.array, (pair["usual_scores"], pair["other_scores"]))
        ),
        "percentile_correlation": _correlation(usual, other),
        "mean_distance": float(np.abs(differences).mean()),
        "wilcoxon_p": float(stats.wilcoxon(differences).pvalue) if differences.any() else 1.0,
    }


def _correlation(x: Floats, y: Floats) -> float | None:
    is_defined = len(x) >= 3 and np.ptp(x) > 0 and np.ptp(y) > 0
    return round(float(np.corrcoef(x, y)[0, 1]), 8) if is_defined else None
