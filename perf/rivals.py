"""One contender at fitting or at the h-index: rivals.py NAME TABLE.csv.

It prints its seconds, with imports and reading left out, and then the sum of its answers. For a
fit those are each paper's fitted total at its last age. Each imports only what it needs, since
pySciSci has an environment of its own.
"""

import sys
import time
from collections.abc import Callable

import numpy as np
import pandas as pd
from scipy.special import ndtr

Work = Callable[[], float]


def curve(t: np.ndarray, fitness: float, immediacy: float, longevity: float) -> np.ndarray:
    return 30 * np.expm1(fitness * ndtr((np.log(t) - immediacy) / longevity))


def scipy_fit(counts: pd.DataFrame) -> Work:
    from scipy.optimize import least_squares

    def fitted_total(yearly: pd.Series) -> float:
        t, totals = np.arange(len(yearly)) + 0.5, yearly.to_numpy().cumsum()
        bounds = ([0, -3, 0.05], [30, 12, 10])
        best = least_squares(lambda point: curve(t, *point) - totals, [1, 1.5, 1], bounds=bounds)
        return float(curve(t[-1], *best.x))

    return lambda: counts.groupby("paper_id").citations.apply(fitted_total).sum()


def pyscisci_fit(counts: pd.DataFrame) -> Work:
    from pyscisci.methods.longtermimpact import longterm_impact

    # It takes one row a citation, and counts time from the first citation.
    citations = counts.loc[counts.index.repeat(counts.citations)].reset_index(drop=True)
    citations = citations.rename(columns={"age": "CitingYear"})
    years = citations.groupby("paper_id").CitingYear
    spans = years.max() - years.min()

    def work() -> float:
        fits = longterm_impact(citations, colgroupby="paper_id").set_index("paper_id")
        return curve(spans, fits.lam, fits.mu, fits.sig).sum()

    return work


def pyscisci_h_index(papers: pd.DataFrame) -> Work:
    from pyscisci.methods.hindex import compute_hindex

    return lambda: compute_hindex(papers, "scholar_id", "citations").iloc[:, 1].sum()


def citesql_fit(counts: pd.DataFrame, method: str = "prior") -> Work:
    return _in_citesql(
        counts,
        f"""
        with fits as materialized (
            select max(age) - 0.5 as t, wsb_fit(list(citations order by age), '{method}') as fit
            from given
            group by paper_id
        )
        select sum(wsb_curve(t, fit.fitness, fit.immediacy, fit.longevity)) from fits
        """,
    )


def citesql_least_squares(counts: pd.DataFrame) -> Work:
    return citesql_fit(counts, "least_squares")


def citesql_h_index(papers: pd.DataFrame) -> Work:
    indices = "select h_index(list(citations)) as h from given group by scholar_id"
    return _in_citesql(papers, f"select sum(h) from ({indices})")


def _in_citesql(table: pd.DataFrame, sql: str) -> Work:
    import citesql

    con = citesql.connect(":memory:")
    con.from_df(table).create("given")
    return lambda: con.execute(sql).fetchall()[0][0]


if __name__ == "__main__":
    work = globals()[sys.argv[1]](pd.read_csv(sys.argv[2]))
    started = time.perf_counter()
    answer = work()
    print(time.perf_counter() - started, answer, sep="\n")
