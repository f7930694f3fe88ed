"""Ranking many scores at once, each among the peers of its group and career age."""

from collections.abc import Sequence
from typing import Self

import numpy as np

from citesql.udfs.career_rows import Careers
from citesql.udfs.lists import Floats, Integers
from citesql.udfs.markov import Mask

# A group and an age make a cell. A cell and a score in millionths make one integer, which sorts fast.
AGE_BITS, SCORE_BITS = 10, 35


class Peers:
    """Scores by cell, which stands for a group and a career age. Each peer has that many draws."""

    def __init__(self, draws: int) -> None:
        self.draws = draws
        # A last key above all others, so that every search ends at one.
        self._keys = np.array([np.iinfo(np.int64).max])

    def add(self, cells: Integers, scores: Floats) -> Self:
        """Each row of `scores` is one peer."""
        is_known = ~np.isnan(scores[:, 0])
        added = np.sort(_keys(cells[is_known], scores[is_known]), axis=None)
        self._keys = np.concatenate((self._keys, added))
        self._keys.sort(kind="stable")  # This kind merges two sorted runs in one pass.
        return self

    def count(self, cells: Integers) -> Floats:
        return self.before_cell(cells + 1) - self.before_cell(cells)

    def before_cell(self, cells: Integers) -> Floats:
        """The peers in all lower cells."""
        return np.searchsorted(self._keys, cells << SCORE_BITS) / self.draws

    def before_key(self, keys: Integers) -> Floats:
        """The peers with a lower key, and half of those with the same."""
        first = np.searchsorted(self._keys, keys)
        tied, found = np.flatnonzero(self._keys.take(first) == keys), first / self.draws
        after = np.searchsorted(self._keys, keys[tied], side="right") / self.draws
        found[tied] = (found[tied] + after) / 2
        return found


def below(peers: Sequence[Peers], cells: Integers, scores: Floats) -> Floats:
    """For each score, the peers of its row's cell who are lower, and half of those level with it."""
    keys = _keys(cells, scores).ravel()
    # Searching in rising order stays within the processor's cache.
    order = np.argsort(keys)
    rising, before, found = keys.take(order), np.empty(keys.size), np.zeros(scores.shape)
    for some in peers:
        before[order] = some.before_key(rising)
        found += before.reshape(scores.shape) - some.before_cell(cells)[:, None]
    return found


def cells_of(careers: Careers, rows: Integers, years: int = 0) -> Integers:
    """Where the rows' scholars belong that many years on."""
    return (careers.peer_group[rows] << AGE_BITS) + careers.age[rows] + years


def arrived(careers: Careers, is_known: Mask | bool = True) -> Peers:
    """The members, at every age that they have reached."""
    rows = np.flatnonzero(careers.is_member & is_known)
    return Peers(1).add(cells_of(careers, rows), careers.score[rows, None])


def percentiles(careers: Careers, peers: Peers, rows: Integers) -> Floats:
    cells, scores = cells_of(careers, rows), careers.score[rows, None]
    return shares(careers, below([peers], cells, scores), peers.count(cells), scores)[:, 0]


def shares(careers: Careers, lower: Floats, peers: Floats, scores: Floats) -> Floats:
    """The scores' percentiles, which are NaN without a score or peers."""
    found: Floats = (lower / np.where(peers > 0, peers, np.nan)[:, None]).clip(0, 1)
    if careers.is_zero_last:
        found[scores == 0] *= 0
    found[np.isnan(scores)] = np.nan
    return found


def _keys(cells: Integers, scores: Floats) -> Integers:
    # An unknown score gets the highest key of its cell, which no caller uses.
    keys: Integers = np.fmin(scores * 1e6 + 0.5, 2**SCORE_BITS - 1).astype(np.int64)
    keys += (cells << SCORE_BITS)[:, None]
    return keys
