"""Citation histories rescaled by their own parameters, against the one curve they should follow (Fig. 1F).

Time becomes (ln t - immediacy) / longevity, and citations ln(1 + c / m) / fitness. The model says
that the second is phi of the first.

$years integer = 30: Fit and show this many years of the papers that have them.
$min_citations integer = 30: Only papers with more citations than this in those years.
$year integer[]: Only papers of this year. May be repeated.
$venue text[]: Only this venue. May be repeated.
$benchmark text = all: Only this benchmark's papers.
$fit text = prior: Or least_squares, as in the paper.
$m number = 30: The model's constant.
$show text = bins: Or points, for a row per paper and age.
"""

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from citesql.errors import CitesqlError, check_choice, check_range
from citesql.forecasting.citations import cohorts
from citesql.studies import _citation_model as model


def run(
    con: DuckDBPyConnection,
    *,
    years: int,
    min_citations: int,
    year: list[int] | None,
    venue: list[str] | None,
    benchmark: str,
    fit: str,
    m: float,
    show: str,
) -> DuckDBPyRelation:
    check_choice("--show", show, ("bins", "points"))
    check_range("--years", years, 3, 1000)
    check_range("--min-citations", min_citations, 0)
    known = model.published_in(model.histories(con, benchmark, venue), year)
    whole = cohorts.first_years(known, years)
    if not len(cited := whole.only(whole.citations > min_citations)):
        raise CitesqlError(
            f"No paper has over {min_citations} citations in {years} known years. "
            "Lower --years or --min-citations."
        )
    con.register("fits", model.Fitting.chosen(con, fit, m).table([cited]))
    con.register("points", model.show(con, "collapse.rescaled", m=m).to_arrow_table())
    return model.show(con, f"collapse.{show}")
