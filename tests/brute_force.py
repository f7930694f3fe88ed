"""The definitions of docs/methods.md in plain loops, sharing no code with the product."""

import math
from dataclasses import dataclass


@dataclass
class Corpus:
    years: dict  # paper -> year of publication
    counts: dict  # (paper, year) -> citations received in that year
    works: dict  # scholar -> set of papers
    last_year: int

    def citations(self, paper, year):
        return sum(n for (cited, when), n in self.counts.items() if cited == paper and when <= year)

    def start(self, scholar):
        return min(self.years[paper] for paper in self.works[scholar])


def percentile(value, peers):
    if value is None or not peers:
        return None
    return (sum(peer < value for peer in peers) + sum(peer == value for peer in peers) / 2) / len(
        peers
    )


def h_index(counts):
    return max(h for h in range(len(counts) + 1) if sum(count >= h for count in counts) >= h)


def g_index(counts):
    best = sorted(counts, reverse=True)
    return max(g for g in range(len(counts) + 1) if sum(best[:g]) >= g * g)


def paper_percentiles(corpus, members):
    """(paper, age) -> (citations, percentile, peers) for every paper, member or not."""
    totals = {
        (paper, year - published + 1): corpus.citations(paper, year)
        for paper, published in corpus.years.items()
        for year in range(published, corpus.last_year + 1)
    }
    ranked = {}
    for (paper, age), total in totals.items():
        peers = [totals[peer, age] for peer in members if (peer, age) in totals]
        ranked[paper, age] = (total, percentile(total, peers), len(peers))
    return ranked


def score(corpus, ranked, papers, year):
    parts = [ranked[paper, min(5, year - corpus.years[paper] + 1)][1] for paper in papers]
    return None if None in parts else round(math.fsum(parts), 9)


def scholar_standings(corpus, ranked, members):
    """(scholar, age) -> papers, citations, h-index, score, S_c, S_h, S_P5, peers."""
    metrics = {}
    for scholar, works in corpus.works.items():
        for age, year in enumerate(range(corpus.start(scholar), corpus.last_year + 1), 1):
            papers = [paper for paper in works if corpus.years[paper] <= year]
            counts = [corpus.citations(paper, year) for paper in papers]
            metrics[scholar, age] = (
                len(papers),
                sum(counts),
                h_index(counts),
                score(corpus, ranked, papers, year),
            )
    standings = {}
    for (scholar, age), own in metrics.items():
        peers = [metrics[peer, age] for peer in members if (peer, age) in metrics]
        known = [[peer[index] for peer in peers if peer[index] is not None] for index in (1, 2, 3)]
        standings[scholar, age] = (*own, *map(percentile, own[1:], known), len(known[2]))
    return standings


def future_percentiles(corpus, ranked, members):
    """(scholar, from_age, age) -> score, percentile, peers."""
    scores = {}
    for scholar in members:
        before = corpus.start(scholar) - 1
        for age in range(2, corpus.last_year - before + 1):
            for from_age in range(1, age):
                papers = [
                    paper
                    for paper in corpus.works[scholar]
                    if from_age < corpus.years[paper] - before <= age
                ]
                scores[scholar, from_age, age] = score(corpus, ranked, papers, before + age)
    future = {}
    for key, own in scores.items():
        peers = [
            value for other, value in scores.items() if other[1:] == key[1:] and value is not None
        ]
        future[key] = (own, percentile(own, peers), len(peers))
    return future
