"""How far the percentiles of different indicators agree, and how stable each is with age.

It compares the indicators of `citesql indicator add` with each other and with the usual ones. A row of
`agreement` pairs two indicators at one age, and a row of `stability` one indicator at two ages. Each
gives Pearson's correlation and the mean distance, over the members that have both percentiles.

$benchmark text = all: The peer group.
$from_age integer[]: An earlier age; repeat it for several. Without it, 5 and 10.
$age integer[]: A later age; repeat it for several. Without it, 10, 15, 20, 25 and 30.
$min_citations integer = 0: Only those with this many citations at the earlier age.
"""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql.build import indicators
from citesql.db import sqlfiles
from citesql.errors import CitesqlError, check_range
from citesql.forecasting.percentiles import choices
from citesql.ranking_options import INDICATORS


def run(
    con: DuckDBPyConnection,
    *,
    benchmark: str,
    from_age: list[int] | None,
    age: list[int] | None,
    min_citations: int,
) -> pa.Table:
    choices.check_members_are_here(con, benchmark)
    check_range("--min-citations", min_citations, 0)
    for option, ages in (("--from-age", from_age), ("--age", age)):
        for each in ages or ():
            check_range(option, each, 1, choices.MOST_YEARS)
    if not (added := indicators.added(con)):
        raise CitesqlError(
            "There is no further indicator to compare. Add some with `citesql indicator add`."
        )
    entities = {INDICATORS[name].entity for name in added}
    parameters = {
        "benchmark": benchmark,
        "from_ages": from_age or [5, 10],
        "ages": age or [10, 15, 20, 25, 30],
        "min_citations": min_citations,
        "names": ["citations", "p5_score", "h_index", *added],
        "has_papers": "paper" in entities,
        "has_scholars": "scholar" in entities,
    }
    correlations = sqlfiles.statement("studies/indicators.correlations")
    return con.sql(correlations, params=parameters).to_arrow_table()
