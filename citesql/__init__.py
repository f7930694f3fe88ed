"""Rank papers and scholars against peers of the same age, in DuckDB."""

import importlib
from pathlib import Path
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from citesql.benchmarks import add_benchmark as add_benchmark
    from citesql.benchmarks import drop_benchmark as drop_benchmark
    from citesql.choices import set_author_lists as set_author_lists
    from citesql.choices import set_self_citations as set_self_citations
    from citesql.database import connect as connect
    from citesql.demonstration import demo as demo
    from citesql.errors import CitesqlError as CitesqlError
    from citesql.exporting import export as export
    from citesql.forecasting import fit as fit
    from citesql.forecasting import forecast as forecast
    from citesql.functions import register as register
    from citesql.loading import load as load
    from citesql.loading import unload as unload
    from citesql.maintenance import migrate as migrate
    from citesql.maintenance import refresh as refresh
    from citesql.openalex.fetching import fetch_openalex as fetch_openalex
    from citesql.plots.plotting import list_plots as list_plots
    from citesql.plots.plotting import plot as plot
    from citesql.portable import export_benchmark as export_benchmark
    from citesql.portable import import_benchmark as import_benchmark
    from citesql.querying import list_benchmarks as list_benchmarks
    from citesql.querying import list_queries as list_queries
    from citesql.querying import query as query
    from citesql.querying import run_sql as run_sql
    from citesql.querying import status as status
    from citesql.reports.page import report as report
    from citesql.spark.building import build_on_spark as build_on_spark
    from citesql.studying import list_studies as list_studies
    from citesql.studying import study as study

# Imported straight from a checkout, where sql/, queries/ and udfs/ lie beside this package.
if not Path(__file__).with_name("sql").is_dir():
    __path__.append(str(Path(__file__).parents[1]))

# Modules load on first use, so that a query does not wait for what only a load needs.
_MODULES = {
    "CitesqlError": "errors",
    "add_benchmark": "benchmarks",
    "build_on_spark": "spark.building",
    "connect": "database",
    "demo": "demonstration",
    "drop_benchmark": "benchmarks",
    "export_benchmark": "portable",
    "export": "exporting",
    "fetch_openalex": "openalex.fetching",
    "fit": "forecasting",
    "forecast": "forecasting",
    "import_benchmark": "portable",
    "list_benchmarks": "querying",
    "list_plots": "plots.plotting",
    "list_queries": "querying",
    "list_studies": "studying",
    "load": "loading",
    "migrate": "maintenance",
    "plot": "plots.plotting",
    "query": "querying",
    "refresh": "maintenance",
    "register": "functions",
    "report": "reports.page",
    "run_sql": "querying",
    "set_author_lists": "choices",
    "set_self_citations": "choices",
    "status": "querying",
    "study": "studying",
    "unload": "loading",
}
__all__ = list(_MODULES)


def __getattr__(name: str) -> Any:
    if name not in _MODULES:
        raise AttributeError(f"module 'citesql' has no attribute {name!r}")
    return getattr(importlib.import_module(f"citesql.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return sorted({*globals(), *_MODULES})
