"""Ranking many scores at once, each among the peers of its group and career age."""

import numpy as np

from citesql.udfs.career_rows import Careers
from citesql.udfs.lists import Floats, Integers
from citesql.udfs.markov import Mask

# A group and an age make a cell. A cell and a score in millionths make one integer, which sorts fast.
AGE_BITS, SCORE_BITS = 10, 35


class Peers:
    """Scores by cell, which stands for a group and a career age."""

    def __init__(self, cells: Integers, scores: Floats) -> None:
        """Each row of `scores` is one peer, and holds their draws."""
        is_known = ~np.isnan(scores[:, 0])
        keys = np.sort(_keys(cells[is_known], scores[is_known]), axis=None)
        firsts = np.flatnonzero(np.diff(keys, prepend=-1))
        self._keys = np.append(keys[firsts], np.iinfo(np.int64).max)
        self._before = np.append(firsts, [len(keys)] * 2) / scores.shape[1]

    def count(self, cells: Integers) -> Floats:
        return self._before_cell(cells + 1) - self._before_cell(cells)

    def below(self, cells: Integers, scores: Floats) -> Floats:
        """For each score, the peers of its row's cell who are lower, and half of those level with it."""
        # Searching one cell after another stays within the processor's cache.
        order = np.argsort(cells)
        keys = _keys(cells[order], scores[order])
        places = np.searchsorted(self._keys, keys)
        middle = (self._before[places] + self._before[places + (self._keys[places] == keys)]) / 2
        found: Floats = np.empty_like(middle)
        found[order] = middle - self._before_cell(cells[order])[:, None]
        return found

    def _before_cell(self, cells: Integers) -> Floats:
        before: Floats = self._before[np.searchsorted(self._keys, cells << SCORE_BITS)]
        return before


def cells_of(careers: Careers, rows: Integers, years: int = 0) -> Integers:
    """Where the rows' scholars belong that many years on."""
    return (careers.peer_group[rows] << AGE_BITS) + careers.age[rows] + years


def arrived(careers: Careers, is_known: Mask | bool = True) -> Peers:
    """The members, at every age that they have reached."""
    rows = np.flatnonzero(careers.is_member & is_known)
    return Peers(cells_of(careers, rows), careers.score[rows, None])


def percentiles(careers: Careers, peers: Peers, rows: Integers) -> Floats:
    cells, scores = cells_of(careers, rows), careers.score[rows, None]
    return shares(careers, peers.below(cells, scores), peers.count(cells), scores)[:, 0]


def shares(careers: Careers, below: Floats, peers: Floats, scores: Floats) -> Floats:
    """The scores' percentiles, which are NaN without a score or peers."""
    found: Floats = (below / np.where(peers > 0, peers, np.nan)[:, None]).clip(0, 1)
    if careers.is_zero_last:
        found[scores == 0] *= 0
    found[np.isnan(scores)] = np.nan
    return found


def _keys(cells: Integers, scores: Floats) -> Integers:
    # An unknown score gets the highest key of its cell, which no caller uses.
    keys: Integers = np.fmin(scores * 1e6 + 0.5, 2**SCORE_BITS - 1).astype(np.int64)
    keys += (cells << SCORE_BITS)[:, None]
    return keys
