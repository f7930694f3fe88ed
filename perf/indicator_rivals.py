"""One contender at a further indicator: indicator_rivals.py CONTENDER INDICATOR FOLDER.

It prints its CPU seconds, with imports and reading left out. pySciSci then saves its values under
citesql's definition, as far as its input can bring that about. Each imports only what it needs, since
pySciSci has an environment of its own.
"""

import sys
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from types import SimpleNamespace

import pandas as pd


def timed(work: Callable[[], object]) -> None:
    started = time.process_time()
    work()
    print(time.process_time() - started)


def citesql_model(indicator: str, folder: Path) -> None:
    """All that `indicator add` computes, for every year, into a table in memory."""
    import scipy.sparse  # noqa: F401

    import citesql
    from citesql.build import indicators, models, rendering

    con = citesql.connect(folder / "loaded.duckdb", read_only=False)
    needed = indicators.models_for([indicator])
    steps = [
        f"create {'table' if model.is_stored else 'view'} {name} as {rendering.render(con, model)}"
        for name, model in models.in_build_order().items()
        if name in needed and model.folder == "models/indicators"
    ]
    con.begin()
    timed(lambda: con.execute(";".join(steps)))
    con.rollback()


def pyscisci_disruption(links: pd.DataFrame) -> pd.Series:
    from pyscisci.methods.disruption import disruption_index

    timed(lambda: disruption_index(links))

    def by_cohort() -> Iterator[pd.DataFrame]:
        # Its windows pick the cohort's own references, and the citations of later years.
        for year in links.CitingYear.unique():
            own = links[(links.CitingYear >= year) & (links.CitedYear <= links.CitingYear)]
            focus = own.CitingPublicationId[own.CitingYear == year].unique()
            yield disruption_index(own.assign(CitedYear=year), focus, [1, 999], [0, 0])

    return pd.concat(by_cohort()).set_index("PublicationId").DisruptionIndex


def pyscisci_sleeping_beauty(counts: pd.DataFrame) -> pd.Series:
    from pyscisci.methods.sleepingbeauty import beauty_coefficient

    def of_one(yearly: pd.Series) -> pd.Series:
        # It writes to `values`, which pandas 3 makes read-only.
        return beauty_coefficient(SimpleNamespace(values=yearly.to_numpy(copy=True)))

    # Its compute_sleepingbeauty first fills in years without citations, which these have already.
    def of_all(table: pd.DataFrame) -> pd.DataFrame:
        return table.groupby("id").citations.apply(of_one).unstack(1)

    timed(lambda: of_all(counts))
    # It turns a count of 0 into 1, in the numerator too. Only the years up to the peak matter.
    peaks = counts.loc[counts.groupby("id").citations.idxmax()].set_index("id").age
    slept = counts.id[(counts.citations == 0) & (counts.age <= counts.id.map(peaks))]
    found = of_all(counts[~counts.id.isin(slept)])
    return found.BeautyCoefficient


def pyscisci_g_index(papers: pd.DataFrame) -> pd.Series:
    from pyscisci.methods.hindex import compute_gindex

    timed(lambda: compute_gindex(papers, "id", "citations"))
    return compute_gindex(papers, "id", "citations").set_index("id").iloc[:, 0]


def pyscisci_q(papers: pd.DataFrame) -> pd.Series:
    from pyscisci.methods.qfactor import compute_qfactor

    timed(lambda: compute_qfactor(papers, "id", "citations"))
    return compute_qfactor(papers, "id", "citations").set_index("id").iloc[:, 0]


if __name__ == "__main__":
    contender, indicator, folder = sys.argv[1], sys.argv[2], Path(sys.argv[3])
    if contender == "citesql":
        citesql_model(indicator, folder)
    else:
        values = globals()[f"pyscisci_{indicator}"](pd.read_csv(folder / "given.csv"))
        values.dropna().rename("value").rename_axis("id").to_csv(folder / "theirs.csv")
