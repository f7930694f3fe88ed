"""Which plots there are, and whose rows each draws. Listing them imports no matplotlib."""

from dataclasses import dataclass, replace
from functools import cached_property

from citesql.db.named_queries import NamedQuery, Parameter, Runnable
from citesql.errors import CitesqlError, did_you_mean
from citesql.studies import _catalog as studies


@dataclass(frozen=True)
class Plot(Runnable):
    """Drawn by the function of its name (see figures.py), from the query or study of its name.

    `rows_of` names another source. The plot takes the source's options: it requires the one that it
    `needs`, drops the one that it `omits`, and `adds` is the declaration of one of its own.
    """

    title: str
    rows_of: str | None = None
    needs: str | None = None
    omits: str | None = None
    adds: str | None = None
    kind = "plot"

    @cached_property
    def source(self) -> studies.Study | NamedQuery:
        return studies.find(self.rows_of or self.name)

    @property
    def header(self) -> list[str]:
        origin = f"It draws the rows of `citesql {self.source.kind} {self.source.name}`."
        return [f"{self.title}.", "", origin, self.adds or ""]

    @cached_property
    def parameters(self) -> dict[str, Parameter]:
        return {
            name: replace(item, is_required=True) if name == self.needs else item
            for name, item in self.source.parameters.items()
            if name != self.omits
        } | super().parameters


MEASURE = "$measure text = r_squared: Or rmse, root_median_squared_error, mae or change_r_squared."
PLOTS = {
    plot.name: plot
    for plot in (
        Plot(
            "career",
            "Standing among peers over the career",
            rows_of="scholar_percentiles",
            needs="scholar",
            omits="age",
        ),
        Plot("beam", "Each paper's percentile, by year", rows_of="scholar_papers"),
        Plot("compare_scholars", "Scholars at equal career age"),
        Plot("ways_of_counting", "Standing under each way of counting"),
        Plot("paper_fit", "Citations, fitted curve and forecast envelope"),
        Plot("paper_percentiles", "Percentile by age", needs="paper", omits="age"),
        Plot("artificial_scholars", "Three invented careers, by three indicators"),
        Plot("class_agreement", "How often two indicators give the same quarter"),
        Plot("papers_and_careers", "Papers published and careers begun"),
        Plot("robustness", "S_P5 against other ways of scoring papers"),
        Plot("totals_only", "How far estimates from totals are from the exact ranking"),
        Plot("stationarity", "S_P5 by the year the career began"),
        Plot("unit_roots", "Whether percentiles are stationary over age"),
        Plot("percentile_backtest", "Percentile forecasts against what happened"),
        Plot("attrition", "Who stops publishing, and what a roster of survivors forecasts"),
        Plot("percentile_groups", "Early against late, for groups of papers"),
        Plot("percentile_paths", "What became of papers that began alike"),
        Plot(
            "prediction",
            "How well models predict a later percentile",
            rows_of="prediction_scores",
            adds=MEASURE,
        ),
        Plot("prediction_features", "The features that the models read"),
        Plot("stability", "Correlation of percentiles at two ages"),
        Plot("stability_density", "Earlier against later percentile"),
        Plot("indicators", "How far indicators agree, and how stable each is"),
        Plot("ageing", "When equally cited papers get their next citation"),
        Plot("citation_histories", "Citation histories of randomly chosen papers"),
        Plot("early_citations", "Early against long-term citations"),
        Plot("preferential_attachment", "A year's citations against those before it"),
        Plot("collapse", "Rescaled citation histories against the universal curve"),
        Plot("convergence", "Papers of equal fitness, and of equal early citations"),
        Plot("fit_distributions", "Fitted parameters by venue"),
        Plot("journals", "The citation model fitted to venues, year by year"),
        Plot("parameter_effects", "How each parameter changes the model's curve"),
        Plot("citation_backtest", "Citation forecasts against what happened"),
        Plot("citation_coverage", "How often the 80% intervals of citation forecasts held"),
    )
}
OTHER_NAMES = {plot.rows_of: plot for plot in PLOTS.values() if plot.rows_of} | {
    "scholar_forecasts": PLOTS["career"]
}


def find(name: str) -> Plot:
    if plot := PLOTS.get(name) or OTHER_NAMES.get(name):
        return plot
    raise CitesqlError(
        f"There is no plot {name!r}; `citesql plot` lists them.{did_you_mean(name, PLOTS)}"
    )
