"""Storing the prediction study's scores as they come, so that a stopped run can go on."""

import json
import time
from collections.abc import Sequence
from typing import Any, Self

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from citesql import messages
from citesql.db import sqlfiles
from citesql.forecasting.percentiles import models, steps
from citesql.forecasting.percentiles.experiment import TASKS, Outcome, Problem
from citesql.forecasting.percentiles.fitting import Search

# Quick fits are saved together, since a commit costs more than one of them.
SECONDS_BETWEEN_SAVES = 5


class Scoreboard:
    """The jobs of one run. Leaving the `with` block, even by an interrupt, saves what was added."""

    def __init__(
        self,
        con: DuckDBPyConnection,
        benchmark: str,
        years: int,
        search: Search,
        jobs: Sequence[Problem],
        refit: bool,
    ) -> None:
        self._con, self._search, self._total = con, search, len(jobs)
        self._shared = {"benchmark": benchmark, "years": years, "seed": search.seed}
        con.register(
            "jobs",
            pa.Table.from_pylist([{**self._key(job), "place": n} for n, job in enumerate(jobs)]),
        )
        if refit:
            sqlfiles.run(con, "prediction.forget")
        self.waiting = [jobs[place] for (place,) in sqlfiles.rows(con, "prediction.waiting")]
        self._done = len(jobs) - len(self.waiting)
        self._unsaved: list[Outcome] = []
        self._saved_at = time.monotonic()
        if self._done:
            messages.progress(f"{self._done:,} of {self._total:,} fits were already stored")

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._save()

    def add(self, outcome: Outcome) -> None:
        self._unsaved.append(outcome)
        self._done += 1
        task, from_age, age, model = outcome.job
        text = f"Fit {self._done:,} of {self._total:,}: {task}, age {from_age} to {age}, {model}"
        if time.monotonic() - self._saved_at < SECONDS_BETWEEN_SAVES:
            messages.detail(text)
        else:
            self._save()
            messages.progress(text)

    def scores(self) -> DuckDBPyRelation:
        return self._con.sql(sqlfiles.statement("prediction.scores"))

    def small_cohorts(self) -> dict[str, int]:
        """The size of each indicator's cohort that was too small for some job."""
        found = sqlfiles.rows(self._con, "prediction.too_few")
        return {TASKS[task]: cases for task, cases in found}

    def _key(self, job: Problem) -> dict[str, Any]:
        """What a score depends on. An option that the model ignores is left out."""
        is_tuned = self._search.tune and job.model not in models.SIMPLE
        trials = self._search.trials if is_tuned and job.model in models.SEARCHED else 0
        return {**self._shared, **job._asdict(), "is_tuned": is_tuned, "trials": trials}

    def _save(self) -> None:
        outcomes, self._unsaved, self._saved_at = self._unsaved, [], time.monotonic()
        if outcomes:
            self._con.register(
                "outcomes", pa.Table.from_pylist([self._row(outcome) for outcome in outcomes])
            )
            steps.insert(self._con, "scored_outcomes", "cs_results.prediction_scores")

    def _row(self, outcome: Outcome) -> dict[str, Any]:
        settings = {name: round(value, 8) + 0 for name, value in (outcome.settings or {}).items()}
        return {
            **self._key(outcome.job),
            "cases": outcome.cases,
            "settings": json.dumps(settings),
            "start": outcome.start,
            "actual": outcome.actual,
            "predicted": outcome.predicted,
        }
