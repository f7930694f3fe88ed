"""How often the 80% intervals of citation forecasts held, for the most cited papers and by age.

The forecasts are those that `citesql forecast` would have stored at the cut, for every paper. Ages
and the top 1% are as of the cut. The top 1% in hindsight are chosen by the outcome, which favours
papers that beat their forecast, so even right intervals hold fewer of them.

$cut integer[]: The last year that the model sees. Several are pooled. Default: as late as can be scored.
$horizon integer[]: Years from the cut to the forecast. Default: 1, 3, 5 and 10, as far as they are known.
$min_citations integer = 10: The bands of age hold papers with this many at the cut.
$m number = 30: The model's constant.
"""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from citesql import messages
from citesql.errors import CitesqlError, check_range
from citesql.forecasting.citations import calibration, cohorts, forecaster, paths, priors
from citesql.forecasting.citations.fits import checked_m
from citesql.studies import _citation_model as model


def run(
    con: DuckDBPyConnection,
    *,
    cut: list[int] | None,
    horizon: list[int] | None,
    min_citations: int,
    m: float,
) -> DuckDBPyRelation:
    check_range("--min-citations", min_citations, 0)
    for years in horizon or []:
        check_range("--horizon", years, 1, 1000)
    longest = max(horizon) if horizon else None
    latest, room = model.cut_and_horizon(con, max(cut) if cut else None, longest)
    horizons = sorted(set(horizon or (years for years in paths.NEAR_MILESTONES if years <= room)))
    tables = [
        table
        for year in sorted(set(cut or [latest]))
        for table in _outcomes(con, year, horizons, checked_m(m))
    ]
    if not tables:
        raise CitesqlError(
            f"No paper can be followed from {latest}. Try a later --cut or a shorter --horizon."
        )
    con.register("outcomes", pa.concat_tables(tables))
    bands = [1, *calibration.AGE_BANDS]
    return model.show(con, "citation_coverage.groups", min_citations=min_citations, bands=bands)


def _outcomes(
    con: DuckDBPyConnection, cut: int, horizons: list[int], m: float
) -> Iterator[pa.Table]:
    if not (known := cohorts.read(con, cut)):
        return
    messages.progress(f"Forecasting from {cut}")
    learned = forecaster.learn(known, horizons[-1], m, priors.learn(known, m))
    for cohort in cohorts.read(con, cut + horizons[-1]):
        due = [years for years in horizons if cohort.knows(cut + years)]
        if not (due and cohort.knows(cut)):
            continue
        then = cohort.until(cut)
        totals, _ = learned.totals(then, due, learned.best)
        for place, years in enumerate(due):
            columns = {
                "cut": cut,
                "horizon": years,
                "age": then.age,
                "citations": then.citations,
                "actual": cohort.until(cut + years).citations,
                **dict(zip(("low", "predicted", "high"), totals[:, place].T, strict=True)),
            }
            yield pa.table({name: np.full(len(then), values) for name, values in columns.items()})
