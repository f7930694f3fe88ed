"""One paper's citations, fitted curve and forecast envelope, age by age (Figs. 1D, 1E, 4A, 4B).

The envelope runs from the last age fitted, and is the model's own: low to high is 80%, and p16 to
p84 is where z is at most 1. The forecast columns hold the calibrated figures of `citesql forecast`
in the years for which it stored them.

$paper text required: The paper's id or DOI.
$train integer: Fit only the ages up to this one.
$until_age integer: The last age shown. Default: ten years after the last one known.
$fit text = prior: Or least_squares, as in the paper.
$m number = 30: The model's constant.
"""

import numpy as np
import pyarrow as pa
from duckdb import DuckDBPyConnection, DuckDBPyRelation

from citesql.errors import CitesqlError, check_range
from citesql.forecasting.citations import cohorts, contenders
from citesql.forecasting.citations.cases import SHARES
from citesql.forecasting.citations.cohorts import Cohort
from citesql.studies import _citation_model as model
from citesql.udfs import least_squares, posterior
from citesql.udfs.lists import Floats, Integers, finite_or_null


def run(
    con: DuckDBPyConnection,
    *,
    paper: str,
    train: int | None,
    until_age: int | None,
    fit: str,
    m: float,
) -> DuckDBPyRelation:
    check_range("--until-age", until_age, 1, 1000)
    if not (known := cohorts.read(con, paper=paper)):
        raise CitesqlError(f"The citations of {paper} are unknown, so it cannot be fitted.")
    history = known[0]
    check_range("--train", train, history.ages[0], history.age)
    seen = history.until(history.published + (train or history.age) - 1)
    fitting = model.Fitting.chosen(con, fit, m)
    fitted = fitting.table([seen])
    if fitted["fitness"].null_count:
        raise CitesqlError(
            f"Least squares needs three ages and a citation. Try --fit prior for {paper}."
        )
    last_age = until_age or history.age + 10
    later = np.arange(seen.age + 1, last_age + 1)
    totals = seen.citations + np.vstack((np.zeros(len(SHARES)), _further(fitting, seen, later)))
    envelope = dict(zip(contenders.QUANTILES, map(finite_or_null, totals.T), strict=True))
    con.register("envelope", pa.table({"age": np.append(seen.age, later), **envelope}))
    con.register("fits", fitted)
    return model.show(con, "paper_fit.ages", last_age=last_age, m=m)


def _further(fitting: model.Fitting, seen: Cohort, later: Integers) -> Floats:
    """Quantiles of further citations, a row for each later age."""
    if fitting.method == "prior":
        fitted = posterior.fit(seen.ages, seen.totals, fitting.m, fitting.prior, later)
        return np.column_stack([fitted.new_citations(share)[0, :-1] for share in SHARES])
    curve = least_squares.wsb_model(fitting.m)
    further: Floats = contenders.extrapolated(curve, seen, later)[0]
    return further
