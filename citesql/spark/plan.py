"""The benchmarks and settings of a build, checked before Spark starts."""

import os
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

from duckdb import DuckDBPyConnection

from citesql import messages
from citesql.build import benchmark_store, indicators
from citesql.db import migrations, settings, sqlfiles
from citesql.errors import CitesqlError, check_choice
from citesql.ranking_options import AUTHOR_LISTS, CHOICES, SELF_CITATIONS, Options
from citesql.spark import functions

Benchmarks = Mapping[str, Mapping[str, Any]] | str | os.PathLike[str] | None

SELECTIONS = ("scholars", "papers", "for_each")
KEYS = (*SELECTIONS, "within", "scholars_within", "hindsight", "clock", *CHOICES)
SETTINGS = {"self_citations": SELF_CITATIONS, "author_lists": AUTHOR_LISTS}


def new_mirror() -> DuckDBPyConnection:
    """An empty citesql database in memory. See engine.Engine."""
    con = functions.connect()
    for migration in migrations.shipped():
        migrations.apply(con, migration)
    return con


class Wanted(NamedTuple):
    scholars: str | None
    papers: str | None
    for_each: str | None
    options: Options


def read(
    mirror: DuckDBPyConnection, con: DuckDBPyConnection | None, given: Benchmarks, **choices: Any
) -> dict[str, Wanted]:
    """The benchmarks and settings of the database `con`, if any, overridden by the given ones."""
    wanted = {}
    if con is not None:
        choices = {name: choices[name] or settings.get(con, name) for name in SETTINGS}
        if added := indicators.added(con):
            messages.note(
                f"Spark computes no further indicators, so it leaves out {', '.join(added)}."
            )
        for name, *_ in sqlfiles.rows(con, "benchmarks.conditions"):
            found = benchmark_store.definition(con, name)
            if found and found.is_imported:
                messages.note(f"The benchmark {name} is imported, so it is not built again.")
            elif found and (indicator := found.options.indicator):
                messages.note(
                    f"The benchmark {name} scores by {indicator}, so Spark leaves it out."
                )
            elif found and not found.is_built_in:
                wanted[name] = Wanted(found.scholars, found.papers, None, found.options)
    for name, choice in choices.items():
        if choice is not None:
            check_choice(f"--{name.replace('_', '-')}", choice, SETTINGS[name])
            settings.put(mirror, name, choice)
    return wanted | {name: _defined(name, keys) for name, keys in _tables(given).items()}


def _tables(given: Benchmarks) -> Mapping[str, Any]:
    if given is None or isinstance(given, Mapping):
        return given or {}
    try:
        return tomllib.loads(Path(given).expanduser().read_text("utf-8-sig"))
    except (OSError, ValueError) as error:
        raise CitesqlError(f"{given} is not a TOML file of benchmarks: {error}.") from error


def _defined(name: str, keys: object) -> Wanted:
    if not isinstance(keys, Mapping):
        raise CitesqlError(f"The benchmark {name!r} must be a table of conditions and options.")
    options = {key.replace("-", "_"): value for key, value in keys.items()}
    if "indicator" in options:
        raise CitesqlError(
            f"The benchmark {name!r} has an indicator, and Spark computes none. Leave that out, or "
            "use `citesql load` and `citesql benchmark add`."
        )
    for key, value in options.items():
        check_choice(f"The benchmark {name!r}", key, KEYS)
        texts = value if key.endswith("within") and isinstance(value, list | tuple) else [value]
        if key != "hindsight" and not all(isinstance(text, str | None) for text in texts):
            raise CitesqlError(f"In the benchmark {name!r}, {key} must be text, not {value!r}.")
    scholars, papers, for_each = (options.pop(key, None) or None for key in SELECTIONS)
    is_selective = bool(scholars or papers or for_each)
    return Wanted(
        scholars, papers, for_each, benchmark_store.checked_options(name, is_selective, **options)
    )
