"""Letting every career go on, and ranking it again among the peers that there will be."""

from dataclasses import dataclass

import numpy as np

from citesql.udfs import career_gains, career_peers
from citesql.udfs.career_gains import Gains
from citesql.udfs.career_peers import Peers, cells_of
from citesql.udfs.career_rows import Careers
from citesql.udfs.lists import Floats, Integers
from citesql.udfs.markov import Mask

COUNTS = ("citations", "h_index")
# With many scholars, fewer draws of each are enough.
MANY_SCHOLARS, DRAWS_OF_FEW, DRAWS_OF_MANY = 1000, 200, 40
# Peers this many to a group take part with one draw in four.
MANY_PEERS, THINNING = 2000, 4
# Keeping one's pace means that of these last years.
PACE_YEARS = 3


@dataclass(frozen=True)
class Standings:
    """Where some scholars may stand. NaN without a score, precedents or peers."""

    # One row a scholar, from the worst draw up.
    draws: Floats
    if_stopped: Floats
    if_steady: Floats
    precedents: Integers
    # The variance that the draws lack, over p (1 - p): the peers' own luck, and revisions of the score.
    unsteadiness: Floats


class Simulation:
    """The years after each career's last row. `teachers` are the rows that may serve as precedents.

    It is quickest to ask for the years in rising order.
    """

    def __init__(self, careers: Careers, draws: int | None = None) -> None:
        self.careers = careers
        self.draws = draws or draws_for(careers)
        self._members = careers.latest[careers.is_member[careers.latest]]
        self._members = self._members[~np.isnan(careers.score[self._members])]
        groups = len(np.unique(careers.peer_group[self._members]))
        self._step = THINNING if len(self._members) > MANY_PEERS * groups else 1
        self._arrived = career_peers.arrived(careers)
        # How many years the members have gone on for, and their draws at every age on the way.
        self._years, self._coming = 0, Peers(self.draws // self._step)
        # Their draws in the last of those years.
        self._member_scores = np.empty(0)

    def standings(self, rows: Integers, teachers: Mask, years: int) -> Standings | None:
        """None if there are too few precedents for anyone."""
        careers = self.careers
        past = career_gains.precedents(careers, teachers, careers.score, years)
        followed = career_gains.scholars_followed(careers, past, rows)
        if not followed.any() or not self._advance_members(years):
            return None
        now = np.where(followed > 0, careers.score[rows], np.nan)[:, None]
        pace = careers.pace(careers.score, rows, PACE_YEARS)[:, None] * careers.is_summed
        drawn = now + self._score_gains(past, rows, years).draws()
        revision = career_gains.revisions(careers, rows, years) if careers.is_revised else 0
        revised = drawn[:, self.draws // 2] + np.array([[-1], [1]]) * revision
        scores = np.hstack([now, now + years * pace, revised.T, drawn]).clip(0)

        cells = cells_of(careers, rows, years)
        below = career_peers.below([self._arrived, self._coming], cells, scores)
        simulated = self._coming.count(cells)
        peers = self._arrived.count(cells) + simulated
        # A member is among the peers as this very draw, and not as all their other draws.
        is_member = careers.is_member[rows]
        own = np.flatnonzero(is_member & ~np.isnan(now[:, 0]))
        if self._step == 1:
            as_peer = self._member_scores[np.searchsorted(self._members, rows[own])]
            itself = Peers(self.draws).add(own, as_peer)  # Each is alone in a cell.
            below[own] += 0.5 - career_peers.below([itself], own, scores[own])
        shares = career_peers.shares(careers, below, peers, scores)
        luck = (simulated - is_member).clip(0) / np.maximum(peers, 1) ** 2
        if_stopped, if_steady, lower, higher = shares[:, :4].T
        middle = (lower + higher) / 2
        doubt = ((higher - lower) / 2) ** 2 / np.maximum(middle * (1 - middle), 1e-9)
        return Standings(shares[:, 4:], if_stopped, if_steady, followed, luck + doubt)

    def counts(self, rows: Integers, teachers: Mask, years: int) -> dict[str, Floats]:
        """Draws of the gains in citations and h-index, from the least up. NaN where they are unknown."""
        careers = self.careers
        past = career_gains.precedents(careers, teachers, careers.citations, years)
        followed = career_gains.scholars_followed(careers, past, rows)
        known = np.flatnonzero((followed > 0) & ~np.isnan(careers.citations[rows]))
        gains = {name: np.full((len(rows), self.draws), np.nan) for name in COUNTS}
        for name in COUNTS if len(known) else ():
            drawn = career_gains.of_total(careers, name, past, rows[known], years, self.draws)
            gains[name][known] = np.rint(drawn.draws()).clip(0)
        return gains

    def _advance_members(self, years: int) -> bool:
        """Let the members go on for that many years. False if one of the years lacks precedents."""
        if years < self._years:
            self._years, self._coming = 0, Peers(self._coming.draws)
        while self._years < years:
            if (gains := self._gains_of_members(self._years + 1)) is None:
                return False
            self._years += 1
            now = self.careers.score[self._members, None]
            self._member_scores = (now + gains.thinned(self._step)).clip(0)
            cells = cells_of(self.careers, self._members, self._years)
            self._coming.add(cells, self._member_scores)
        return True

    def _gains_of_members(self, years: int) -> Gains | None:
        """Learned from the members or, if they are too few, from everyone."""
        careers = self.careers
        for teachers in map(careers.belongs_to, ("members", "everyone")):
            past = career_gains.precedents(careers, teachers, careers.score, years)
            if career_gains.scholars_followed(careers, past, self._members).any():
                return self._score_gains(past, self._members, years)
        return None

    def _score_gains(self, past: Integers, rows: Integers, years: int) -> Gains:
        if self.careers.is_summed:
            return career_gains.of_total(self.careers, "score", past, rows, years, self.draws)
        return career_gains.of_average(self.careers, past, rows, years, self.draws)


def draws_for(careers: Careers) -> int:
    return DRAWS_OF_MANY if len(careers.latest) > MANY_SCHOLARS else DRAWS_OF_FEW
