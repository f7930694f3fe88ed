"""Forecasting from earlier years, to learn which model does better and how far the simulation misses.

Both models know only the careers up to the year that they forecast from, and meet the same cases.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from citesql.udfs import career_intervals, career_peers, markov
from citesql.udfs.career_rows import Careers
from citesql.udfs.career_simulation import COUNTS, Simulation, draws_for
from citesql.udfs.lists import Floats, Integers
from citesql.udfs.markov import OUTCOME_YEARS, Mask

# A larger population is replayed on a sample of this many.
MOST_SCHOLARS = 3000
# The youngest age of each stage of a career whose intervals are widened on their own.
STAGES = (1, 7, 20)


@dataclass(frozen=True)
class TrackRecord:
    """How the models did for one population and horizon."""

    # Each model's RMSE of S_P5, over that of "no change".
    errors: dict[str, float]
    # One row a stage. For "percentile" it holds the blur, and for those of COUNTS that could be
    # replayed, the stretches down and up.
    widenings: dict[str, Floats]


def stages_of(ages: Integers) -> Integers:
    return np.searchsorted(STAGES, ages, side="right") - 1


def track_records(
    careers: Careers, population: str, horizons: Sequence[int]
) -> dict[int, TrackRecord]:
    """For members or everyone, by horizon. One with too short a past is left out."""
    # Groups may be small, so they keep all their members as peers.
    is_peer = careers.is_member if careers.peer_group.any() else _is_drawn(careers, "members")
    is_drawn = _is_drawn(careers, population)
    is_kept = is_peer | is_drawn
    # Scores from totals are the same in every past year, so the replay has no revisions to allow for.
    past = Past(replace(careers.where(is_kept), is_revised=False), is_drawn[is_kept])
    records = {horizon: past.track_record(horizon) for horizon in horizons}
    return {horizon: record for horizon, record in records.items() if record}


def _is_drawn(careers: Careers, population: str) -> Mask:
    belongs = careers.belongs_to(population)
    firsts = careers.scholar[careers.latest[belongs[careers.latest]]][:MOST_SCHOLARS]
    is_drawn: Mask = belongs & (careers.scholar <= firsts.max(initial=-1))
    return is_drawn


class Past:
    """The careers as they stood in earlier years. Those that are drawn are forecast and learned from."""

    def __init__(self, careers: Careers, is_drawn: Mask) -> None:
        self.careers, self.is_drawn = careers, is_drawn
        self.last_year = int(careers.year.max())
        # For each row, S_P5 as it was ranked in its own year, and the change over two years.
        self.level, self.change = np.full((2, len(is_drawn)), np.nan)
        self._ranked: set[int] = set()

    def track_record(self, horizon: int) -> TrackRecord | None:
        starts = self._starts(self.last_year, horizon)
        cuts = np.unique(self.careers.year[starts]).tolist()
        forecasts: dict[str, Floats] = {}
        for cut in cuts:
            is_due = self.careers.year[starts] == cut
            for name, values in self._forecasts(starts[is_due], cut, horizon).items():
                blank = np.full((len(starts), *values.shape[1:]), np.nan)
                forecasts.setdefault(name, blank)[is_due] = values
        return self._judge(starts, horizon, forecasts) if forecasts else None

    def _starts(self, last_year: int, horizon: int) -> Integers:
        """The ranked rows whose careers were that much older in one of the latest years."""
        careers, first = self.careers, last_year - OUTCOME_YEARS + 1
        for year in range(first, last_year + 1):
            self._rank(year)
            self._rank(year - horizon)
        rows = np.flatnonzero(self.is_drawn & (careers.years_left >= horizon))
        later = careers.year[rows + horizon]
        is_case = (first <= later) & (later <= last_year) & (later == careers.year[rows] + horizon)
        starts: Integers = rows[is_case & ~np.isnan(self.level[rows] + self.level[rows + horizon])]
        return starts

    def _rank(self, year: int) -> None:
        if year in self._ranked:
            return
        self._ranked.add(year)
        careers = self.careers
        rows = np.flatnonzero(self.is_drawn & (careers.year == year))
        if len(rows):
            peers = career_peers.arrived(careers, careers.year <= year)
            self.level[rows] = career_peers.percentiles(careers, peers, rows)
            rows = rows[careers.age[rows] > 2]
            self.change[rows] = self.level[rows] - career_peers.percentiles(
                careers, peers, rows - 2
            )

    def _forecasts(self, starts: Integers, cut: int, horizon: int) -> dict[str, Floats]:
        is_known = self.careers.year <= cut
        then = Simulation(self.careers.where(is_known), draws_for(self.careers))
        rows, teachers = np.searchsorted(np.flatnonzero(is_known), starts), self.is_drawn[is_known]
        if (standings := then.standings(rows, teachers, horizon)) is None:
            return {}
        counts = then.counts(rows, teachers, horizon)
        return {
            "draws": standings.draws,
            "unsteadiness": standings.unsteadiness,
            "markov": self._by_markov(starts, cut, horizon),
            **{name: career_intervals.count_range(counts[name]) for name in COUNTS},
        }

    def _by_markov(self, rows: Integers, cut: int, horizon: int) -> Floats:
        careers, past = self.careers, self._starts(cut, horizon)
        terms = np.column_stack([self.level, self.change])
        bands = careers.band[past]
        cases = markov.Transitions(
            careers.scholar[past], bands, bands, terms[past], self.level[past + horizon]
        )
        return markov.forecast(cases, careers.band[rows], terms[rows])

    def _judge(
        self, starts: Integers, horizon: int, forecasts: dict[str, Floats]
    ) -> TrackRecord | None:
        actual, draws = self.level[starts + horizon], forecasts["draws"]
        guesses = {"simulation": draws.mean(axis=1), "markov": forecasts["markov"]}

        def blur(cases: Mask, tail: float) -> Sequence[float]:
            luck = forecasts["unsteadiness"][cases]
            return [career_intervals.least_blur(draws[cases], luck, actual[cases], tail)]

        is_simulated = ~np.isnan(draws[:, 0])
        if (blurs := self._by_stage(starts, is_simulated, blur)) is None:
            return None
        widenings = {"percentile": blurs}
        for name in COUNTS:
            if (stretches := self._stretches(starts, horizon, name, forecasts[name])) is not None:
                widenings[name] = stretches
        is_met = is_simulated & ~np.isnan(guesses["markov"])
        if markov.count_subjects(self.careers.scholar[starts[is_met]]) < markov.FEWEST_SUBJECTS:
            is_met = is_simulated
            del guesses["markov"]
        no_change = np.sum((self.level[starts] - actual)[is_met] ** 2)
        errors = {
            model: float(np.sqrt(np.sum((guess - actual)[is_met] ** 2) / no_change))
            for model, guess in guesses.items()
            if no_change
        }
        return TrackRecord(errors, widenings)

    def _stretches(
        self, starts: Integers, horizon: int, name: str, ranges: Floats
    ) -> Floats | None:
        totals = getattr(self.careers, name)
        gained = totals[starts + horizon] - totals[starts]
        return self._by_stage(
            starts,
            ~np.isnan(ranges[:, 0] + gained),
            lambda cases, tail: career_intervals.least_stretches(
                ranges[cases], gained[cases], tail
            ),
        )

    def _by_stage(
        self, starts: Integers, is_known: Mask, widen: Callable[[Mask, float], Sequence[float]]
    ) -> Floats | None:
        """A stage with too few scholars borrows from its neighbours."""
        scholars, stages = self.careers.scholar[starts], stages_of(self.careers.age[starts])
        found = []
        for stage in range(len(STAGES)):
            if (cases := markov.nearest(scholars, np.abs(stages - stage), is_known)) is None:
                return None
            found.append(widen(cases, markov.tail_of(markov.count_subjects(scholars[cases]))))
        return np.array(found)
