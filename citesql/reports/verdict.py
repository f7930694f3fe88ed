"""What the first screen concludes from a scholar's standings under each way of counting."""

import math
from dataclasses import dataclass

from citesql.studies import _ways as ways
from citesql.studies._ways import Row

# The ways agree if their standings lie within this many points.
AGREEMENT = 15
# Among fewer other scholars than this, the page counts them and gives no percentile.
FEWEST_OTHERS = 2
# The opening names a way that moves the standing by this many points.
GENERATION_GAP, UNCITED_GAP = 10, 5
# It also names the uncited papers when they are this much of the record.
MANY_UNCITED = 0.25
# A weaker link between starting year and rank moves standings little, however sure it is.
WEAKEST_CORRELATION = 0.1
CONTEMPORARY_YEARS = 5


@dataclass
class Verdict:
    standing: Row
    rows: list[Row]
    peer_sets: dict[str, Row]
    uncited_papers: int

    @property
    def others(self) -> int:
        """A member is one of their own peers, if their score is known."""
        row = self.standing
        return int(row["peers"] - (row["is_member"] and row["p5_score"] is not None))

    @property
    def is_given(self) -> bool:
        return self.standing["p5_percentile"] is not None and self.has_enough(
            self.standing["peers"]
        )

    def has_enough(self, peers: int) -> bool:
        return bool(peers - self.standing["is_member"] >= FEWEST_OTHERS)

    @property
    def known(self) -> dict[str, Row]:
        return {row["way"]: row for row in self.rows if row["percentile"] is not None}

    @property
    def low(self) -> float:
        return float(min(row["percentile"] for row in self.known.values()))

    @property
    def high(self) -> float:
        return float(max(row["percentile"] for row in self.known.values()))

    @property
    def agree(self) -> bool:
        """By the whole points that the page shows."""
        return round(100 * self.high) - round(100 * self.low) <= AGREEMENT

    @property
    def side(self) -> str | None:
        """Where every way puts the scholar beside the middle peer, if all say the same."""
        return "above" if self.low > 0.5 else "below" if self.high < 0.5 else None

    @property
    def typical_paper(self) -> Row:
        return self._way_or_defined(ways.PER_PAPER)

    @property
    def total(self) -> Row:
        return self._way_or_defined(ways.SUMMED)

    @property
    def among_contemporaries(self) -> Row | None:
        """That standing, if generations differ: in the benchmark as a whole, or for this scholar."""
        if (row := self.known.get(ways.CONTEMPORARIES)) is None:
            return None
        everyone = self.peer_sets["all"]
        beyond_chance = 1.96 / math.sqrt(everyone["peers"] - 1)
        drifts = abs(everyone["start_correlation"] or 0) > max(beyond_chance, WEAKEST_CORRELATION)
        return row if drifts or abs(self._gap(row)) >= GENERATION_GAP else None

    @property
    def has_contemporaries(self) -> bool:
        """For a newcomer, even the peers who began nearest in time may all be much earlier."""
        nearest = self.peer_sets["nearest"]
        return bool(abs(nearest["median_start"] - nearest["own_start"]) <= CONTEMPORARY_YEARS)

    @property
    def without_uncited(self) -> Row | None:
        """That standing, if the uncited papers are many or hold the standing up."""
        if (row := self.known.get(ways.UNCITED_ZERO)) is None or not self.uncited_papers:
            return None
        are_many = self.uncited_papers >= MANY_UNCITED * self.standing["papers"]
        return row if are_many or -self._gap(row) >= UNCITED_GAP else None

    def _gap(self, row: Row) -> float:
        return float(100 * (row["percentile"] - self.standing["p5_percentile"]))

    def _way_or_defined(self, way: str) -> Row:
        """A way has no row of its own if the benchmark counts like that already."""
        return next((row for row in self.rows if row["way"] == way), self.rows[0])
