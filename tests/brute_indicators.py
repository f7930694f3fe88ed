"""The definitions of docs/indicators.md in plain loops, sharing no code with the product."""

import statistics
from collections import Counter, defaultdict
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import brute_force
import numpy as np


@dataclass
class Network:
    years: dict  # paper -> year of publication
    links: set  # (citing, cited)
    works: dict  # scholar -> set of papers
    last_year: int

    @cached_property
    def corpus(self):
        counts = Counter((cited, self.years[citing]) for citing, cited in self.links)
        return brute_force.Corpus(self.years, counts, self.works, self.last_year)

    @cached_property
    def references(self):
        found = defaultdict(set)
        for citing, cited in self.links:
            if self.years[cited] <= self.years[citing]:
                found[citing].add(cited)
        return found

    @cached_property
    def citers(self):
        found = defaultdict(set)
        for citing, cited in self.links:
            found[cited].add(citing)
        return found

    def pagerank(self, year):
        """By solving the random walk's equations."""
        papers = [paper for paper, published in self.years.items() if published <= year]
        walk = np.array([[(a, b) in self.links for b in papers] for a in papers], float)
        walk[walk.sum(axis=1) == 0] = 1
        walk /= walk.sum(axis=1, keepdims=True)
        ranks = np.linalg.solve(np.eye(len(papers)) - walk.T / 2, np.full(len(papers), 0.5))
        return dict(zip(papers, ranks.tolist(), strict=True))

    def disruption(self, paper, year):
        def later(citers):
            return {each for each in citers if self.years[paper] < self.years[each] <= year}

        it = later(self.citers[paper])
        theirs = later(set().union(*(self.citers[each] for each in self.references[paper])))
        if not self.references[paper] or not it | theirs:
            return None
        return (len(it - theirs) - len(it & theirs)) / len(it | theirs)

    def yearly_counts(self, paper, year):
        totals = [self.corpus.citations(paper, each) for each in range(self.years[paper], year + 1)]
        return [now - before for before, now in zip([0, *totals], totals, strict=False)]

    def paper_values(self, indicator):
        """(paper, age) -> value, where there is one."""
        found = {}
        for year in range(min(self.years.values()), self.last_year + 1):
            papers = [paper for paper, published in self.years.items() if published <= year]
            if indicator == "pagerank":
                values = self.pagerank(year)
            elif indicator == "disruption":
                values = {paper: self.disruption(paper, year) for paper in papers}
            else:
                values = {paper: beauty(self.yearly_counts(paper, year))[0] for paper in papers}
            for paper, value in values.items():
                if value is not None:
                    found[paper, year - self.years[paper] + 1] = round(value, 9)
        return found

    def scholar_value(self, indicator, scholar, year):
        papers = [paper for paper in self.works[scholar] if self.years[paper] <= year]
        counts = [self.corpus.citations(paper, year) for paper in papers]
        if indicator == "g_index":
            return brute_force.g_index(counts)
        if indicator == "i10":
            return sum(count >= 10 for count in counts)
        tenth_years = {paper: self.years[paper] + 9 for paper in papers}
        at_10 = [self.corpus.citations(*item) for item in tenth_years.items() if item[1] <= year]
        if not at_10:
            return None
        return round(statistics.geometric_mean(filter(None, at_10)), 9) if any(at_10) else 0


def beauty(counts):
    """The coefficient and the age of awakening."""
    peak = counts.index(max(counts))
    if peak == 0:
        return 0, None
    line = [counts[0] + Fraction(counts[peak] - counts[0], peak) * t for t in range(peak + 1)]
    coefficient = sum((line[t] - counts[t]) / max(1, counts[t]) for t in range(peak + 1))
    return float(coefficient), 1 + max(range(peak + 1), key=lambda t: abs(line[t] - counts[t]))
