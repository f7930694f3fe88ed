"""Everything that a report says, read from the named queries and public views."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import pandas as pd
from duckdb import DuckDBPyConnection

from citesql.db import lookup, sqlfiles
from citesql.plots import lone_peers
from citesql.reports import outlook, privacy
from citesql.reports.verdict import Verdict
from citesql.studies import _ways as ways
from citesql.studies._ways import Counted, Row, query, records

# The queries that read the ranking, which for a record of totals is not the file's.
ON_THE_RANKING = ("scholar_careers", "scholar_papers", "standing_change")
LEADING_PAPERS = 10


def rows_of(frame: pd.DataFrame) -> list[Row]:
    """Plain rows, in which an unknown value is None."""
    rows: list[Row] = frame.astype(object).where(frame.notna(), None).to_dict("records")
    return rows


@dataclass
class Record:
    """One scholar at the report's career age. The frames are rows of the queries, for the figures."""

    age: int
    career_frame: pd.DataFrame
    paper_frame: pd.DataFrame
    forecast_frame: pd.DataFrame | None
    prospects: list[Row]
    peer_sets: dict[str, Row]
    ways: list[Row]
    change: Row | None
    leave_years: list[int]
    corrections: list[Row]
    venues: dict[str, str]
    citation_forecasts: list[Row]
    problems: list[Row]

    @cached_property
    def career(self) -> list[Row]:
        return rows_of(self.career_frame)

    @cached_property
    def papers(self) -> list[Row]:
        return rows_of(self.paper_frame)

    @cached_property
    def forecasts(self) -> list[Row]:
        return [] if self.forecast_frame is None else rows_of(self.forecast_frame)

    @cached_property
    def verdict(self) -> Verdict:
        return Verdict(self.standing, self.ways, self.peer_sets, len(self.uncited))

    @property
    def standing(self) -> Row:
        return self.career[self.age - 1]

    @property
    def name(self) -> str:
        return str(self.standing["name"] or f"Scholar {self.standing['scholar_id']}")

    def is_ranked(self, indicator: str = "p5", row: Row | None = None) -> bool:
        return (row or self.standing)[f"{indicator}_percentile"] is not None

    @property
    def last_ranked(self) -> Row | None:
        """The latest year, up to the report's, that has a standing."""
        ranked = [row for row in self.career[: self.age] if self.is_ranked(row=row)]
        return ranked[-1] if ranked else None

    @property
    def has_doubtful_start(self) -> bool:
        """Under a clock, the first paper does not set the career year."""
        is_lone = any(problem["kind"] == "lone early paper" for problem in self.problems)
        return is_lone and self.standing["age_counts_from"] == "first paper"

    @property
    def decades(self) -> list[Row]:
        return [row for name, row in self.peer_sets.items() if name[-1] == "s" and row["peers"]]

    @property
    def uncited(self) -> list[Row]:
        return [paper for paper in self.papers if paper["citations"] == 0]

    @property
    def provisional(self) -> list[Row]:
        return [paper for paper in self.papers if paper["is_provisional"]]

    @property
    def unscored(self) -> list[Row]:
        return [paper for paper in self.papers if paper["percentile"] is None]

    @property
    def has_percentiles(self) -> bool:
        indicators = ["p5_percentile", "citations_percentile", "h_index_percentile"]
        return bool(self.career_frame[indicators].notna().any(axis=None))

    def share_of_score(self, papers: list[Row]) -> float | None:
        if self.standing["p5_score"] is None:
            return None
        return float(sum(paper["share_of_score"] or 0 for paper in papers))

    @cached_property
    def leading_papers(self) -> list[list[Row]]:
        """The forecasts of the most cited papers in the record, a list for each."""
        in_record = {paper["paper_id"] for paper in self.papers}
        by_paper: dict[str, list[Row]] = {}
        for row in self.citation_forecasts:
            if row["paper_id"] in in_record and row["year"] is not None:
                by_paper.setdefault(row["paper_id"], []).append(row)
        return list(by_paper.values())[:LEADING_PAPERS]


@dataclass
class Evidence:
    """What one page says. Its records are all at one age, and scored in one way."""

    records: list[Record]
    benchmark: Row
    corpus: Row
    sources: list[Row]
    shared_problems: list[Row]
    peer_problems: list[Row]
    has_simulated_peers: bool
    has_forecasts: bool
    # Whether the benchmark is scored from totals for this page alone.
    is_rescored: bool = False

    @property
    def age(self) -> int:
        return self.records[0].age


def gather(
    con: DuckDBPyConnection, scholars: Sequence[str], benchmark: str, age: int | None
) -> Evidence:
    """For one page on all these scholars, at the age given or the latest that all have reached."""
    found = lookup.looked_up(con, {"scholar": list(scholars), "benchmark": benchmark})
    ids, benchmark = found["scholar"], found["benchmark"]
    ages = dict.fromkeys(ids, min(ways.required_ages(con, benchmark, ids, age).values()))
    from_totals = any(ways.by_scoring(con, benchmark, ages))
    setting = background(con, benchmark)
    return _page(con, setting, list(_records(con, setting, ages, from_totals)), from_totals)


def gather_each(
    con: DuckDBPyConnection, setting: Evidence, ages: Mapping[str, int]
) -> Iterator[Evidence]:
    """For a page on each scholar. They share the ranking, which is most of the work."""
    for from_totals, group in ways.by_scoring(con, setting.benchmark["benchmark"], ages).items():
        for record in _records(con, setting, group, from_totals):
            yield _page(con, setting, [record], from_totals)


def background(con: DuckDBPyConnection, benchmark: str) -> Evidence:
    """What every page on a benchmark says, with no record yet."""
    return Evidence(
        [],
        _view(con, "benchmark", benchmark=benchmark)[0],
        _view(con, "corpus")[0],
        _view(con, "sources"),
        _view(con, "shared_problems", benchmark=benchmark),
        _view(con, "peer_problems", benchmark=benchmark),
        bool(lookup.benchmarks(con)[benchmark].is_simulated),
        sqlfiles.value(con, "report.has_forecasts"),
    )


def _page(
    con: DuckDBPyConnection, setting: Evidence, shown: list[Record], from_totals: bool
) -> Evidence:
    benchmark = dict(setting.benchmark)
    if from_totals:
        benchmark |= {"paper_score": "latest", "hindsight": False, "is_estimated": True}
        benchmark["scored_through"] = setting.corpus["last_year"]
    texts = [
        (benchmark, part) for part in ("scholars_condition", "papers_condition", "description")
    ]
    for record in shown:
        texts += [(problem, part) for problem in record.problems for part in ("subject", "action")]
        texts += [(correction, "reason") for correction in record.corrections]
    subjects = [record.standing["scholar_id"] for record in shown]
    said = privacy.without_others(con, [row[part] for row, part in texts], subjects)
    for (row, part), text in zip(texts, said, strict=True):
        row[part] = text
    return replace(setting, records=shown, benchmark=benchmark, is_rescored=from_totals)


def _records(
    con: DuckDBPyConnection, setting: Evidence, ages: Mapping[str, int], from_totals: bool
) -> Iterator[Record]:
    benchmark = setting.benchmark["benchmark"]
    with ways.counting(con, benchmark, ages, from_totals, ON_THE_RANKING) as counted:
        whose = {"scholar": list(ages), "benchmark": benchmark}
        everyone = lone_peers.unranked(query(counted.ranking, "scholar_careers", **whose).df())
        for scholar, age in ages.items():
            career = everyone[everyone.scholar_id == scholar].reset_index(drop=True)
            yield _record(con, counted, career, age, setting.has_forecasts)


def _record(
    con: DuckDBPyConnection, counted: Counted, career: pd.DataFrame, age: int, has_forecasts: bool
) -> Record:
    scholar = career.scholar_id[0]
    whose = {"scholar": scholar, "benchmark": career.benchmark[0]}
    # The stored forecasts are of the file's ranking.
    has_outlook = has_forecasts and counted.ranking is con
    changes = records(query(counted.ranking, "standing_change", age=age, **whose))
    return Record(
        age=age,
        career_frame=career,
        paper_frame=query(counted.ranking, "scholar_papers", age=age, **whose).df(),
        forecast_frame=outlook.proven(con, **whose) if has_outlook else None,
        prospects=_view(con, "prospects", **whose) if has_outlook else [],
        peer_sets=counted.peer_sets[scholar],
        ways=counted.ways[scholar],
        change=changes[0] if changes else None,
        leave_years=[year for (year,) in sqlfiles.rows(con, "report.leave", scholar=scholar)],
        corrections=_view(con, "corrections", scholar=scholar),
        venues=dict(sqlfiles.rows(con, "report.venues", scholar=scholar)),
        citation_forecasts=(
            records(query(con, "citation_forecasts", scholar=scholar)) if has_forecasts else []
        ),
        problems=records(query(con, "data_problems", scholar=scholar)),
    )


def _view(con: DuckDBPyConnection, name: str, **parameters: Any) -> list[Row]:
    return records(con.execute(sqlfiles.statement(f"report.{name}"), parameters))
