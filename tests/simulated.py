"""Histories drawn from the citation model's own process, so that the truth is known."""

import numpy as np
import pandas as pd
from scipy.special import ndtr

LAST_YEAR = 2020


def parameters(rng, papers):
    return rng.gamma(3, 0.5, papers), rng.normal(1.3, 0.4, papers), rng.lognormal(-0.1, 0.2, papers)


def yearly_counts(rng, fitness, immediacy, longevity, years):
    total, spent, counts = np.zeros(len(fitness), int), 0, []
    for age in range(1, years + 1):
        now = ndtr((np.log(age - 0.5) - immediacy) / longevity)
        counts.append(rng.negative_binomial(30 + total, np.exp(-fitness * (now - spent))))
        total, spent = total + counts[-1], now
    return np.column_stack(counts)


def corpus(papers=3000, oldest=35, seed=1):
    """Plain tables through LAST_YEAR, and the true yearly counts for 10 years more."""
    rng = np.random.default_rng(seed)
    truth = pd.DataFrame(dict(zip(("f", "i", "l"), parameters(rng, papers), strict=True)))
    truth["paper_id"] = [f"p{number}" for number in range(papers)]
    truth["year"] = LAST_YEAR - rng.integers(oldest, size=papers)
    truth["venue"] = np.where(truth.f > 1.3, "High", "Low")
    counts = yearly_counts(rng, truth.f.values, truth.i.values, truth.l.values, oldest + 10)
    paper, step = np.nonzero(counts)
    citations = pd.DataFrame(
        {
            "paper_id": truth.paper_id.values[paper],
            "year": truth.year.values[paper] + step,
            "citations": counts[paper, step],
        }
    )
    return truth, citations[citations.year <= LAST_YEAR + 10]


def tables(truth, citations, through=LAST_YEAR):
    return {
        "papers": truth.loc[truth.year <= through, ["paper_id", "year", "venue"]],
        "citations": citations[citations.year <= through],
    }
