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
    "for a current standing, and by about 4 for earlier years, against the exact ranking within "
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

    def __post_init__(self) -> None:
        for name, choices in CHOICES.items():
            check_choice(f"--{name.replace('_', '-')}", getattr(self, name), choices)
        if not isinstance(self.hindsight, bool):
            raise CitesqlError(f"--hindsight is true or false, not {self.hindsight!r}.")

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
