"""Who stops publishing, by early standing, and how much a roster of survivors overstates a forecast.

It needs a corpus with every author. Members who were early in their careers at the cut are followed
for --horizon years, and have stopped if they published nothing in those. The roster is whoever was
still publishing at the cut. Its young members are forecast twice, from the past of everyone and from
that of the roster alone. The first row is the total, and the others are quarters of S_P5 at the cut.

$benchmark text = all: The peer group.
$horizon integer = 5: The years for which each is followed.
$cut integer[]: The year of the early standing, by default the latest possible. Repeat it to pool.
$youngest integer = 3: Only those at least this old at the cut.
$oldest integer = 6: Only those at most this old at the cut.
$active integer = 3: The roster is those with a paper in this many years up to the cut.
"""

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.build.scratch import Scratch
from citesql.errors import CitesqlError, check_range
from citesql.forecasting.percentiles import choices, simulated, steps
from citesql.udfs import career_peers
from citesql.udfs.career_simulation import Simulation
from citesql.udfs.lists import finite_or_null

TABLES = ("cs_derived.career_scores", "cs_derived.career_spans")
# Where fewer than this share stop, the data is likely a roster already.
FEW_STOP = 0.05


def run(
    con: DuckDBPyConnection,
    *,
    benchmark: str,
    horizon: int,
    cut: list[int] | None,
    youngest: int,
    oldest: int,
    active: int,
) -> pa.Table:
    choices.check_predictable(con, benchmark)
    cuts = choices.cuts(con, benchmark, horizon, cut)
    check_range("--youngest", youngest, 1)
    check_range("--oldest", oldest, youngest)
    check_range("--active", active, 1)
    with Scratch(con, [benchmark]) as scratch:
        cases = [_cases(scratch, benchmark, year, horizon, active) for year in cuts]
        scratch.con.register("followed_careers", pa.concat_tables(cases))
        rows = steps.fetch(
            scratch.con, "attrition", benchmark=benchmark, youngest=youngest, oldest=oldest
        )
    if not rows.num_rows:
        raise CitesqlError(
            f"No member of {benchmark!r} had a standing at career age {youngest} to {oldest} in "
            f"{', '.join(map(str, cuts))}. Choose another --cut, or other ages."
        )
    if rows["stopped"][0].as_py() < FEW_STOP:
        messages.note(
            "Hardly anyone here stopped publishing, so the data looks like a roster of survivors "
            "already. This study needs a corpus with every author."
        )
    return rows


def _cases(scratch: Scratch, benchmark: str, cut: int, horizon: int, active: int) -> pa.Table:
    """One row per scholar at the cut: their standing and forecasts, and what became of them."""
    later, later_ids = simulated.careers_of(scratch.rank(cut + horizon, TABLES), benchmark)
    then, ids = simulated.careers_of(scratch.rank(cut, TABLES), benchmark)
    rows = then.latest
    outcomes = later.latest[pc.index_in(ids, later_ids).to_numpy()]
    is_active = then.pace(then.papers, rows, active) > 0
    on_roster = np.repeat(is_active, then.age[rows])
    numbers = {
        "level": career_peers.percentiles(then, career_peers.arrived(then), rows),
        "actual": career_peers.percentiles(later, career_peers.arrived(later), outcomes),
        "later_papers": later.papers[outcomes] - then.papers[rows],
    }
    simulation = Simulation(then)
    for name, teachers in (("forecast", True), ("roster_forecast", on_roster)):
        standings = simulation.standings(rows, then.is_member & teachers, horizon)
        numbers[name] = standings.draws.mean(axis=1) if standings else np.full(len(rows), np.nan)
    return pa.table(
        {
            "age": then.age[rows],
            "is_member": then.is_member[rows],
            "is_on_roster": is_active,
            **{name: finite_or_null(values) for name, values in numbers.items()},
        }
    )
