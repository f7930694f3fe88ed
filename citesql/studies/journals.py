"""Each venue year by year: the model fitted to its papers' mean history, and its impact factor (Fig. 3).

The predicted impact factor is equation 8. The observed one is the same papers' mean yearly citations
at ages 2 and 3; the calendar one is that year's citations to the papers of the two years before. Both
count only the citations in this database. Papers without a venue form one group.

$min_papers integer = 10: Leave out a venue's years with fewer papers.
$min_age integer = 3: Leave out years with a shorter history.
$venue text[]: Only this venue. May be repeated.
$benchmark text = all: Only this benchmark's papers.
$fit text = prior: Or least_squares, as in the paper.
$m number = 30: The model's constant.
"""

from itertools import groupby

import numpy as np
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from citesql.forecasting.citations.cohorts import Cohort
from citesql.studies import _citation_model as model


def run(
    con: DuckDBPyConnection,
    *,
    min_papers: int,
    min_age: int,
    venue: list[str] | None,
    benchmark: str,
    fit: str,
    m: float,
) -> DuckDBPyRelation:
    fitting = model.Fitting.chosen(con, fit, m)
    chosen = {"benchmark": benchmark, "venues": model.venues(con, venue)}
    volumes = model.show(con, "journals.volumes", **chosen).to_arrow_table()
    kept = [
        (key, volume)
        for key, volume in enumerate(volumes.to_pylist())
        if volume["papers"] >= min_papers and len(volume["means"]) >= min_age
    ]
    histories = []
    for length, group in groupby(kept, key=lambda item: len(item[1]["means"])):
        keys, alike = zip(*group, strict=True)
        means, papers = (
            np.array([item[name] for item in alike], float) for name in ("means", "papers")
        )
        histories.append(Cohort(0, np.arange(1, length + 1), np.array(keys), means, papers))
    con.register("volumes", volumes.append_column("paper_key", [np.arange(len(volumes))]))
    con.register("fits", fitting.table(histories))
    return model.show(con, "journals.impact_factors", m=m)
