"""What a forecast has to go on, now or at a moment replayed from the past."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from citesql.forecasting.citations.cohorts import Cohort
from citesql.udfs import median_regression, posterior, threads
from citesql.udfs.likelihood import Prior
from citesql.udfs.lists import Floats, Integers

# The quantiles of every forecast: the 80% interval, the range behind z, and the median.
SHARES = (0.1, 0.16, 0.5, 0.84, 0.9)
LOW, MEDIAN, HIGH = map(SHARES.index, (0.1, 0.5, 0.9))
# Several starting years, so that one odd year does not set the intervals; recent ones, because
# citing habits drift.
REPLAYED_YEARS = 5


@dataclass(frozen=True)
class Cases:
    """One row per paper and moment. `wsb` and `outcome` count further citations, over one horizon."""

    paper: Integers
    age: Floats
    citations: Floats
    recent: Floats
    wsb: Floats
    outcome: Floats

    def __len__(self) -> int:
        return len(self.paper)

    def only(self, rows: np.ndarray) -> "Cases":
        return Cases(*(getattr(self, field.name)[rows] for field in fields(self)))

    @classmethod
    def joined(cls, parts: Sequence["Cases"]) -> "Cases":
        if not parts:
            flat, shape = np.empty(0), (0, len(SHARES))
            return cls(flat.astype(np.int64), flat, flat, flat, np.empty(shape), flat)
        names = (field.name for field in fields(cls))
        return cls(*(np.concatenate([getattr(part, name) for part in parts]) for name in names))


def latest(cohort: Cohort, horizons: Sequence[int], m: float, prior: Prior) -> list[Cases]:
    """For each horizon, the cohort at its last age. The outcomes are NaN."""
    fitted = posterior.fit(cohort.ages, cohort.totals, m, prior, cohort.age + np.array(horizons))
    quantiles = np.stack([fitted.new_citations(share) for share in SHARES], axis=-1)
    age, unknown = np.full(len(cohort), float(cohort.age)), np.full(len(cohort), np.nan)
    recent = median_regression.recent_citations(cohort.ages, cohort.totals)
    return [
        Cases(cohort.keys, age, cohort.citations, recent, quantiles[:, column], unknown)
        for column in range(len(horizons))
    ]


def replayed(
    cohorts: Iterable[Cohort],
    horizons: Sequence[int],
    m: float,
    prior: Prior,
    years: int = REPLAYED_YEARS,
) -> dict[int, Cases]:
    """For each horizon, the moments whose outcome fell in the last `years` of a history."""
    # Moments with the same ages behind them are fitted together, whatever their year.
    alike: dict[tuple[int, int], list[Cohort]] = defaultdict(list)

    def ages_with_outcome(cohort: Cohort, horizon: int) -> range:
        last = cohort.age - horizon
        return range(max(last - years + 1, cohort.ages[0]), last + 1)

    def replay(ages: tuple[int, int]) -> dict[int, Cases]:
        (first, last), group = ages, alike[ages]
        keys = np.concatenate([cohort.keys for cohort in group])
        totals = np.vstack([cohort.totals[:, : last - first + 1] for cohort in group])
        due = [h for h in horizons if any(last in ages_with_outcome(one, h) for one in group)]
        then = latest(Cohort(0, np.arange(first, last + 1), keys, totals), due, m, prior)
        found = {}
        for horizon, cases in zip(due, then, strict=True):
            reached = np.concatenate(
                [
                    cohort.totals[:, last + horizon - first]
                    if last in ages_with_outcome(cohort, horizon)
                    else np.full(len(cohort), np.nan)
                    for cohort in group
                ]
            )
            found[horizon] = replace(cases, outcome=reached - cases.citations).only(reached >= 0)
        return found

    for cohort in _numbered(cohorts):
        for age in {age for horizon in horizons for age in ages_with_outcome(cohort, horizon)}:
            alike[cohort.ages[0], age].append(cohort)
    parts = threads.each(replay, sorted(alike))
    return {h: Cases.joined([part[h] for part in parts if h in part]) for h in horizons}


def _numbered(cohorts: Iterable[Cohort]) -> list[Cohort]:
    """Renumber the papers from 0 for drawing folds, since their real keys depend on row order."""
    renumbered, passed = [], 0
    for cohort in cohorts:
        renumbered.append(replace(cohort, keys=passed + np.arange(len(cohort))))
        passed += len(cohort)
    return renumbered
