"""The definitions of docs/methods.md in plain loops, sharing no code with the product."""

import math
import statistics
from bisect import bisect_left, bisect_right
from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property


@dataclass
class Corpus:
    years: dict  # paper -> year of publication
    counts: dict  # (paper, year) -> citations received in that year
    works: dict  # scholar -> set of papers
    last_year: int
    authors: dict = field(default_factory=dict)  # paper -> number of authors

    @cached_property
    def received(self):
        by_paper = defaultdict(list)
        for (paper, year), count in self.counts.items():
            by_paper[paper].append((year, count))
        return by_paper

    @cached_property
    def totals(self):
        """(paper, age) -> citations."""
        return {
            (paper, year - published + 1): self.citations(paper, year)
            for paper, published in self.years.items()
            for year in range(published, self.last_year + 1)
        }

    @cached_property
    def careers(self):
        """(scholar, age) -> year, the papers so far, citations, h-index."""
        found = {}
        for scholar, works in self.works.items():
            for age, year in enumerate(range(self.start(scholar), self.last_year + 1), 1):
                papers = [paper for paper in works if self.years[paper] <= year]
                counts = [self.citations(paper, year) for paper in papers]
                found[scholar, age] = (year, papers, sum(counts), h_index(counts))
        return found

    def citations(self, paper, year):
        return sum(count for when, count in self.received[paper] if when <= year)

    def start(self, scholar):
        return min(self.years[paper] for paper in self.works[scholar])


@dataclass
class Rules:
    """A benchmark's options. The first two give the group of each paper and of each scholar."""

    within: dict = field(default_factory=dict)
    scholars_within: dict = field(default_factory=dict)
    counting: str = "full"
    uncited: str = "tied"
    paper_score: str = "p5"
    hindsight: bool = False
    aggregate: str = "sum"


DEFAULTS = Rules()


def percentile(value, peers, rules=DEFAULTS):
    """`peers` are in order."""
    if value is None or not peers:
        return None
    if value == 0 and rules.uncited == "zero":
        return 0
    return (bisect_left(peers, value) + bisect_right(peers, value)) / 2 / len(peers)


def rank(values, members, groups, rules):
    """(id, *ages) -> value becomes (id, *ages) -> percentile, peers."""
    peers = defaultdict(list)
    for (who, *ages), value in values.items():
        if who in members and value is not None:
            peers[groups.get(who), *ages].append(value)
    for group in peers.values():
        group.sort()
    ranked = {}
    for key, value in values.items():
        own = peers[groups.get(key[0]), *key[1:]]
        ranked[key] = (percentile(value, own, rules), len(own))
    return ranked


def top_share(value, peers, share):
    """Fill the places at the top one peer at a time. Those with this value split what they get."""
    best_first = sorted(peers, reverse=True)
    won = [min(max(share * len(peers) - place, 0), 1) for place in range(len(peers))]
    return statistics.fmean(
        part for peer, part in zip(best_first, won, strict=True) if peer == value
    )


def h_index(counts):
    return max(h for h in range(len(counts) + 1) if sum(count >= h for count in counts) >= h)


def g_index(counts):
    best = sorted(counts, reverse=True)
    return max(g for g in range(len(counts) + 1) if sum(best[:g]) >= g * g)


def paper_percentiles(corpus, members, rules=DEFAULTS):
    """(paper, age) -> (citations, percentile, peers) for every paper, member or not."""
    ranked = rank(corpus.totals, members, rules.within, rules)
    return {key: (total, *ranked[key]) for key, total in corpus.totals.items()}


def part(corpus, ranked, paper, year, rules):
    age = (corpus.last_year if rules.hindsight else year) - corpus.years[paper] + 1
    if rules.paper_score in ("p5", "p10"):
        value = ranked[paper, min(int(rules.paper_score[1:]), age)][1]
    else:
        so_far = [ranked[paper, earlier][1] for earlier in range(1, age + 1)]
        summary = {"mean": statistics.fmean, "median": statistics.median, "max": max}
        value = None if None in so_far else summary[rules.paper_score](so_far)
    if value is None or rules.counting == "full":
        return value
    return value / corpus.authors[paper]


def score(corpus, ranked, papers, year, rules=DEFAULTS):
    waits = {"p5": 4, "p10": 9}.get(rules.paper_score, 0) if rules.hindsight else 0
    if year + waits > corpus.last_year:
        return None
    parts = [part(corpus, ranked, paper, year, rules) for paper in papers]
    if None in parts:
        return None
    summary = {"sum": math.fsum, "mean": statistics.fmean, "median": statistics.median}
    return round(summary[rules.aggregate](parts), 9) if parts else 0


def scholar_standings(corpus, ranked, members, rules=DEFAULTS):
    """(scholar, age) -> papers, citations, h-index, score, S_c, S_h, S_P5, peers."""
    metrics = {
        key: (len(papers), citations, h, score(corpus, ranked, papers, year, rules))
        for key, (year, papers, citations, h) in corpus.careers.items()
    }
    s_c, s_h, s_p5 = (
        rank({key: own[i] for key, own in metrics.items()}, members, rules.scholars_within, rules)
        for i in (1, 2, 3)
    )
    return {key: (*own, s_c[key][0], s_h[key][0], *s_p5[key]) for key, own in metrics.items()}


def future_percentiles(corpus, ranked, members, rules=DEFAULTS, from_ages=None):
    """(scholar, from_age, age) -> score, percentile, peers."""
    scores = {}
    for scholar in members:
        before = corpus.start(scholar) - 1
        for age in range(2, corpus.last_year - before + 1):
            for from_age in range(1, age):
                if from_ages is None or from_age in from_ages:
                    papers = [
                        paper
                        for paper in corpus.works[scholar]
                        if from_age < corpus.years[paper] - before <= age
                    ]
                    scores[scholar, from_age, age] = score(
                        corpus, ranked, papers, before + age, rules
                    )
    future = rank(scores, members, rules.scholars_within, rules)
    return {key: (own, *future[key]) for key, own in scores.items()}
