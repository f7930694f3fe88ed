"""The fixed cohort that a study follows: its percentiles, later work and features."""

from collections.abc import Sequence

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from duckdb import DuckDBPyConnection

from citesql.db import sqlfiles
from citesql.forecasting.percentiles import steps
from citesql.udfs.lists import Floats, flatten_floats, to_floats, to_numpy


class RankedCohort:
    """A benchmark's papers or scholars that have a percentile at every age up to `years`.

    Every array has one row for each of them, in order of id. A connection holds one cohort at a time.
    """

    def __init__(self, con: DuckDBPyConnection, benchmark: str, indicator: str, years: int) -> None:
        self._con = con
        self._indicator = indicator
        self._parameters = {"benchmark": benchmark, "indicator": indicator, "years": years}
        steps.keep(con, "cohort", **self._parameters)
        rows = con.table("cohort").order("subject_id").to_arrow_table()
        self.ids: pa.ChunkedArray = rows["subject_id"]
        self.percentiles: Floats = flatten_floats(rows["percentiles"])[0].reshape(-1, years)

    def __len__(self) -> int:
        return len(self.ids)

    def later_work(self, from_ages: Sequence[int]) -> dict[int, Floats]:
        """For each earlier age, S_P5(age | that age), laid out as `percentiles`."""
        rows = steps.fetch(self._con, "future_targets", from_ages=from_ages, **self._parameters)
        found = np.full((max(from_ages) + 1, *self.percentiles.shape), np.nan)
        scholars = to_numpy(pc.index_in(rows["subject_id"], self.ids))
        places = (to_numpy(rows["from_age"]), scholars, to_numpy(rows["age"]) - 1)
        found[places] = to_floats(rows["percentile"])
        return {age: found[age] for age in from_ages}

    def feature_table(self, ages: Sequence[int]) -> pa.Table:
        """subject_id, age and the features, by age and then id."""
        [(_, last_year)] = sqlfiles.rows(self._con, "prediction.years")
        # The cohort's youngest reaches the oldest of the ages in this year.
        through = last_year - self.percentiles.shape[1] + max(ages)
        for step in ("cohort_authors", "paper_measures", "scholar_measures"):
            steps.keep(self._con, step, through=through, **self._parameters)
        steps.keep(self._con, f"{self._indicator}_features", "features")
        return steps.fetch(self._con, "with_changes", ages=ages)

    def features(self, ages: Sequence[int]) -> dict[int, Floats]:
        """For each age, the features, with NaN for unknown."""
        table = self.feature_table(ages)
        values = np.column_stack([to_floats(column) for column in table.columns[2:]])
        return {age: values[to_numpy(table["age"]) == age] for age in ages}
