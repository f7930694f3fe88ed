"""Rank papers and scholars against peers of the same age, in DuckDB."""

import importlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from citesql.api.benchmarks import add_benchmark as add_benchmark
    from citesql.api.benchmarks import drop_benchmark as drop_benchmark
    from citesql.api.choices import set_author_lists as set_author_lists
    from citesql.api.choices import set_self_citations as set_self_citations
    from citesql.api.connecting import connect as connect
    from citesql.api.correcting import correct as correct
    from citesql.api.correcting import exclude as exclude
    from citesql.api.correcting import include as include
    from citesql.api.demonstration import demo as demo
    from citesql.api.exporting import export as export
    from citesql.api.extending import extension_sql as extension_sql
    from citesql.api.extending import register as register
    from citesql.api.fetching import fetch_openalex as fetch_openalex
    from citesql.api.forecasting import fit as fit
    from citesql.api.forecasting import forecast as forecast
    from citesql.api.indicators import add_indicator as add_indicator
    from citesql.api.indicators import drop_indicator as drop_indicator
    from citesql.api.indicators import list_indicators as list_indicators
    from citesql.api.inspecting import list_models as list_models
    from citesql.api.inspecting import model_sql as model_sql
    from citesql.api.loading import load as load
    from citesql.api.loading import unload as unload
    from citesql.api.maintenance import migrate as migrate
    from citesql.api.maintenance import refresh as refresh
    from citesql.api.plotting import list_plots as list_plots
    from citesql.api.plotting import plot as plot
    from citesql.api.portable import export_benchmark as export_benchmark
    from citesql.api.portable import import_benchmark as import_benchmark
    from citesql.api.querying import list_benchmarks as list_benchmarks
    from citesql.api.querying import list_queries as list_queries
    from citesql.api.querying import list_studies as list_studies
    from citesql.api.querying import query as query
    from citesql.api.querying import run_sql as run_sql
    from citesql.api.querying import status as status
    from citesql.api.querying import study as study
    from citesql.api.reporting import report as report
    from citesql.api.reviewing import review as review
    from citesql.api.spark import build_on_spark as build_on_spark
    from citesql.errors import CitesqlError as CitesqlError

__version__ = "0.3.0"

# Imported straight from a checkout, where sql/, queries/ and udfs/ lie beside this package.
if not Path(__file__).with_name("sql").is_dir():
    __path__.append(str(Path(__file__).parents[1]))

# Modules load on first use, so that a query does not wait for what only a load needs.
_NAMES = {
    "api.benchmarks": ["add_benchmark", "drop_benchmark"],
    "api.choices": ["set_author_lists", "set_self_citations"],
    "api.connecting": ["connect"],
    "api.correcting": ["correct", "exclude", "include"],
    "api.demonstration": ["demo"],
    "api.exporting": ["export"],
    "api.extending": ["extension_sql", "register"],
    "api.fetching": ["fetch_openalex"],
    "api.forecasting": ["fit", "forecast"],
    "api.indicators": ["add_indicator", "drop_indicator", "list_indicators"],
    "api.inspecting": ["list_models", "model_sql"],
    "api.loading": ["load", "unload"],
    "api.maintenance": ["migrate", "refresh"],
    "api.plotting": ["list_plots", "plot"],
    "api.portable": ["export_benchmark", "import_benchmark"],
    "api.querying": [
        "list_studies",
        "study",
        "list_benchmarks",
        "list_queries",
        "query",
        "run_sql",
        "status",
    ],
    "api.reporting": ["report"],
    "api.reviewing": ["review"],
    "api.spark": ["build_on_spark"],
    "errors": ["CitesqlError"],
}
_MODULES = {name: module for module, names in _NAMES.items() for name in names}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'citesql' has no attribute {name!r}")
    return getattr(importlib.import_module(f"citesql.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_MODULES})
