"""Three invented careers, ranked by S_P5, S_c and S_h (Tian and Ipeirotis, Fig. 2).

A always has more papers than nine in ten peers, all of them weak. B has one paper, as cited as the
peers' best. C has one middling paper. The peers are the members who began in one year, with all their
papers and in no groups. The three join them in a copy, so the database stays as it is.

$benchmark text = all: Where the peers come from.
$first_year integer: The year the careers begin. Without it, the fullest that leaves --years.
$years integer = 20: The last career age shown.
"""

import numpy as np
import pandas as pd
import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql.build import indicators
from citesql.build.scratch import Scratch
from citesql.db import sqlfiles
from citesql.errors import CitesqlError, check_range
from citesql.forecasting.percentiles import choices, steps

# Loaded ids and users' benchmarks never begin with a space.
EXPERIMENT = " artificial"
IDS = {name: f" {name}" for name in "ABC"}


def run(con: DuckDBPyConnection, *, benchmark: str, first_year: int | None, years: int) -> pa.Table:
    choices.check_members_are_here(con, benchmark)
    indicators.refuse_invented_papers(con, benchmark)
    check_range("--years", years, 1, choices.MOST_YEARS)
    chosen = {"benchmark": benchmark, "years": years}
    found = steps.fetch(con, "starting_class", first_year=first_year, **chosen).to_pylist()
    if not found:
        when = f"began in {first_year}" if first_year else "has a career"
        raise CitesqlError(
            f"No scholar of the benchmark {benchmark!r} {when}; "
            "`citesql query papers_and_careers` shows when careers began."
        )
    peers = found[0]["scholars"]
    norms = steps.fetch(con, "class_norms", scholars=peers, **chosen).to_pandas()
    members = ", ".join(map(sqlfiles.literal, [*peers, *IDS.values()]))
    with Scratch(con, []) as scratch:
        scratch.add_records(**_records(norms, found[0]["first_year"]))
        scratch.add_benchmark(
            EXPERIMENT,
            like=benchmark,
            scholars=f"scholar_id in ({members})",
            papers=None,
            within=None,
            scholars_within=None,
        )
        return steps.fetch(
            scratch.rank(),
            "artificial_standings",
            experiment=EXPERIMENT,
            ids=list(IDS.values()),
            **chosen,
        )


def _records(norms: pd.DataFrame, first_year: int) -> dict[str, pd.DataFrame]:
    """The three careers as input tables. `norms` has one row for each year up to the last."""
    years = first_year + np.arange(len(norms))
    flood = np.repeat(years, np.diff(norms.papers + 1, prepend=0))
    works = [("B", first_year, "best"), ("C", first_year, "middling")]
    works += [("A", int(year), "weak") for year in flood]
    papers = pd.DataFrame(
        [(f" {n}", IDS[name], year, kind, 1) for n, (name, year, kind) in enumerate(works)],
        columns=["paper_id", "scholar_id", "year", "kind", "author_count"],
    )
    citations = [
        (paper.paper_id, year, count)
        for paper in papers.itertuples()
        for year, count in zip(
            years[years >= paper.year], np.diff(norms[paper.kind], prepend=0), strict=False
        )
    ]
    return {
        "papers": papers[["paper_id", "year", "author_count"]],
        "scholars": pd.DataFrame({"scholar_id": IDS.values(), "name": IDS.keys()}),
        "authorships": papers[["paper_id", "scholar_id"]],
        "citations": pd.DataFrame(citations, columns=["paper_id", "year", "citations"]),
    }
