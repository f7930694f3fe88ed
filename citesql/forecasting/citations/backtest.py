"""The two ways of hiding what happened from the models: by calendar year and by age."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.forecasting.citations import cases, cohorts, forecaster, paths, priors
from citesql.forecasting.citations.cohorts import Cohort
from citesql.forecasting.citations.contenders import Contenders
from citesql.forecasting.citations.forecaster import Forecaster

FOLDS = 3


@dataclass(frozen=True)
class Backtest:
    con: DuckDBPyConnection
    benchmark: str
    m: float
    min_citations: int
    most_papers: int

    def by_year(self, cut: int, horizon: int, ages: range) -> list[pa.Table]:
        """Everything is learned from what was known at the end of the cut year."""
        tested = self._capped(
            [
                cohort.only(cohort.until(cut).citations >= self.min_citations)
                for cohort in cohorts.read(self.con, cut + horizon, self.benchmark)
                if cohort.knows(cut)
                and cohort.knows(cut + horizon)
                and cohort.age - horizon in ages
            ]
        )
        if not tested:
            return []
        messages.progress(f"Forecasting {cut + horizon} from {cut}")
        known = cohorts.read(self.con, cut)
        prior = priors.learn(known, self.m)
        milestones = paths.milestones(horizon)
        past = forecaster.replay(known, sorted({*milestones, horizon}), self.m, prior)
        learned = Forecaster({year: past[year] for year in milestones}, self.m, prior)
        messages.note(f"Up to {cut} the best model was {learned.best}, so that is the default.")
        contenders = Contenders(learned, horizon, past[horizon])
        return [contenders.table(cohort) for cohort in tested]

    def by_age(self, train: int, target_age: int) -> list[pa.Table]:
        """The paper's protocol. What is learned for a paper comes from other papers only."""
        whole = cohorts.first_years(cohorts.read(self.con, benchmark=self.benchmark), target_age)
        # The paper tests both training periods on the papers that qualify at age 5.
        qualifies = whole.totals[:, min(train, 5) - 1] >= self.min_citations
        if not (tested := self._capped([whole.only(qualifies)])):
            return []
        messages.progress(f"Forecasting age {target_age} from age {train}")
        horizon, tables = target_age - train, []
        for fold in range(min(FOLDS, len(tested[0]))):
            in_fold = whole.keys[~qualifies][fold::FOLDS], tested[0].keys[fold::FOLDS]
            others = whole.only(~np.isin(whole.keys, np.concatenate(in_fold)))
            rest = cohorts.sample([others], forecaster.MOST_REPLAYED_PAPERS)
            prior = priors.learn(rest, self.m)
            past = cases.replayed(rest, [horizon], self.m, prior, years=1)
            contenders = Contenders(Forecaster(past, self.m, prior), horizon, past[horizon])
            tables.append(contenders.table(tested[0].only(slice(fold, None, FOLDS))))
        return tables

    def _capped(self, chosen: list[Cohort]) -> list[Cohort]:
        tested, papers = cohorts.sample(chosen, self.most_papers), sum(map(len, chosen))
        if papers > self.most_papers:
            taken = sum(map(len, tested))
            messages.note(f"Testing {taken:,} of {papers:,} papers; --papers sets the most.")
        return tested
