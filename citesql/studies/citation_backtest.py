"""Citation forecasts by every model and plain baseline, scored against what happened.

With --cut, everything is learned from the data up to that year. With --train, as in Wang, Song and
Barabási's Fig. 4, each paper's first years predict its citations at the target age. With neither, it
runs a cut, --train 5 and --train 10. The model `default` is the one that `citesql forecast` would
choose. Errors are in percent of the true cumulative citations.

$cut integer: The last year that the models see. Default: the horizon before the last year.
$horizon integer: Years from the cut to the forecast. Default: up to the last year, or 10 without --cut.
$min_age integer = 5: The youngest papers tested at the cut.
$max_age integer = 20: The oldest papers tested at the cut.
$train integer[]: The years of each paper that the models see. May be repeated.
$target_age integer = 30: The age that --train predicts.
$min_citations integer = 10: Test papers with this many at the cut, or with --train by age 5.
$papers integer = 5000: The most papers tested, evenly sampled.
$benchmark text = all: Test only this benchmark's papers.
$m number = 30: The model's constant.
$show text = summary: Or z (Fig. 4C), ks (Fig. 4D), bins (Figs. 4E, 4F) or papers.
"""

import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from citesql import messages
from citesql.errors import CitesqlError, check_choice, check_range
from citesql.forecasting.citations.backtest import Backtest
from citesql.forecasting.citations.fits import checked_m
from citesql.studies import _citation_model as model


def run(
    con: DuckDBPyConnection,
    *,
    cut: int | None,
    horizon: int | None,
    min_age: int,
    max_age: int,
    train: list[int] | None,
    target_age: int,
    min_citations: int,
    papers: int,
    benchmark: str,
    m: float,
    show: str,
) -> DuckDBPyRelation:
    check_choice("--show", show, ("summary", "z", "ks", "bins", "papers"))
    check_range("--horizon", horizon, 1, 1000)
    check_range("--papers", papers, 1)
    check_range("--target-age", target_age, 2, 1000)
    for years in train or []:
        check_range("--train", years, 1, target_age - 1)
    backtest = Backtest(con, benchmark, checked_m(m), min_citations, papers)
    wants_cut = cut is not None or horizon is not None
    tables = {}
    if wants_cut or not train:
        cut, horizon = model.cut_and_horizon(con, cut, horizon)
        ages = range(min_age, max_age + 1)
        tables[f"{cut} to {cut + horizon}"] = backtest.by_year(cut, horizon, ages)
    for years in train or ([] if wants_cut else [age for age in (5, 10) if age < target_age]):
        tables[f"age {years} to {target_age}"] = backtest.by_age(years, target_age)

    if missing := [protocol for protocol, found in tables.items() if not found]:
        lack = (
            f"No paper with {min_citations} citations can be followed from {' or '.join(missing)}"
        )
        if len(missing) == len(tables):
            raise CitesqlError(f"{lack}. Try fewer years or a lower --min-citations.")
        messages.note(f"{lack}.")
    labelled = [
        table.append_column("protocol", pa.repeat(protocol, len(table))).append_column(
            "protocol_place", pa.repeat(place, len(table))
        )
        for place, (protocol, found) in enumerate(tables.items())
        for table in found
    ]
    con.register("backtest", pa.concat_tables(labelled))
    return model.show(con, f"citation_backtest.{show}")
