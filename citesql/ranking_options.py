"""The options of a benchmark: the parameters of the one ranking."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from citesql.errors import CitesqlError, check_choice

Columns = str | Sequence[str] | None

FEW_PEERS = 20
# How far the paper score `latest` is from the exact ranking; docs/methods.md has the measurement.
ESTIMATED = (
    "estimated from each paper's total of citations. Such estimates are off by about 2 points in 100 "
    "for a current standing, and by about 3 for earlier years, against the exact ranking within "
    "publication years"
)
SELF_CITATIONS = ("include", "exclude")
AUTHOR_LISTS = ("auto", "complete", "partial")

# The first of each is the default.
CHOICES = {
    "counting": ("full", "fractional"),
    "uncited": ("tied", "zero"),
    "paper_score": ("auto", "p5", "p10", "mean", "median", "max", "latest"),
    "aggregate": ("sum", "mean", "median"),
}


@dataclass(frozen=True)
class Indicator:
    """A further indicator. Its values come from the model of its name in sql/models/indicators."""

    entity: str
    needs_references: bool = False
    # A career's score needs a value for every paper, from its first year on.
    can_score_careers: bool = False
    # Of a scholar whose clock starts before their first paper.
    without_papers: int | None = None


INDICATORS = {
    "pagerank": Indicator("paper", needs_references=True, can_score_careers=True),
    "disruption": Indicator("paper", needs_references=True),
    "sleeping_beauty": Indicator("paper", can_score_careers=True),
    "g_index": Indicator("scholar", without_papers=0),
    "i10": Indicator("scholar", without_papers=0),
    "q": Indicator("scholar"),
}
SCORING_INDICATORS = tuple(name for name, each in INDICATORS.items() if each.can_score_careers)


@dataclass(frozen=True)
class Options:
    """As stored: the fields are columns of cs_base.benchmarks."""

    papers_within: str | None = None
    scholars_within: str | None = None
    counting: str = "full"
    uncited: str = "tied"
    paper_score: str = "auto"
    hindsight: bool = False
    aggregate: str = "sum"
    clock: str | None = None
    indicator: str | None = None

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            check_choice(f"--{name.replace('_', '-')}", getattr(self, name), choices)
        if not isinstance(self.hindsight, bool):
            raise CitesqlError(f"--hindsight is true or false, not {self.hindsight!r}.")
        if self.indicator is not None:
            self._check_indicator(self.indicator)

    def _check_indicator(self, name: str) -> None:
        if name in INDICATORS and name not in SCORING_INDICATORS:
            raise CitesqlError(
                f"{name} does not give every paper a value, so it cannot score careers. "
                f"Give --indicator {' or '.join(SCORING_INDICATORS)}."
            )
        check_choice("--indicator", name, SCORING_INDICATORS)
        if self.paper_score == "latest":
            raise CitesqlError(
                f"--paper-score latest ranks totals of citations, so it cannot go with --indicator {name}. "
                "Leave one of them out."
            )

    @classmethod
    def from_user(
        cls, *, within: Columns = None, scholars_within: Columns = None, **choices: Any
    ) -> "Options":
        if clock := choices.pop("clock", None):
            choices["clock"] = str(clock).strip().lower()
        return cls(
            _joined("--within", within), _joined("--scholars-within", scholars_within), **choices
        )


def _joined(option: str, columns: Columns) -> str | None:
    if columns is None:
        return None
    text = columns if isinstance(columns, str) else ",".join(columns)
    names = [name.strip().lower() for name in text.split(",")]
    if not all(names):
        raise CitesqlError(f"{option} takes column names separated by commas, not {text!r}.")
    return ",".join(dict.fromkeys(names))
