"""What a forecast has to go on, now or at a moment replayed from the past."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, fields, replace

import numpy as np

from citesql.impact.cohorts import Cohort
from citesql.udfs import median_regression, posterior
from citesql.udfs.likelihood import Prior
from citesql.udfs.lists import Floats, Integers

# The quantiles of every forecast: the 80% interval, the range behind z, and the median.
SHARES = (0.1, 0.16, 0.5, 0.84, 0.9)
LOW, P16, MEDIAN, P84, HIGH = range(len(SHARES))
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


def at(cohort: Cohort, year: int, horizons: Sequence[int], m: float, prior: Prior) -> list[Cases]:
    """For each horizon, the cohort at the end of a year. An outcome that it does not know is NaN."""
    then = cohort.until(year)
    fitted = posterior.fit(then.ages, then.totals, m, prior, then.age + np.array(horizons))
    quantiles = np.stack([fitted.new_citations(share) for share in SHARES], axis=-1)
    age, unknown = np.full(len(then), float(then.age)), np.full(len(then), np.nan)
    recent = median_regression.recent_citations(then.ages, then.totals)
    return [
        Cases(
            cohort.keys,
            age,
            then.citations,
            recent,
            quantiles[:, column],
            cohort.until(year + horizon).citations - then.citations
            if cohort.knows(year + horizon)
            else unknown,
        )
        for column, horizon in enumerate(horizons)
    ]


def replayed(
    cohorts: Iterable[Cohort], horizons: Iterable[int], m: float, prior: Prior
) -> dict[int, Cases]:
    """For each horizon, the latest moments whose outcome is known."""
    found: dict[int, list[Cases]] = {horizon: [] for horizon in horizons}
    for cohort in numbered(cohorts):
        for back in range(1, len(cohort.ages)):
            if due := [horizon for horizon in found if 0 <= back - horizon < REPLAYED_YEARS]:
                for horizon, cases in zip(
                    due, at(cohort, cohort.year - back, due, m, prior), strict=True
                ):
                    found[horizon].append(cases)
    return {horizon: Cases.joined(parts) for horizon, parts in found.items()}


def numbered(cohorts: Iterable[Cohort]) -> list[Cohort]:
    """With keys that count up. Folds are drawn from these, as the real keys follow the row order."""
    renumbered, passed = [], 0
    for cohort in cohorts:
        renumbered.append(replace(cohort, keys=passed + np.arange(len(cohort))))
        passed += len(cohort)
    return renumbered
