"""Whether papers of equal fitness converge, while papers with equal early citations diverge (Fig. 2).

The variation is the standard deviation of cumulative citations over their mean. Fitness is fitted to
the same years that are shown, so its convergence describes the past and is no forecast.

$years integer = 20: Fit and show this many years of the papers that have them.
$fitness number = 1: The fitness of the first group.
$tolerance number = 0.1: How far from it a paper may be.
$early_age integer = 2: The age at which the second group is chosen.
$early_from integer = 5: Its fewest citations at that age.
$early_to integer = 9: Its most citations at that age.
$year integer[]: Only papers of this year. May be repeated.
$venue text[]: Only this venue, with rows of its own. May be repeated.
$benchmark text = all: Only this benchmark's papers.
$fit text = prior: Or least_squares, as in the paper.
$m number = 30: The model's constant.
$show text = spread: Or distributions, for the papers at each count and age (Figs. 2B, 2D, 2E).
"""

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from citesql.errors import CitesqlError, check_choice, check_range
from citesql.forecasting.citations import cohorts
from citesql.studies import _citation_model as model


def run(
    con: DuckDBPyConnection,
    *,
    years: int,
    year: list[int] | None,
    venue: list[str] | None,
    benchmark: str,
    fit: str,
    m: float,
    show: str,
    **groups: float,
) -> DuckDBPyRelation:
    check_choice("--show", show, ("spread", "distributions"))
    check_range("--years", years, 3, 1000)
    check_range("--early-age", groups["early_age"], 1, years)
    known = model.published_in(model.histories(con, benchmark, venue), year)
    if not len(whole := cohorts.first_years(known, years)):
        raise CitesqlError(f"No paper has {years} known years. Lower --years.")
    con.register("fits", model.Fitting.chosen(con, fit, m).table([whole]))
    counts = model.show(con, "convergence.counts", by_venue=bool(venue), **groups)
    con.register("counts", counts.to_arrow_table())
    return model.show(con, f"convergence.{show}")
