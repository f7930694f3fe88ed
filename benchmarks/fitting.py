"""Fitting the citation model against a loop over scipy.optimize.least_squares, then forecasting.

Exits with an error if `citesql fit` on the full-size corpus is not 300 times as fast as the loop.
"""

import shutil
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np
import pyarrow as pa
from scipy.optimize import least_squares
from scipy.special import ndtr
from timing import CITESQL, compare, corpus_options, make_corpus, run

import citesql
from citesql.impact import cohorts

LOOPED_PAPERS = 1000
UDF_PAPERS = 50_000


def scipy_loop(histories: list[np.ndarray]) -> None:
    def misses(point: np.ndarray, log_times: np.ndarray, totals: np.ndarray) -> np.ndarray:
        return 30 * np.expm1(point[0] * ndtr((log_times - point[1]) / point[2])) - totals

    for counts in histories:
        data = (np.log(np.arange(len(counts)) + 0.5), counts.cumsum())
        least_squares(misses, [1, 1.5, 1], bounds=([0, -3, 0.05], [30, 12, 10]), args=data)


def papers_a_second(papers: int, work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return papers / (time.perf_counter() - started)


def yearly_counts(known: list[cohorts.Cohort], papers: int) -> list[np.ndarray]:
    sample = cohorts.sample(known, papers)
    return [row for cohort in sample for row in np.diff(cohort.totals, prepend=0)]


def main() -> None:
    options = corpus_options(__doc__, rounds=3).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        corpus, loaded, db = (Path(folder, name) for name in ("corpus", "a.duckdb", "b.duckdb"))
        make_corpus(corpus, options.scale, options.seed)
        run((*CITESQL, "load", corpus, "--last-year", "2016", "--db", loaded))
        commands = {f"citesql {name}": (*CITESQL, name, "--db", db) for name in ("fit", "forecast")}
        costs = compare(commands, options.rounds, lambda: shutil.copy(loaded, db))
        with citesql.connect(loaded) as con:
            known = cohorts.read(con)
            few, many = (yearly_counts(known, size) for size in (LOOPED_PAPERS, UDF_PAPERS))
            loop = papers_a_second(len(few), lambda: scipy_loop(few))
            fit = sum(map(len, known)) / costs["citesql fit"].seconds
            rates = {"SciPy loop": loop, "citesql fit": fit}
            con.register("histories", pa.table({"counts": many}))
            for method in ("prior", "least_squares"):
                query = con.sql(f"select sum(wsb_fit(counts, '{method}').fitness) from histories")
                rates[f"wsb_fit, {method}"] = papers_a_second(len(many), query.fetchall)
    for name, rate in rates.items():
        print(f"{name:<28}{rate:10,.0f} papers a second{rate / loop:8,.0f} times the loop")
    if options.scale >= 1 and fit < 300 * loop:
        sys.exit("Fitting is too slow.")


if __name__ == "__main__":
    main()
