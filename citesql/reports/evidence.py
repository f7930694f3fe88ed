"""Everything that a report says, read from the named queries and public views."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import pandas as pd
from duckdb import DuckDBPyConnection

from citesql.db import lookup, named_queries, sqlfiles
from citesql.errors import CitesqlError
from citesql.plots import lone_peers
from citesql.ranking_options import FEW_PEERS

Row = dict[str, Any]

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
    peer_sets: dict[str, Row]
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
    age: int
    records: list[Record]
    benchmark: Row
    corpus: Row
    sources: list[Row]
    shared_problems: list[Row]
    has_simulated_peers: bool
    has_forecasts: bool


def gather(
    con: DuckDBPyConnection, scholars: Sequence[str], benchmark: str, age: int | None
) -> Evidence:
    found = lookup.looked_up(con, {"scholar": list(scholars), "benchmark": benchmark})
    ids, benchmark = found["scholar"], found["benchmark"]
    if repeated := [scholar for scholar in ids if ids.count(scholar) > 1]:
        raise CitesqlError(f"The scholar {repeated[0]} is named twice. Name each one once.")
    everyone = lone_peers.unranked(_query(con, "scholar_careers", scholar=ids, benchmark=benchmark))
    careers = {id_: everyone[everyone.scholar_id == id_].reset_index(drop=True) for id_ in ids}
    age = _common_age(careers, age)
    has_forecasts = sqlfiles.value(con, "report.has_forecasts")
    return Evidence(
        age,
        [_record(con, career, age, has_forecasts) for career in careers.values()],
        _view(con, "benchmark", benchmark=benchmark)[0],
        _view(con, "corpus")[0],
        _view(con, "sources"),
        _view(con, "shared_problems", benchmark=benchmark),
        bool(lookup.benchmarks(con)[benchmark].is_simulated),
        has_forecasts,
    )


def _common_age(careers: dict[str, pd.DataFrame], wanted: int | None) -> int:
    """The age asked for, else the latest that the benchmark scores for all of them."""
    for scholar, career in careers.items():
        if career.empty:
            raise CitesqlError(
                f"There is nothing to report on {scholar}, who has no paper up to the last year."
            )
        if wanted is not None and not 1 <= wanted <= len(career):
            raise CitesqlError(
                f"The career of {scholar} has no year {wanted}. Give an --age from 1 to {len(career)}."
            )
    # In hindsight, a short career may have no scored year at all.
    return wanted or min(
        int(next(iter(career.age[career.is_latest]), len(career))) for career in careers.values()
    )


def _record(con: DuckDBPyConnection, career: pd.DataFrame, age: int, has_forecasts: bool) -> Record:
    scholar = career.scholar_id[0]
    whose = {"scholar": scholar, "benchmark": career.benchmark[0]}
    peer_sets = rows_of(_query(con, "scholar_peers", age=age, nearest=FEW_PEERS, **whose))
    return Record(
        age,
        career,
        _query(con, "scholar_papers", age=age, **whose),
        _query(con, "scholar_forecasts", **whose) if has_forecasts else None,
        {row["peer_set"]: row for row in peer_sets},
        dict(sqlfiles.rows(con, "report.venues", scholar=scholar)),
        rows_of(_query(con, "citation_forecasts", scholar=scholar)) if has_forecasts else [],
        _problems(con, scholar),
    )


def _problems(con: DuckDBPyConnection, scholar: str) -> list[Row]:
    """The scholar's problems, without the names of files, since those are often the names of peers."""
    problems = rows_of(_query(con, "data_problems", scholar=scholar))
    names = [name for (name,) in sqlfiles.rows(con, "report.file_names") if "." in name]
    for name in sorted(names, key=len, reverse=True):
        for problem in problems:
            for part in ("subject", "action"):
                problem[part] = (problem[part] or "").replace(name, "a file")
    return problems


def _query(con: DuckDBPyConnection, name: str, **given: Any) -> pd.DataFrame:
    """Always the built-in query: a user's own of the same name must not change a report."""
    named = named_queries.built_in()[name]
    return con.execute(named.sql, named.bind(given)).df()


def _view(con: DuckDBPyConnection, name: str, **parameters: Any) -> list[Row]:
    return rows_of(con.execute(sqlfiles.statement(f"report.{name}"), parameters).df())
