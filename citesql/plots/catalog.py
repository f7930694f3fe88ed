"""Which plots there are, and whose rows each draws. Listing them imports no matplotlib."""

from dataclasses import dataclass, replace
from functools import cached_property

from citesql.db.named_queries import NamedQuery, Parameter, Runnable
from citesql.errors import CitesqlError, did_you_mean
from citesql.studies import _catalog as studies


@dataclass(frozen=True)
class Plot(Runnable):
    """Drawn by the function of its name in `module`, from the query or study of its name."""

    module: str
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
            "individuals",
            "Standing among peers over the career",
            rows_of="scholar_percentiles",
            needs="scholar",
            omits="age",
        ),
        Plot("beam", "individuals", "Each paper's percentile, by year", rows_of="scholar_papers"),
        Plot("compare_scholars", "individuals", "Scholars at equal career age"),
        Plot("paper_fit", "individuals", "Citations, fitted curve and forecast envelope"),
        Plot("paper_percentiles", "individuals", "Percentile by age", needs="paper", omits="age"),
        Plot("artificial_scholars", "rankings", "Three invented careers, by three indicators"),
        Plot("class_agreement", "rankings", "How often two indicators give the same quarter"),
        Plot("papers_and_careers", "rankings", "Papers published and careers begun"),
        Plot("robustness", "rankings", "S_P5 against other ways of scoring papers"),
        Plot("stationarity", "rankings", "S_P5 by the year the career began"),
        Plot("unit_roots", "rankings", "Whether percentiles are stationary over age"),
        Plot("percentile_backtest", "predictability", "Percentile forecasts against what happened"),
        Plot("percentile_groups", "predictability", "Early against late, for groups of papers"),
        Plot("percentile_paths", "predictability", "What became of papers that began alike"),
        Plot(
            "prediction",
            "predictability",
            "How well models predict a later percentile",
            rows_of="prediction_scores",
            adds=MEASURE,
        ),
        Plot("prediction_features", "predictability", "The features that the models read"),
        Plot("stability", "predictability", "Correlation of percentiles at two ages"),
        Plot("stability_density", "predictability", "Earlier against later percentile"),
        Plot("ageing", "histories", "When equally cited papers get their next citation"),
        Plot("citation_histories", "histories", "Citation histories of randomly chosen papers"),
        Plot("early_citations", "histories", "Early against long-term citations"),
        Plot("preferential_attachment", "histories", "A year's citations against those before it"),
        Plot("collapse", "model", "Rescaled citation histories against the universal curve"),
        Plot("convergence", "model", "Papers of equal fitness, and of equal early citations"),
        Plot("fit_distributions", "model", "Fitted parameters by venue"),
        Plot("journals", "model", "The citation model fitted to venues, year by year"),
        Plot("parameter_effects", "model", "How each parameter changes the model's curve"),
        Plot("citation_backtest", "backtest", "Citation forecasts against what happened"),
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
