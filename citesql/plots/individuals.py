"""The plots of one scholar, a few scholars, or one paper."""

import pandas as pd
from matplotlib.figure import Figure

from citesql.plots import drawing, lone_peers, scholar, style
from citesql.plots.scholar import floats
from citesql.plots.style import BLUE, INK, ORANGE
from citesql.plots.subject import Subject


def career(rows: pd.DataFrame, subject: Subject) -> Figure:
    _remark_on_peers(rows, subject)
    _remark_on_cut_exports(rows, subject)
    forecasts = subject.forecasts("scholar_forecasts")
    if forecasts is not None:
        for reason, own in forecasts[forecasts["percentile"].isna()].groupby("reason"):
            subject.remarks.append(f"No forecast for {', '.join(map(str, own['year']))}: {reason}.")
    whole = subject.query("scholar_careers")  # It has the first year, which leave hides.
    return scholar.career(lone_peers.unranked(whole), forecasts)


def beam(rows: pd.DataFrame, subject: Subject) -> Figure:
    _remark_on_cut_exports(rows, subject)
    return scholar.beam(rows)


def compare_scholars(rows: pd.DataFrame, subject: Subject) -> Figure:
    age = int(subject.known(rows, "age")["age"].iloc[0])
    everyone = lone_peers.unranked(subject.query("scholar_careers"))
    careers = [everyone[everyone["scholar_id"] == one] for one in rows["scholar_id"]]
    for scholar_id, own in zip(rows["scholar_id"], careers, strict=True):
        if own.empty:
            subject.remarks.append(f"{scholar_id} has no career to rank.")
    _remark_on_cut_exports(rows, subject)
    return scholar.careers(careers, age)


def ways_of_counting(rows: pd.DataFrame, subject: Subject) -> Figure:
    known = subject.known(rows, "percentile")
    for way, reason in rows[["way", "reason"]].dropna().drop_duplicates().itertuples(index=False):
        subject.remarks.append(f"Not given for {way}: {reason}.")
    if known["is_estimated"].any():
        subject.remarks.append("A standing that is marked ~ is estimated from totals.")
    ways = list(known["way"].unique())
    figure, [axes] = drawing.panels(height=2.2)
    for number, (_, own) in enumerate(known.groupby("scholar_id", sort=False)):
        first = own.iloc[0]
        name = style.one_line(scholar.name_of(own), 30) + " ~" * bool(first["is_estimated"])
        label = f" {name}, year {first['age']} from {style.one_line(first['age_counts_from'], 24)}"
        look: style.Look = style.series(number) | {"linestyle": "none", "ms": 6}
        axes.plot(floats(own["percentile"]), own["way"].map(ways.index), label=label, **look)
    drawing.categories(axes, "y", ways)
    axes.set(xlabel=scholar.STANDING, ylabel="Way of counting", ylim=(len(ways) - 0.5, -0.5))
    style.percent(axes.xaxis)
    drawing.legend(figure)
    return figure


def paper_percentiles(rows: pd.DataFrame, subject: Subject) -> Figure:
    _remark_on_peers(subject.known(rows, "percentile"), subject)
    rows = lone_peers.unranked(rows)
    figure, [axes] = drawing.panels()
    drawing.line(axes, rows, "age", "percentile", label="P_c")
    forecasts = subject.forecasts("paper_forecasts")
    if forecasts is not None and len(forecasts):
        scholar.forecast_bars(axes, forecasts, "Forecast")
    axes.set(xlabel=_age_label(rows), ylabel="Percentile among papers of equal age")
    style.percent(axes.yaxis)
    style.whole_numbers(axes.xaxis)
    drawing.legend(figure)
    return figure


def paper_fit(rows: pd.DataFrame, subject: Subject) -> Figure:
    fit = rows.iloc[0]
    doubt = "" if fit["status"] == "ok" else f" Do not rely on this fit: {fit['status']}."
    subject.remarks.append(
        f"Fitness {fit['fitness']:.2f}, immediacy {fit['immediacy']:.2f}, "
        f"longevity {fit['longevity']:.2f}.{doubt}"
    )
    figure, [total, yearly] = drawing.panels(2, columns=1, height=2.1, sharex=True)
    drawing.main_and_strip(total)
    for label, is_fitted, face in (
        ("Observed", True, INK),
        ("Observed, not fitted", False, "white"),
    ):
        if len(own := rows[rows["is_fitted"] == is_fitted].dropna(subset="citations")):
            look: style.Look = {"linestyle": "none", "color": INK, "mfc": face, "zorder": 4}
            drawing.line(total, own, "age", "citations", label=label, **look)
    drawing.line(total, rows, "age", "fitted", marker="", label="Fitted curve")
    if rows["low"].count() > 1:
        drawing.line(
            total, rows, "age", "predicted", 1, marker="", color=BLUE, label="Model's median"
        )
        drawing.band(total, rows, "age", "low", "high", "Model's 80% envelope")
    # Stored forecasts know the years that --train hides.
    if subject.options["train"] is None and len(stored := rows.dropna(subset="forecast")):
        ages, low, high = (floats(stored[c]) for c in ("age", "forecast_low", "forecast_high"))
        total.vlines(ages, low, high, color=ORANGE, linewidth=1.5, label="Stored 80% interval")
        look = {"linestyle": "none", "marker": "D", "color": ORANGE}
        drawing.line(total, stored, "age", "forecast", label="Stored forecast", **look)
    total.set(ylabel=drawing.CITATIONS, ylim=(0, max(total.get_ylim()[1], 1)))
    style.whole_numbers(total.yaxis)
    drawing.strip(yearly, rows, "age", "yearly_citations")
    yearly.set(xlabel=_age_label(rows), ylabel="In the year")
    drawing.legend(figure)
    return figure


def _age_label(rows: pd.DataFrame) -> str:
    return f"Paper's age (1 is {rows['year'].iloc[0] - rows['age'].iloc[0] + 1})"


def _remark_on_peers(rows: pd.DataFrame, subject: Subject) -> None:
    if len(peers := rows["peers"].dropna()):
        ends = dict.fromkeys(f"{int(end):,}" for end in (peers.min(), peers.max()))
        outside = "" if rows["is_member"].iloc[0] else " Not a member of the benchmark."
        subject.remarks.append(f"Peers at each age: {' to '.join(ends)}.{outside}")


def _remark_on_cut_exports(rows: pd.DataFrame, subject: Subject) -> None:
    if (floats(rows["is_incomplete"]) == 1).any():
        subject.remarks.append("An export looks cut short, so papers are probably missing.")
