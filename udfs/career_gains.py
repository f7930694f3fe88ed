"""What a career may gain in the years ahead, drawn from past careers that were like it.

A regression on age and recent output says what gain to expect. Each precedent gained some multiple
of what was expected of it, and a draw applies that multiple to the scholar's own. Draws are spread
evenly over the like precedents, so equal records get equal draws.
"""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from citesql.udfs.career_rows import Careers
from citesql.udfs.lists import Floats, Integers
from citesql.udfs.markov import BANDS, FEWEST_SUBJECTS, OLDER_BANDS, Mask, count_subjects

# Each band of ages gives its latest years, and reaches further back only to have enough cases. Of too
# many it gives the first, which are a fair sample.
RECENT_YEARS, CASES_WANTED, MOST_CASES = 3, 200, 1000
# Precedents are split into groups of like ones, none smaller than this.
SMALLEST_GROUP = 100
# Added to a yearly gain before its logarithm is taken: one paper, or one citation, in ten years.
LITTLE = 0.1
# More years than any career has, so a pace over them is that of the whole career.
LIFELONG = 1000
REGRESSION_STEPS = 6
# In Tian and Ipeirotis's data, a paper's percentiles at ages t and u correlate by about
# 1 - 0.1 ln(u / t). Percentiles have the variance 1 / 12.
REVISION_VARIANCE = 2 * 0.1 / 12


@dataclass(frozen=True)
class Gains:
    """Draws of some scholars' gains. A draw is one of the group's multiples, times the scholar's scale."""

    scale: Floats
    group: Integers
    # One row a group, from the least multiple up.
    multiples: Floats

    def draws(self) -> Floats:
        drawn: Floats = self.scale[:, None] * self.multiples[self.group]
        return drawn

    def thinned(self, step: int) -> Floats:
        """Every step-th draw. Scholars start at different ones, so together they use all alike."""
        places = np.add.outer(np.arange(len(self.group)) % step, np.arange(0, self.width, step))
        drawn: Floats = self.scale[:, None] * self.multiples[self.group[:, None], places]
        return drawn

    @property
    def width(self) -> int:
        return int(self.multiples.shape[1])


def precedents(careers: Careers, is_allowed: Mask, totals: Floats, years: int) -> Integers:
    """The rows to learn from: recent ones, whose totals are known then and some years on."""
    is_case = is_allowed & (careers.years_left >= years) & ~np.isnan(totals)
    is_case[:-years] &= ~np.isnan(totals[years:])
    chosen = [np.empty(0, np.int64)]
    for band in careers.rows_by_band:
        if len(rows := band.compress(is_case.take(band))):
            when = careers.year.take(rows)
            in_order = np.sort(when)
            since = min(in_order[-1] - RECENT_YEARS + 1, in_order[-CASES_WANTED:][0])
            chosen.append(rows.compress(when >= since)[:MOST_CASES])
    return np.sort(np.concatenate(chosen))


def scholars_followed(careers: Careers, past: Integers, rows: Integers) -> Integers:
    """For each row, the scholars among the precedents who were not much older, or 0 if too few were."""
    scholars, bands = careers.scholar[past], careers.band[past]
    counts = np.array(
        [count_subjects(scholars[bands <= band + OLDER_BANDS]) for band in range(len(BANDS) + 1)]
    )
    followed: Integers = np.where(counts < FEWEST_SUBJECTS, 0, counts)[careers.band[rows]]
    return followed


def of_total(
    careers: Careers, name: str, past: Integers, rows: Integers, years: int, draws: int
) -> Gains:
    """The gains in a summed score, in citations or in h-index."""
    totals = getattr(careers, name)
    gained = totals[past + years] - totals[past]
    expected, scale = _expected(
        _terms(careers, name, past, past), gained.clip(0), _terms(careers, name, rows, past)
    )
    likeness = np.array([expected, careers.age[past]])
    own = np.array([scale, careers.age[rows]])
    return _from_like(gained / expected, likeness, own, scale, draws)


def of_average(careers: Careers, past: Integers, rows: Integers, years: int, draws: int) -> Gains:
    """The changes in a mean or median score, which moves less the more papers it rests on."""

    def likeness(at: Integers) -> Floats:
        coming = years * (careers.pace(careers.papers, at, 3) + LITTLE)
        return np.array([np.sqrt(coming) / (careers.papers[at] + coming), careers.score[at]])

    then, now = likeness(past), likeness(rows)
    changes = careers.score[past + years] - careers.score[past]
    return _from_like(changes / then[0], then, now, now[0], draws)


def revisions(careers: Careers, rows: Integers, years: int) -> Floats:
    """The standard deviation of the change that later citations make to a score from totals.

    No precedent shows it, since the scores of past years are made from today's totals too.
    """
    written = np.where(careers.age > 1, np.diff(careers.papers, prepend=0), careers.papers)
    variances = written * REVISION_VARIANCE * np.log1p(years / (careers.years_left + 1))
    spread = np.sqrt(np.bincount(careers.scholar, variances)[careers.scholar[rows]])
    # A typical paper's part is a half, unless it is shared among its authors.
    known = careers.latest[~np.isnan(careers.score[careers.latest])]
    papers = np.maximum(careers.papers, 1)
    typical = careers.score[known].sum() / (
        papers[known].sum() if careers.is_summed else len(known)
    )
    revised: Floats = 2 * typical * spread / (1 if careers.is_summed else papers[rows])
    return revised


def _terms(careers: Careers, name: str, rows: Integers, past: Integers) -> Floats:
    """Age and year are held within the precedents' own, since their trends may not go on."""
    age = np.log(careers.age[rows].clip(careers.age[past].min(), careers.age[past].max()))
    decades = (np.minimum(careers.year[rows] - careers.year[past].max(), 0)) / 10
    totals = careers.score if name == "score" else careers.citations
    paces = [careers.pace(careers.papers, rows, years) for years in (2, 5)]
    paces += [careers.pace(totals, rows, years) for years in (1, 3, LIFELONG)]
    columns = [age, age**2, decades, *np.log(np.add(paces, LITTLE))]
    if name != "score":
        columns.append(np.log1p(careers.h_index[rows]))
    return np.array(columns)


def _expected(past: Floats, gained: Floats, now: Floats) -> tuple[Floats, Floats]:
    """The gains expected of the precedents and of the scholars, by Poisson regression on the terms."""
    centre = past.mean(axis=1, keepdims=True)
    x, new = (np.vstack([np.ones(terms.shape[1]), terms - centre]) for terms in (past, now))
    # In units of the mean gain, so that the ridge penalty weighs the same for every quantity.
    mean = gained.mean() or 1.0
    y, penalty = gained / mean, np.diag([0.0] + [1.0] * len(centre))
    fitted = (y + 1) / 2
    for _ in range(REGRESSION_STEPS):
        weighted = x * fitted
        line = np.linalg.solve(
            weighted @ x.T + penalty, weighted @ (np.log(fitted) + y / fitted - 1)
        )
        fitted = np.exp(line @ x)
    # Rounded, so that equal records tie exactly, wherever they fall in a matrix product.
    return _rounded(mean * fitted), _rounded(mean * np.exp(line @ new))


def _rounded(values: Floats) -> Floats:
    return values.astype(np.float32).astype(np.float64)


def _from_like(multiples: Floats, then: Floats, now: Floats, scale: Floats, draws: int) -> Gains:
    group, shares = np.zeros(len(scale), np.int64), (np.arange(draws) + 0.5) / draws
    drawn = []
    for number, (cases, scholars) in enumerate(_like_groups(then, now)):
        group[scholars] = number
        drawn.append(np.sort(multiples[cases])[(shares * len(cases)).astype(np.int64)])
    return Gains(scale, group, np.array(drawn))


def _like_groups(then: Floats, now: Floats) -> Iterator[tuple[Integers, Integers]]:
    """Halve the precedents by each trait in turn, and yield each group with the scholars like it.

    Each row is a trait: `then` of the precedents, and `now` of the scholars.
    """
    waiting = [(np.arange(then.shape[1]), np.arange(now.shape[1]), 0)]
    while waiting:
        cases, scholars, turn = waiting.pop()
        for step in range(len(then) if len(cases) >= 2 * SMALLEST_GROUP else 0):
            trait, half = (turn + step) % len(then), len(cases) // 2
            values = then[trait].take(cases)
            middle = np.partition(values, half)[half]
            is_low, goes_low = values < middle, now[trait].take(scholars) < middle
            if np.count_nonzero(is_low) >= SMALLEST_GROUP:
                waiting.append((cases.compress(is_low), scholars.compress(goes_low), trait + 1))
                waiting.append((cases.compress(~is_low), scholars.compress(~goes_low), trait + 1))
                break
        else:
            yield cases, scholars
