"""A model's SQL as it runs. Models are Jinja templates, which know the database as `db`."""

from functools import cached_property
from typing import Any

from duckdb import DuckDBPyConnection

from citesql import limits, messages
from citesql.build import benchmark_store, conditions, groups, indicators, models, self_citations
from citesql.build.models import Model
from citesql.db import sqlfiles
from citesql.ranking_options import INDICATORS, Indicator

# These exist whether or not they were loaded, so that queries and conditions can rely on them.
STANDARD_COLUMNS = {
    "paper": {
        "title": "varchar",
        "venue": "varchar",
        "field": "varchar",
        "type": "varchar",
        "doi": "varchar",
        "author_count": "integer",
    },
    "scholar": {
        "name": "varchar",
        "orcid": "varchar",
        "openalex_id": "varchar",
        "career_start": "integer",
        "tenured": "boolean",
        "biology": "boolean",
        "interests": "varchar",
        "field": "varchar",
    },
}
SETTLED_LATER = ("paper_score", "uses_totals", "papers_grouped_by")


def render(con: DuckDBPyConnection, model: Model) -> str:
    return sqlfiles.render(model.sql, db=Facts(con))


class Facts:
    """What a template may ask. A model names the tables that its answers come from in `after:`."""

    def __init__(self, con: DuckDBPyConnection) -> None:
        self._con = con

    @cached_property
    def _benchmarks(self) -> list[dict[str, Any]]:
        return benchmark_store.listed(self._con)

    @cached_property
    def _settled(self) -> list[dict[str, Any]]:
        return benchmark_store.listed(self._con, is_settled=True)

    def _having(self, option: str) -> list[dict[str, Any]]:
        """Some options are settled only once the members are known, which others help decide."""
        return self._settled if option in SETTLED_LATER else self._benchmarks

    def has_rows(self, table: str, condition: str = "true") -> bool:
        return bool(self._con.sql(f"select 1 from {table} where {condition} limit 1").fetchall())

    def uses(self, option: str, *values: str) -> list[str]:
        """The benchmarks that set an option, or set it to one of these values."""
        return [
            each["benchmark"]
            for each in self._having(option)
            if (each[option] in values if values else each[option])
        ]

    @property
    def oldest_scored_age(self) -> int:
        lifetime = limits.LAST_YEAR - limits.FIRST_YEAR + 1
        by_age = (each for each in self._settled if not each["uses_totals"])
        return max((each["settling_age"] or lifetime for each in by_age), default=1)

    def conditions(self, entity: str) -> list[tuple[str, str]]:
        """Each benchmark that selects papers, or scholars, with its checked condition."""
        found = []
        for each in self._benchmarks:
            name, condition = each["benchmark"], each[f"{entity}s_condition"]
            if condition and not each["is_built_in"]:
                try:
                    condition = conditions.checked(self._con, name, f"{entity}s", condition)
                except conditions.UnrepeatableError as refusal:
                    # It is in the file already, which must still open so that it can be changed.
                    messages.note(f"{refusal} Until you change or drop it, the benchmark is empty.")
                    continue
            if condition:
                found.append((name, condition))
        return found

    def groups(self, entity: str) -> list[tuple[int, list[str]]]:
        """The key of each benchmark that ranks papers, or scholars, within columns, with those."""
        option = "papers_grouped_by" if entity == "paper" else "scholars_within"
        return [
            (each["benchmark_key"], groups.columns(self._con, each["benchmark"], entity, names))
            for each in self._having(option)
            if (names := each[option])
        ]

    @property
    def clocks(self) -> list[tuple[int, str]]:
        """The key of each benchmark with a clock, and its column."""
        return [
            (
                each["benchmark_key"],
                groups.clock_column(self._con, each["benchmark"], each["clock"]),
            )
            for each in self._benchmarks
            if each["clock"]
        ]

    def indicators(self, entity: str) -> dict[str, Indicator]:
        """Those of papers, or of scholars, that were added."""
        added = indicators.added(self._con)
        return {name: INDICATORS[name] for name in added if INDICATORS[name].entity == entity}

    def indicator_of(self, benchmark: str) -> str:
        """The further indicator that a benchmark scores papers by."""
        (own,) = (each for each in self._benchmarks if each["benchmark"] == benchmark)
        return str(own["paper_indicator"])

    def columns(self, entity: str) -> dict[str, str]:
        """The type of each column of papers or scholars."""
        return STANDARD_COLUMNS[entity] | self.further_columns(entity)

    def further_columns(self, entity: str) -> dict[str, str]:
        loaded = sqlfiles.rows(self._con, "schema.attribute_types", entity=entity)
        taken = {*STANDARD_COLUMNS[entity], *(["stated_citations"] if entity == "paper" else [])}
        return {name: type_ for name, type_ in loaded if name not in taken}

    @property
    def columns_beside_standings(self) -> list[tuple[str, str]]:
        """A roster's own `age` or `citations` must not pass for ours, so it gets a prefix."""
        taken = models.in_build_order()["v1.current_standings"].columns
        further, renamed = self.further_columns("scholar"), []
        for name in further:
            shown = name
            while shown in taken or (shown != name and shown in further):
                shown = f"loaded_{shown}"
            renamed.append((name, shown))
        return renamed

    @property
    def excludes_self_citations(self) -> bool:
        return self_citations.are_excluded(self._con)
