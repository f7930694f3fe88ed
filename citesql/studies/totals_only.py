"""How far standings that are estimated from totals are from the exact ones.

It ranks the benchmark's members by the paper score `latest`, and compares that with the exact ranking
within publication years, which it estimates, and with the default one. The data must have histories.

$benchmark text = all: The peer group.
$peers integer = 20: Leave out the career ages with fewer peers than this.
"""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql.build.scratch import Scratch
from citesql.errors import CitesqlError, check_range
from citesql.forecasting.percentiles import choices, steps
from citesql.messages import YEARLY_COUNTS

# No benchmark of a user's has a name that begins with a space.
RANKINGS = {
    " estimate": {"paper_score": "latest"},
    " within year": {"paper_score": "p5", "within": "year"},
    " default": {"paper_score": "p5"},
}


def run(con: DuckDBPyConnection, *, benchmark: str, peers: int) -> pa.Table:
    choices.check_members_are_here(con, benchmark)
    check_range("--peers", peers, 1)
    with Scratch(con, []) as scratch:
        for name, options in RANKINGS.items():
            scratch.add_benchmark(
                name, like=benchmark, **{"within": None, "hindsight": False} | options
            )
        errors = steps.fetch(scratch.rank(), "totals_errors", peers=peers, benchmark=benchmark)
    if not errors.num_rows:
        raise CitesqlError(
            f"No career age in {benchmark!r} has {peers} peers with an exact score. Lower --peers, or "
            f"load yearly counts. {YEARLY_COUNTS}"
        )
    return errors
