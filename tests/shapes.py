"""Yearly citations of very highly cited papers, in shapes that the citation model did not make."""

import numpy as np
import pandas as pd


def _bump(ages, peak, width):
    return np.exp(-0.5 * (np.log(ages / peak) / width) ** 2)


# From ages, and the last of them, to the yearly rate as a share of about its highest.
SHAPES = {
    "linear rise": lambda ages, last: ages / last,
    "exponential rise": lambda ages, last: np.exp(5 * (ages / last - 1)),
    "sleeper": lambda ages, last: 0.003 + np.exp(15 * (ages / last - 1)),
    "plateau": lambda ages, last: 1 - np.exp(-ages / 3),
    "early peak": lambda ages, last: _bump(ages, 0.2 * last, 0.9),
    "peak after a slow start": lambda ages, last: 0.02 + _bump(ages, 0.7 * last, 0.2),
    "two peaks": lambda ages, last: _bump(ages, 0.12 * last, 0.5) + _bump(ages, 0.9 * last, 0.2),
}


def yearly_counts(rng, shape, years, highest=3000):
    """Each year is off by a tenth or so, besides chance."""
    rates = highest * SHAPES[shape](np.arange(1, years + 1), years)
    return rng.poisson(rates * rng.lognormal(0, 0.1, years))


def classics(papers, last_year, seed=1):
    """Tables of papers of every shape, each of which has run some of its course by the last year."""
    rng = np.random.default_rng(seed)
    histories = []
    for number in range(papers):
        shape, course = list(SHAPES)[number % len(SHAPES)], rng.integers(30, 81)
        years = rng.integers(course // 3, course)
        counts = yearly_counts(rng, shape, course, rng.lognormal(8, 0.5))[:years]
        columns = {"year": np.arange(last_year - years, last_year) + 1, "citations": counts}
        histories.append(pd.DataFrame({"paper_id": f"{shape} {number}", **columns}))
    citations = pd.concat(histories)
    return {
        "papers": citations.groupby("paper_id").year.min().reset_index(),
        "citations": citations,
    }
