"""Tables that give each year the citations so far, not that year's own."""

import numpy as np
import pyarrow as pa
from numpy.typing import NDArray

from citesql.errors import CitesqlError
from citesql.ingest.readers.counts import histories
from citesql.ingest.readers.source import Question, Rows
from citesql.udfs.lists import owners, starts, to_numpy

# Yearly counts fall about as often as they rise. Running totals fall only when one is corrected.
FEWEST_RISES = 6
RISES_PER_FALL = 20


class Trend:
    """How often a table's counts rise and fall from one entry of a history to the next."""

    def __init__(self) -> None:
        self._rises = self._falls = 0

    def watch(self, rows: Rows) -> None:
        counts = rows.columns["counts"].values.to_numpy()
        years = rows.columns["years"].values.to_numpy()
        is_step = ~_is_first(rows)[1:] & (years[1:] != years[:-1])
        self._falls += int(np.count_nonzero(is_step & (counts[1:] < counts[:-1])))
        # A paper's second year nearly always beats its first, so that rise says nothing.
        is_cited = is_step & (counts[:-1] > 0)
        is_later_rise = is_cited[:-1] & is_step[1:] & (counts[2:] > counts[1:-1])
        self._rises += int(np.count_nonzero(is_later_rise))

    def ask(self, name: str) -> None:
        if self._rises >= FEWEST_RISES + RISES_PER_FALL * self._falls:
            raise Question(
                f"{name} may hold running totals, since its counts "
                f"{'hardly ever' if self._falls else 'never'} fall from one year to the next. "
                "Say which with --counts running or --counts yearly."
            )


def as_yearly(rows: Rows, name: str) -> Rows:
    """Each entry less the one before it. A lump is the total before the first."""
    given = rows.columns
    lengths = to_numpy(given["years"].value_lengths())
    years, totals = (given[column].values.to_numpy() for column in ("years", "counts"))
    paper, is_first = owners(lengths), _is_first(rows)
    lump = given.get("lump")
    opening = np.zeros(len(lengths), np.int64) if lump is None else to_numpy(lump)
    counts = totals - np.where(is_first, opening[paper], np.roll(totals, 1))
    is_repeat = ~is_first & (years == np.roll(years, 1))
    if "lines" in given:
        lines = given["lines"].values.to_numpy()
    else:
        lines = given["line"][paper] + np.arange(len(paper)) - starts(lengths)[paper]
    for entry in np.flatnonzero((counts < 0) | (is_repeat & (counts != 0)))[:1]:
        fault = "two totals for one year" if is_repeat[entry] else "a total below an earlier one"
        raise CitesqlError(
            f"{name}, line {lines[entry]}: paper {given['paper_id'][paper[entry]]} has {fault}, "
            "which running totals cannot have. Correct it, or load with --counts yearly."
        )
    return histories(
        pa.array(given["paper_id"]),
        given["line"],
        np.bincount(paper[~is_repeat], minlength=len(lengths)),
        years[~is_repeat],
        counts[~is_repeat].astype(np.int32),
        lines[~is_repeat].astype(np.int32),
        lump,
    )


def _is_first(rows: Rows) -> NDArray[np.bool_]:
    offsets = rows.columns["years"].offsets.to_numpy()
    is_first = np.zeros(offsets[-1] + 1, bool)
    is_first[offsets] = True
    return is_first[:-1]
