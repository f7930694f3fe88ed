"""What a load did and what the database holds, as data and in words."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

from duckdb import DuckDBPyConnection

from citesql.build import fairness
from citesql.db import sqlfiles
from citesql.errors import counted
from citesql.messages import SIMULATED

if TYPE_CHECKING:
    import pandas as pd

FILES_SHOWN = 12
ROUTINE = ("loaded", "unchanged")
# These problems affect a person's standing, so the summary names everyone concerned.
NAMED_IN_FULL = (
    "id matches no author",
    "id matches several authors",
    "incomplete record",
    "owner not on the roster",
    "scholar with no papers",
)


@dataclass
class Change:
    file: str
    status: str
    detail: str


class Problem(NamedTuple):
    kind: str
    number: int
    subjects: list[str]
    action: str
    cure: str | None

    def __str__(self) -> str:
        if self.kind in NAMED_IN_FULL and self.number > 1:
            rest = self.number - len(self.subjects)
            found = ", ".join(self.subjects) + (f" and {rest:,} more" if rest else "")
        else:
            found = f"{'such as ' if self.number > 1 else ''}{self.subjects[0]}: {self.action}"
        cure = f"\n      To fix: {self.cure}." if self.cure else ""
        return f"  {self.kind} ({self.number:,}): {found}.{cure}"


class Balance(NamedTuple):
    """What became of one kind of row."""

    kind: str
    read: int
    used: int
    merged: int
    set_aside: int

    def __str__(self) -> str:
        fates = {"used": self.used, "merged as repeats": self.merged, "set aside": self.set_aside}
        told = ", ".join(f"{number:,} {fate}" for fate, number in fates.items() if number)
        return f"  {self.kind}: {self.read:,} read, {told}"


@dataclass(repr=False)
class Summary:
    last_year: int | None
    is_last_year_stated: bool
    export_year: int | None
    papers: int
    scholars: int
    citations: int
    is_simulated: bool
    later_papers: int
    has_citations: bool
    is_partial: bool
    is_year_assumed: bool
    benchmarks: list[tuple[Any, ...]]
    balance: list[Balance]
    problems: list[Problem]
    advice: list[str]
    changes: list[Change]
    is_dry_run: bool = False

    @property
    def files(self) -> "pd.DataFrame":
        """One row per file: whether it was loaded, replaced, unchanged or passed over."""
        import pandas as pd

        return pd.DataFrame(map(asdict, self.changes), columns=["file", "status", "detail"])

    def __repr__(self) -> str:
        lines = [
            *self._files(),
            *self._holdings(),
            self.year_choice(),
            *self._problems(),
            *self.advice,
        ]
        if self.is_simulated:
            lines.append(SIMULATED)
        if self.is_dry_run:
            lines.append("This was a dry run: nothing was saved.")
        return "\n".join(lines)

    def year_choice(self) -> str:
        if not self.has_citations or self.last_year is None:
            return (
                "Nothing is ranked yet: that needs papers, and their counts, totals or references."
            )
        change = "Change it with `citesql refresh --last-year YEAR`."
        later = (
            f" Later papers, kept but not ranked: {self.later_papers:,}."
            if self.later_papers
            else ""
        )
        if self.is_year_assumed and not self.is_last_year_stated:
            return (
                f"Last year: {self.last_year}. Some totals have no date, so they are assumed to be from "
                f"{self.export_year}, which is then partial.{later} "
                "Load them with --exported DATE to correct that."
            )
        if not self.is_last_year_stated:
            return (
                f"Last year: {self.last_year}, because the data seems to be from {self.export_year}, "
                f"which is then partial.{later} {change}"
            )
        if self.is_partial:
            return (
                f"Last year: {self.last_year}, as stated, although an export was made during that "
                f"year and holds only part of it.{later} {change}"
            )
        if self.export_year and self.export_year - 1 > self.last_year:
            return (
                f"Last year: {self.last_year}, as stated. Newer data, complete through "
                f"{self.export_year - 1}, goes unused.{later} {change}"
            )
        return f"Last year: {self.last_year}, as stated.{later}"

    def _files(self) -> list[str]:
        """Every file that lost rows or was left out, and the first few of the rest."""
        routine = [change for change in self.changes if change.status in ROUTINE]
        notable = [change for change in self.changes if change.status not in ROUTINE]
        shown = routine[:FILES_SHOWN] + notable
        lines = [f"{change.status.capitalize()} {change.file}: {change.detail}" for change in shown]
        if rest := routine[FILES_SHOWN:]:
            new = sum(change.status == "loaded" for change in rest)
            lines.insert(FILES_SHOWN, f"... and {len(rest):,} more files, {new:,} of them new")
        return lines

    def _holdings(self) -> list[str]:
        sizes = (
            f"{name} ({counted(scholars, 'scholars')}, {counted(papers, 'papers')})"
            for name, scholars, papers, *_ in self.benchmarks
        )
        return [
            f"The database holds {counted(self.papers, 'papers')}, "
            f"{counted(self.scholars, 'scholars')} and {counted(self.citations, 'citations')}.",
            f"Benchmarks: {', '.join(sizes)}",
        ]

    def _problems(self) -> list[str]:
        uneven = [str(kind) for kind in self.balance if kind.used != kind.read]
        lines = ["Rows that did not each count:", *uneven] if uneven else []
        if not self.problems:
            return lines or ["Nothing was set aside."]
        return [
            *lines,
            "Odd or set aside (`citesql query data_problems` lists each):",
            *map(str, self.problems),
        ]


def summarise(con: DuckDBPyConnection, changes: list[Change]) -> Summary:
    corpus = con.execute(sqlfiles.statement("summary.corpus"))
    names = [column[0] for column in corpus.description]
    return Summary(
        **dict(zip(names, corpus.fetchall()[0], strict=True)),
        later_papers=sqlfiles.value(con, "summary.later_papers"),
        has_citations=sqlfiles.value(con, "summary.has_citations"),
        is_partial=sqlfiles.value(con, "summary.is_partial"),
        is_year_assumed=sqlfiles.value(con, "summary.is_year_assumed"),
        benchmarks=sqlfiles.rows(con, "benchmarks.list"),
        balance=[Balance(*row) for row in sqlfiles.rows(con, "summary.balance")],
        problems=[Problem(*row) for row in sqlfiles.rows(con, "summary.problems")],
        advice=fairness.advice(con),
        changes=changes,
    )
