"""Fitting the curves to lists of yearly counts, as SQL functions.

A list starts at age 1. One that is NULL or empty, or holds a NULL or a negative count, gives NULL.
"""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import fields
from typing import Any

import numpy as np
import pyarrow as pa

from citesql.udfs import curves, diagnosis, least_squares, posterior
from citesql.udfs.likelihood import Prior
from citesql.udfs.lists import Floats, Integers, finite_or_null, flatten_floats, owners, starts

METHODS = ("prior", "least_squares")
WSB_NUMBERS = (
    "fitness",
    "immediacy",
    "longevity",
    "ultimate_impact",
    "impact_time",
    "ultimate_low",
    "ultimate_high",
)
MOST_AGES = 1000
MOST_CITATIONS = 1e12


def wsb_fit(
    counts: pa.ChunkedArray,
    method: pa.ChunkedArray | None = None,
    m: pa.ChunkedArray | None = None,
    prior: pa.ChunkedArray | None = None,
) -> pa.Array:
    """The citation model fitted to yearly counts from age 1, with the fields of paper_fits.

    The method is 'prior' (likelihood with a prior, the default) or 'least_squares' (as in the
    paper). m is 30 unless given. The prior is vague unless a row of citation_prior is given. NULL for
    a list that is empty or holds a NULL or a negative count; least squares also needs three ages and
    a citation, and gives no interval. Ultimate impact is NULL unless the status is ok or few citations.
    """
    numbers = np.full((len(counts), len(WSB_NUMBERS)), np.nan)
    status = np.zeros(len(counts), np.int64)
    for choice, chosen in _rows_by_choice(len(counts), method, m, prior).items():
        for rows, ages, totals in _by_length(counts.take(chosen)):
            numbers[chosen[rows]], status[chosen[rows]] = describe(ages, totals, *choice)
    return _struct(WSB_NUMBERS, numbers, status=pa.array(diagnosis.STATUSES).take(status))


def describe(
    ages: Integers, totals: Floats, method: str, m: float, prior: Prior, papers: Floats | float = 1
) -> tuple[Floats, Integers]:
    """WSB_NUMBERS and a place in diagnosis.STATUSES, for each row of totals."""
    if method == "prior":
        fitted = posterior.fit(ages, totals, m, prior, papers=papers)
        parameters = fitted.parameters()
        interval = np.column_stack((fitted.ultimate_impact(0.1), fitted.ultimate_impact(0.9)))
        # Rounding could put it outside.
        ultimate = np.clip(curves.ultimate_impact(parameters[:, 0], m), *interval.T)
    else:
        parameters = least_squares.fit(least_squares.wsb_model(m), ages, totals)
        interval = np.full((len(totals), 2), np.nan)
        ultimate = curves.ultimate_impact(parameters[:, 0], m)
    status = diagnosis.statuses(ages, totals, parameters, m)
    is_unknown = ~diagnosis.shows_its_end(status)
    ultimate[is_unknown] = interval[is_unknown] = np.nan
    return np.column_stack((parameters, ultimate, np.exp(parameters[:, 1]), interval)), status


def logistic_fit(counts: pa.ChunkedArray) -> pa.Array:
    """The parameters of logistic_curve, by least squares on yearly counts from age 1."""
    return _fit_rival("logistic", counts)


def bass_fit(counts: pa.ChunkedArray) -> pa.Array:
    """The parameters of bass_curve, by least squares on yearly counts from age 1."""
    return _fit_rival("bass", counts)


def gompertz_fit(counts: pa.ChunkedArray) -> pa.Array:
    """The parameters of gompertz_curve, by least squares on yearly counts from age 1."""
    return _fit_rival("gompertz", counts)


def lognormal_fit(counts: pa.ChunkedArray) -> pa.Array:
    """The parameters of lognormal_curve, by least squares on yearly counts from age 1."""
    return _fit_rival("lognormal", counts)


def _fit_rival(name: str, counts: pa.ChunkedArray) -> pa.Array:
    model = least_squares.RIVALS[name]
    parameters = np.full((len(counts), 3), np.nan)
    for rows, ages, totals in _by_length(counts):
        parameters[rows] = least_squares.fit(model, ages, totals)
    return _struct(model.names, parameters)


def _by_length(counts: pa.ChunkedArray) -> Iterator[tuple[Integers, Integers, Floats]]:
    """The usable lists of each length: their rows, their ages and their cumulative counts."""
    values, lengths = flatten_floats(counts)
    is_usable = (lengths > 0) & (lengths <= MOST_AGES)
    is_usable[owners(lengths)[~((values >= 0) & (values <= MOST_CITATIONS))]] = False
    for length in np.unique(lengths[is_usable]):
        rows = np.flatnonzero(is_usable & (lengths == length))
        yearly = values[starts(lengths)[rows, None] + np.arange(length)]
        yield rows, np.arange(1, length + 1), yearly.cumsum(axis=1)


def _rows_by_choice(
    size: int, *columns: pa.ChunkedArray | None
) -> dict[tuple[str, float, Prior], Integers]:
    """The rows that share a method, m and prior. A row with a NULL among them is in no group."""
    given = [column for column in columns if column is not None]
    groups: dict[Any, Any] = defaultdict(list)
    if all(column[1:].equals(column[:-1]) for column in given):
        groups[_choice(*(column[0].as_py() for column in given))] = range(size)
    else:
        for row, values in enumerate(zip(*(column.to_pylist() for column in given), strict=True)):
            groups[_choice(*values)].append(row)
    return {choice: np.asarray(rows) for choice, rows in groups.items() if choice}


def _choice(
    method: str | None = "prior", m: float | None = curves.DEFAULT_M, *row: Any
) -> tuple[str, float, Prior] | None:
    if method is None or m is None or None in row:
        return None
    if method not in METHODS:
        raise ValueError(f"the method is 'prior' or 'least_squares', not {method!r}")
    if not curves.LEAST_M <= m <= curves.MOST_M:
        raise ValueError(f"m must be from {curves.LEAST_M:g} to {curves.MOST_M:,g}, not {m:g}")
    if not row:
        return method, m, Prior()
    try:
        return method, m, Prior(*(float(row[0][field.name]) for field in fields(Prior)))
    except (KeyError, TypeError):
        raise ValueError("the prior must be a row of the view citation_prior") from None


def _struct(names: tuple[str, ...], numbers: Floats, **more: pa.Array) -> pa.Array:
    columns = [*map(finite_or_null, np.ascontiguousarray(numbers.T)), *more.values()]
    is_missing = pa.array(np.isnan(numbers[:, 0]))
    return pa.StructArray.from_arrays(columns, [*names, *more], mask=is_missing)
