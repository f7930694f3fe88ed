"""What a plot is about: its options, the rows they select, and the words above the figure."""

import shlex
from typing import TYPE_CHECKING, Any

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from citesql.build import benchmark_store
from citesql.db import functions, named_queries, settings, sqlfiles
from citesql.db.lookup import lack_of_members, looked_up
from citesql.db.named_queries import NamedQuery, Runnable
from citesql.errors import CitesqlError
from citesql.plots.catalog import Plot
from citesql.ranking_options import ESTIMATED

if TYPE_CHECKING:
    import pandas as pd

NAMED_IN_WORDS = ("benchmark", "scholar", "paper")


class Subject:
    def __init__(self, con: DuckDBPyConnection, plot: Plot, options: dict[str, Any]) -> None:
        self._con, self._plot = con, plot
        self.options = looked_up(con, options)
        [(self._last_year, self.is_simulated)] = sqlfiles.rows(con, "summary.basics")
        self.remarks: list[str] = []

    def rows(self) -> "pd.DataFrame":
        source = self._plot.source
        if isinstance(source, NamedQuery):
            found = self.query(source.name)
        else:
            result = source.run(self._con, self._options_of(source))
            found = result.df() if isinstance(result, DuckDBPyRelation) else result.to_pandas()
        if found.empty:
            raise (
                self._unfitted() if source.name == "prediction_scores" else self.nothing("no rows")
            )
        return found

    def query(self, name: str) -> "pd.DataFrame":
        """The rows of a named query, given those of the plot's options that it shares."""
        named = named_queries.find(name)
        return functions.run_with_udfs(self._con, named.sql, self._options_of(named)).df()

    def forecasts(self, name: str) -> "pd.DataFrame | None":
        if settings.get(self._con, "forecast") is None:
            self.remarks.append("No forecast is shown until `citesql forecast` has run.")
            return None
        return self.query(name)

    def known(self, rows: "pd.DataFrame", column: str) -> "pd.DataFrame":
        """The rows that have a value in the column. There must be some."""
        if rows[column].isna().all():
            raise self.nothing(f"no value of {column}")
        return rows.dropna(subset=column)

    def nothing(self, lack: str) -> CitesqlError:
        source = self._plot.source
        command = " ".join(["citesql", source.kind, source.name, *self._words(source)])
        spans = [
            item.option
            for name, item in source.parameters.items()
            if name in self._plot.parameters
            and ("age" in name or name.startswith(("years", "min")))
        ]
        hint = f"; try a lower {' or '.join(spans)}" if spans else ""
        why = lack_of_members(self._con, self.options)
        ending = f". {why}" if why else f"{hint}."
        return CitesqlError(f"There is nothing to draw, because `{command}` gives {lack}{ending}")

    @property
    def title(self) -> str:
        for option, statement in (("paper", "paper_title"), ("scholar", "scholar_name")):
            if isinstance(key := self.options.get(option), str):
                return str(sqlfiles.value(self._con, f"plots.{statement}", **{option: key}))
        return self._plot.title

    @property
    def caption(self) -> str:
        benchmark = self.options.get("benchmark")
        chosen = " ".join(self._words(self._plot, NAMED_IN_WORDS))
        sentences = [
            self.title != self._plot.title and f"{self._plot.title}.",
            benchmark and f"Benchmark: {benchmark}.",
            (benchmark or "paper" in self.options) and f"Data through {self._last_year}.",
            *self._on_the_benchmark(),
            chosen and f"Options: {chosen}.",
            *self.remarks,
        ]
        return " ".join(sentence for sentence in sentences if sentence)

    def _on_the_benchmark(self) -> list[str]:
        """For every plot that ranks, what its axes cannot all say."""
        name = self.options.get("benchmark") or ""
        found = benchmark_store.definition(self._con, name, is_settled=True)
        if found is None:
            return []
        clock, is_estimated = found.options.clock, found.options.paper_score == "latest"
        return [
            f"Career years count from {clock}." if clock else "",
            f"Standings are {ESTIMATED}." if is_estimated else "",
        ]

    def _unfitted(self) -> CitesqlError:
        command = " ".join(["citesql study prediction", *self._words(self._plot.source)])
        return CitesqlError(f"No such scores are stored, so run `{command}` first.")

    def _options_of(self, source: Runnable) -> dict[str, Any]:
        return source.bind({name: self.options.get(name) for name in source.parameters})

    def _words(self, source: Runnable, without: tuple[str, ...] = ()) -> list[str]:
        """The options that differ from their defaults, as they would be typed."""
        words = []
        for name, item in source.parameters.items():
            value = self.options.get(name)
            if name not in without and value not in (None, item.read(None)):
                for one in value if isinstance(value, list) else [value]:
                    words += [item.option] if one is True else [item.option, shlex.quote(str(one))]
        return words
