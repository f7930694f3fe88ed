"""The figures on how well a percentile foretells a later one."""

import numpy as np
import pandas as pd
from matplotlib.colors import LogNorm
from matplotlib.figure import Figure

from citesql.errors import CitesqlError, counted
from citesql.plots import drawing, style
from citesql.plots.drawing import INDICATORS, REFERENCE
from citesql.plots.scholar import floats
from citesql.plots.style import ORANGE
from citesql.plots.subject import Subject

MEASURES = {
    "r_squared": "Test R²",
    "rmse": "RMSE",
    "root_median_squared_error": "Root median sq. error",
    "mae": "MAE",
    "change_r_squared": "R² of the change",
}
MOST_PANELS = 36


def percentile_paths(rows: pd.DataFrame, subject: Subject) -> Figure:
    start = rows.iloc[0]
    subject.remarks.append(
        f"{counted(rows['paper_id'].nunique(), 'papers')} with "
        f"{counted(start['shared_citations'], 'citations')} at age {start['from_age']}."
    )
    figure, grid = drawing.panels(2, sharex=True)
    labels = {"citations": drawing.CITATIONS, "percentile": "Percentile (P_c)"}
    for axes, (column, label) in zip(grid, labels.items(), strict=True):
        drawing.histories(axes, rows, "age", column)
        axes.axvline(start["from_age"], **REFERENCE)
        axes.set(xlabel=drawing.PAPER_AGE, ylabel=label)
        style.whole_numbers(axes.xaxis)
    style.percent(grid[1].yaxis)
    return figure


def percentile_groups(rows: pd.DataFrame, subject: Subject) -> Figure:
    early, late = subject.options["from_age"], subject.options["age"]
    subject.remarks.append(f"Each point is the mean of papers with like citations at age {late}.")
    figure, [counts, ranks] = drawing.panels(2, height=3.1)
    for axes, name in ((counts, "citations"), (ranks, "percentile")):
        drawing.line(axes, rows, f"late_{name}", f"early_{name}", linestyle="none")
        axes.set(xlabel=f"Mean {name} at age {late}", ylabel=f"Mean {name} at age {early}")
    drawing.logarithmic(counts, "xy", with_zero=True)
    drawing.diagonal(ranks, 0, 1, "No change")
    style.percent(ranks.xaxis)
    style.percent(ranks.yaxis)
    ranks.legend(loc="lower right")
    return figure


def stability(rows: pd.DataFrame, subject: Subject) -> Figure:
    known = subject.known(rows, "correlation")
    cases = f"{known['cases'].min():,} to {known['cases'].max():,}"
    subject.remarks.append(f"Pearson's correlation, over {cases} cases a cell.")
    indicators = known.groupby("indicator", sort=False)
    is_wide = known["age"].nunique() > 6
    figure, grid = drawing.panels(len(indicators), 1 if is_wide else 3, height=2.3)
    for axes, (indicator, own) in zip(grid, indicators, strict=True):
        cells = own.pivot(index="from_age", columns="age", values="correlation")
        drawing.number_grid(axes, cells, ".2f", 1)
        axes.set(title=INDICATORS[indicator], xlabel="Later age", ylabel="Earlier age")
    return figure


def stability_density(rows: pd.DataFrame, subject: Subject) -> Figure:
    indicator, bins = subject.options["indicator"], subject.options["bins"]
    subject.remarks.append(
        f"{INDICATORS[indicator]}. Each panel gives the fitted line's slope and standard error."
    )
    fits = subject.query("stability").set_index(["from_age", "age"])
    pairs = rows.groupby(["from_age", "age"])
    _check_panels(len(pairs))
    columns = 5 if len(pairs) > 6 else 3
    height = min(4.2, 6.2 / min(columns, len(pairs)) + 0.4)
    figure, grid = drawing.panels(len(pairs), columns, height, sharex=True, sharey=True)
    shades = LogNorm(min(rows["share"].min(), 0.01) / 3, rows["share"].max())
    for axes, (ages, own) in zip(grid, pairs, strict=True):
        cells = np.full((bins, bins), np.nan)
        cells[tuple((floats(own[c]) * bins).astype(int) for c in ("later", "earlier"))] = own[
            "share"
        ]
        image = axes.imshow(cells, "Blues", shades, origin="lower", extent=(0, 1, 0, 1))
        title, fit = f"Age {ages[0]} to {ages[1]}", fits.loc[ages]
        if pd.notna(fit["slope"]):
            axes.axline((0, fit["intercept"]), slope=fit["slope"], color=ORANGE, linewidth=1.1)
            title += f"\n{fit['slope']:.2f} ({fit['standard_error']:.3f})"
        axes.set_title(title, size=8.5)
        axes.grid(False)
        axes.set(xlim=(0, 1), ylim=(0, 1))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_ticks([0, 0.5, 1], ["0", "50", "100"])
    drawing.label_edges(grid, "Earlier (%)", "Later (%)")
    scale = figure.colorbar(image, ax=grid, label="Share of the cases", aspect=35, pad=0.02)
    drawing.plain_numbers(scale.ax.yaxis, percent=True)
    return figure


def prediction(rows: pd.DataFrame, subject: Subject) -> Figure:
    if (measure := subject.options["measure"]) not in MEASURES:
        raise CitesqlError(f"--measure takes one of {', '.join(MEASURES)}, not {measure!r}.")
    known = subject.known(rows, measure)
    for option in ("task", "model"):
        asked = {name.strip() for text in subject.options[option] or [] for name in text.split(",")}
        if unfitted := sorted({*rows[option]} - {*known[option]}):
            subject.remarks.append(f"Too few cases for {', '.join(unfitted)}.")
        if absent := sorted(asked - {"all", *rows[option]}):
            subject.remarks.append(f"No score is stored for {', '.join(absent)}.")
    tasks, starts = list(known["task"].unique()), sorted(known["from_age"].unique())
    _check_panels(len(tasks) * len(starts))
    sizes = known.groupby("task", sort=False)["test_cases"].min()
    subject.remarks.append(f"Test cases: {', '.join(f'{t} {n:,}' for t, n in sizes.items())}.")
    height = 1.4 if len(starts) > 2 else 2.6
    figure, grid = drawing.panels(len(tasks) * len(starts), len(tasks), height, sharex=True)
    for place, axes in enumerate(grid):
        start, task = starts[place // len(tasks)], tasks[place % len(tasks)]
        own = known[(known["task"] == task) & (known["from_age"] == start)]
        drawing.lines(axes, own, "age", measure, "model", sorted(set(known["model"])), ms=2.5, lw=1)
        axes.set_title(f"{INDICATORS[task]}, from {start}", size=8.5)
        if place >= len(tasks):
            axes.sharey(grid[place % len(tasks)])
        style.whole_numbers(axes.xaxis)
    drawing.label_edges(grid, "Age predicted", MEASURES[measure])
    drawing.legend(figure)
    return figure


def prediction_features(rows: pd.DataFrame, subject: Subject) -> Figure:
    subject.remarks.append(
        f"A dot for each of the cohort's {rows['subject_id'].nunique():,} members."
    )
    features = list(rows.select_dtypes("number").columns.drop("age"))
    figure, grid = drawing.panels(len(features), columns=5, height=1.05)
    # Members are spread sideways, or they would hide each other.
    places = (
        rows["age"].rank(method="dense")
        - 1.3
        + 0.6 * rows.groupby("age").cumcount() / rows["subject_id"].nunique()
    )
    for axes, feature in zip(grid, features, strict=True):
        drawing.dots(axes, places, floats(rows[feature]), ms=1.6)
        drawing.categories(axes, "x", sorted(set(rows["age"])))
        axes.set_title(feature.replace("_delta", "\n_delta"), size=6, loc="center", pad=2)
        axes.tick_params(labelsize=6, length=2, pad=1)
    drawing.label_edges(grid, "Age", "Value")
    return figure


def percentile_backtest(rows: pd.DataFrame, subject: Subject) -> Figure:
    known = subject.known(rows, "rmse")
    first = rows.iloc[0]
    ahead = counted(int(first["year"] - first["cut"]), "years")
    subject.remarks.append(f"Made at the end of {first['cuts']}, {ahead} ahead.")
    tasks = known.groupby("task", sort=False)
    figure, grid = drawing.panels(2 * len(tasks), columns=2, height=2.4)
    for (task, own), errors, coverage in zip(tasks, grid[::2], grid[1::2], strict=True):
        names = [
            f"{'All' if row.is_total else _ages(row.youngest, row.oldest)} ({row.cases:,})"
            for row in own.itertuples()
        ]
        drawing.dot_rows(errors, own, names, {"rmse": "Forecast", "no_change_rmse": "No change"})
        drawing.coverage(coverage, own)
        errors.set(title=INDICATORS[task], xlabel="RMSE of the percentile", ylabel="Age (cases)")
    drawing.legend(figure)
    return figure


def _ages(youngest: int, oldest: int) -> str:
    return str(youngest) if youngest == oldest else f"{youngest} to {oldest}"


def _check_panels(count: int) -> None:
    if count > MOST_PANELS:
        raise CitesqlError(
            f"{count} panels would be unreadable; choose some with --from-age or --age."
        )
