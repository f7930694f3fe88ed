"""Calibrated forecasts of careers, for every year up to the longest horizon."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from itertools import count

import numpy as np

from citesql.udfs import career_intervals
from citesql.udfs.career_replay import TrackRecord, stages_of
from citesql.udfs.career_simulation import COUNTS, Simulation
from citesql.udfs.lists import Floats, Integers
from citesql.udfs.markov import Mask


@dataclass(frozen=True)
class Forecast:
    """Some scholars, some years ahead. NaN stands for no forecast."""

    years: int
    percentile: Floats
    # At career_intervals.SHARES.
    quantiles: Floats
    if_stopped: Floats
    if_steady: Floats
    precedents: Integers
    # For each of COUNTS, the columns low, median and high.
    counts: dict[str, Floats]


def year_by_year(
    simulation: Simulation, rows: Integers, teachers: Mask, records: Mapping[int, TrackRecord]
) -> Iterator[Forecast]:
    """As far as the longest horizon that has a record. Years between two take a little of each."""
    stages = stages_of(simulation.careers.age[rows])
    now = {name: getattr(simulation.careers, name)[rows, None] for name in COUNTS}
    reached = dict(now)
    for years in count(1):
        blurs = _widening(records, "percentile", years, stages)
        if blurs is None or (standings := simulation.standings(rows, teachers, years)) is None:
            return
        for name, draws in simulation.counts(rows, teachers, years).items():
            gains = np.full((len(rows), 3), np.nan)
            if (stretches := _widening(records, name, years, stages)) is not None:
                gains = career_intervals.stretched(career_intervals.count_range(draws), *stretches)
            # Each year has its own precedents, so keep a total from falling below the year before's.
            reached[name] = np.maximum(reached[name], now[name] + gains)
        reached["h_index"] = np.minimum(reached["h_index"], np.floor(np.sqrt(reached["citations"])))
        yield Forecast(
            years,
            standings.draws.mean(axis=1),
            career_intervals.percentile_quantiles(
                standings.draws, standings.unsteadiness, blurs[0]
            ),
            standings.if_stopped,
            standings.if_steady,
            standings.precedents,
            dict(reached),
        )


def _widening(
    records: Mapping[int, TrackRecord], name: str, years: int, stages: Integers
) -> Floats | None:
    """Each scholar's, in columns, from the records on either side of that many years."""
    horizons = [horizon for horizon in sorted(records) if name in records[horizon].widenings]
    if years > max(horizons, default=0):
        return None
    known = np.array([records[horizon].widenings[name] for horizon in horizons])
    by_stage = np.apply_along_axis(lambda values: np.interp(years, horizons, values), 0, known)
    return by_stage[stages].T
