"""Storing the simulated forecasts of careers, and choosing between them and the Markov model's."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.db import sqlfiles
from citesql.forecasting.percentiles import steps
from citesql.udfs import career_forecasts, career_intervals, career_replay, career_rows, threads
from citesql.udfs.career_forecasts import Forecast
from citesql.udfs.career_intervals import HIGH, LOW, SHARES
from citesql.udfs.career_replay import TrackRecord
from citesql.udfs.career_rows import Careers
from citesql.udfs.career_simulation import Simulation
from citesql.udfs.lists import Floats, Integers, finite_or_null, to_floats, to_lists, to_numpy
from citesql.udfs.markov import Mask

SCHOLAR_MODELS = ("auto", "simulation", "markov")
# Draws are held for at most this many scholars of a population at once.
SCHOLARS_AT_ONCE = 20_000


@dataclass(frozen=True)
class Population:
    """A benchmark's members, or its outsiders, who learn from everyone."""

    benchmark: str
    name: str
    careers: Careers
    # Each scholar's last row, and their id.
    rows: Integers
    ids: pa.Array

    @property
    def teachers(self) -> Mask:
        return self.careers.belongs_to(self.name)


def read(con: DuckDBPyConnection, benchmarks: Sequence[str]) -> list[Population]:
    """Those of the benchmarks that forecast_plans does not rule out."""
    populations = []
    for (benchmark,) in sqlfiles.rows(con, "replay.simulated_benchmarks", benchmarks=benchmarks):
        careers, ids = careers_of(con, benchmark)
        is_member = careers.is_member[careers.latest]
        for name, belongs in (("members", is_member), ("everyone", ~is_member)):
            if belongs.any():
                rows = careers.latest[belongs]
                own = ids.filter(belongs)
                populations.append(Population(benchmark, name, careers, rows, own))
    return populations


def careers_of(con: DuckDBPyConnection, benchmark: str) -> tuple[Careers, pa.Array]:
    """A benchmark's careers, and the id of each."""
    table = steps.fetch(con, "career_rows", benchmark=benchmark)
    [(is_summed, is_zero_last, is_revised)] = sqlfiles.rows(
        con, "replay.ranking", benchmark=benchmark
    )
    columns: dict[str, Any] = {
        **{name: to_numpy(table[name]) for name in career_rows.WHOLE_NUMBERS},
        **{name: to_floats(table[name]) for name in career_rows.TOTALS},
        "is_member": to_numpy(table["is_member"], np.bool_),
    }
    columns["peer_group"] = np.unique(columns["peer_group"], return_inverse=True)[1]
    careers = Careers(
        **columns, is_summed=is_summed, is_zero_last=is_zero_last, is_revised=is_revised
    )
    return careers, table["scholar_id"].take(careers.latest).combine_chunks()


def store(
    con: DuckDBPyConnection,
    populations: Sequence[Population],
    horizons: Sequence[int],
    asked: str,
) -> None:
    """Fill forecast_contests and career_forecasts. The Markov models must be stored already."""
    if populations:
        messages.progress("Simulating careers")

    def replay(population: Population) -> dict[int, TrackRecord]:
        return career_replay.track_records(population.careers, population.name, horizons)

    paths = []
    for population, records in zip(populations, threads.each(replay, populations), strict=True):
        contests = [_contest(population, *record, asked) for record in records.items()]
        sqlfiles.insert(con, "cs_results.forecast_contests", pa.Table.from_pylist(contests))
        markov_ends = {
            row["horizon"]: _markov_ends(con, population, row["horizon"])
            for row in contests
            if row["model"] == "markov"
        }
        paths.append(_year_by_year(population, records, markov_ends))
    # A year at a time, so that only that year's rows are held. A path that has ended gives none.
    while tables := list(chain(*threads.each(lambda path: next(path, []), paths))):
        sqlfiles.insert(con, "cs_results.career_forecasts", pa.concat_tables(tables))


def _year_by_year(
    population: Population, records: Mapping[int, TrackRecord], markov_ends: Mapping[int, Floats]
) -> Iterator[list[pa.Table]]:
    """For each year ahead, its rows of career_forecasts."""
    simulation, teachers = Simulation(population.careers), population.teachers
    count = len(population.rows)
    parts = np.array_split(np.arange(count), -(-count // SCHOLARS_AT_ONCE))
    # The parts keep in step, since they share a simulation that is quick only going forwards.
    paths = [
        career_forecasts.year_by_year(simulation, population.rows[part], teachers, records)
        for part in parts
    ]
    for forecasts in zip_longest(*paths):
        yield [
            _rows(population, part, forecast, markov_ends.get(forecast.years))
            for part, forecast in zip(parts, forecasts, strict=True)
            if forecast
        ]


def _contest(
    population: Population, horizon: int, record: TrackRecord, asked: str
) -> dict[str, Any]:
    """A Markov model that could not be tested is used only if it was asked for."""
    errors = {model: round(error, 6) for model, error in record.errors.items()}
    if population.careers.is_revised:  # The Markov model is not fitted to totals.
        errors.pop("markov", None)
        asked = "simulation"
    best = min(errors, key=errors.__getitem__, default="simulation")
    return {
        "benchmark": population.benchmark,
        "learned_from": population.name,
        "horizon": horizon,
        **{f"{model}_error": errors.get(model) for model in ("markov", "simulation")},
        "model": best if asked == "auto" else asked,
    }


def _markov_ends(con: DuckDBPyConnection, population: Population, horizon: int) -> Floats:
    """The low and the high end for each scholar, or NaN."""
    found = steps.fetch(con, "markov_intervals", benchmark=population.benchmark, horizon=horizon)
    places = pc.index_in(population.ids, found["subject_id"])
    return np.array([to_floats(found[end].take(places)) for end in ("low", "high")])


def _rows(
    population: Population, part: Integers, forecast: Forecast, markov_ends: Floats | None
) -> pa.Table:
    """The Markov model's ends are given where it is the one that was chosen."""
    unknown = np.full((2, len(part)), np.nan)
    markov_low, markov_high = unknown if markov_ends is None else markov_ends[:, part]
    is_simulated, is_markov = ~np.isnan(forecast.percentile), ~np.isnan(markov_low)
    quantiles = forecast.quantiles
    if is_markov.any():
        moved = career_intervals.fitted_to(quantiles, markov_low, markov_high)
        quantiles = np.where(is_markov[:, None], moved, quantiles)
    shares = {
        "percentile": forecast.percentile,
        "low": quantiles[:, LOW],
        "high": quantiles[:, HIGH],
        "percentile_if_stopped": forecast.if_stopped,
        "percentile_if_steady": forecast.if_steady,
    }
    count = len(quantiles)
    columns = {
        "benchmark": pa.repeat(population.benchmark, count),
        "subject_id": population.ids.take(part),
        "horizon": np.full(count, forecast.years, np.int32),
        "is_chosen": ~is_markov,
        "quantiles": to_lists(quantiles.astype(np.float32).ravel(), np.full(count, len(SHARES))),
        "precedents": forecast.precedents,
        **{name: values.round(6) for name, values in shares.items()},
    }
    for name, ranges in forecast.counts.items():
        for suffix, values in zip(("_low", "", "_high"), ranges.T, strict=True):
            columns[name + suffix] = finite_or_null(values)
    return pa.table(columns).filter(is_simulated)
