"""Histograms of fitness, immediacy and longevity for each venue (Figs. 2A, 3G, 3H).

With --year, each venue has a histogram for each year given. Papers without a venue form one group.

$year integer[]: Only papers of this year. May be repeated.
$min_age integer = 5: Leave out papers with fewer known years.
$min_papers integer = 20: Leave out smaller groups.
$bin_width number = 0.25: The width of a bin.
$venue text[]: Only this venue. May be repeated.
$benchmark text = all: Only this benchmark's papers.
$fit text = prior: Or least_squares, as in the paper.
$m number = 30: The model's constant.
"""

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from citesql.errors import check_range
from citesql.studies import _citation_model as model


def run(
    con: DuckDBPyConnection,
    *,
    year: list[int] | None,
    min_age: int,
    min_papers: int,
    bin_width: float,
    venue: list[str] | None,
    benchmark: str,
    fit: str,
    m: float,
) -> DuckDBPyRelation:
    check_range("--bin-width", bin_width, 0.001, 100)
    known = model.published_in(model.histories(con, benchmark, venue), year)
    fitting = model.Fitting.chosen(con, fit, m)
    con.register("fits", fitting.table([c for c in known if len(c.ages) >= min_age]))
    options = {"by_year": year is not None, "min_papers": min_papers, "width": bin_width}
    return model.show(con, "fit_distributions.histograms", **options)
