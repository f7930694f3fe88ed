"""Wang, Song and Barabási's figures of citation histories, before any model is fitted."""

import pandas as pd
from matplotlib.figure import Figure

from citesql.errors import counted
from citesql.plots import drawing, style
from citesql.plots.drawing import PAPER_AGE
from citesql.plots.subject import Subject


def citation_histories(rows: pd.DataFrame, subject: Subject) -> Figure:
    subject.remarks.append(f"A line for each of {counted(rows['paper_id'].nunique(), 'papers')}.")
    figure, [yearly, total] = drawing.panels(2)
    drawing.histories(yearly, rows, "year", "yearly_citations")
    drawing.histories(total, rows, "age", "citations")
    yearly.set(xlabel="Year", ylabel=drawing.YEARLY)
    total.set(xlabel=PAPER_AGE, ylabel=drawing.CITATIONS)
    for axis in (yearly.xaxis, yearly.yaxis, total.xaxis, total.yaxis):
        style.whole_numbers(axis)
    return figure


def early_citations(rows: pd.DataFrame, subject: Subject) -> Figure:
    figure, [early, density] = drawing.panels(2)
    late = f"Citations by age {subject.options['late_age']}"
    drawing.line(early, rows, "mean_late", "mean_early", label="Mean")
    drawing.band(early, rows, "mean_late", "early_q1", "early_q3", "Middle half")
    drawing.line(density, rows, "mean_late", "density", linestyle="none")
    early.set(xlabel=late, ylabel=f"Citations by age {subject.options['early_age']}")
    density.set(xlabel=late, ylabel="Share of papers, per citation")
    drawing.logarithmic(early, "xy", with_zero=True)
    drawing.logarithmic(density, "x", with_zero=True)
    drawing.logarithmic(density, "y")
    early.legend(loc="upper left")
    return figure


def ageing(rows: pd.DataFrame, subject: Subject) -> Figure:
    subject.remarks.append(
        f"Papers that had {counted(subject.options['citations'], 'citations')} and got another."
    )
    figure, [shares, density] = drawing.panels(2)
    drawing.strip(shares, rows, "age", "papers")
    shares.set(xlabel="Age at the next citation (years)", ylabel="Papers")
    timed = rows.dropna(subset="density")
    drawing.line(density, timed, "log_time", "density", linestyle="none", label="Observed")
    drawing.line(density, timed, "log_time", "normal_density", 1, marker="", label="Normal curve")
    density.set(xlabel="ln(years since publication)", ylabel="Density", ylim=(0, None))
    drawing.legend(figure)
    return figure


def preferential_attachment(rows: pd.DataFrame, subject: Subject) -> Figure:
    age = subject.options["age"]
    subject.remarks.append("Each point is the mean of papers with like citations before.")
    figure, [axes] = drawing.panels(height=3.4)
    drawing.line(axes, rows, "mean_before", "mean_yearly_citations")
    axes.set(xlabel=f"Citations before age {age}", ylabel=f"Citations received at age {age}")
    drawing.logarithmic(axes, "xy", with_zero=True)
    return figure
