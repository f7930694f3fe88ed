"""The curves, and what follows from their parameters, as SQL functions."""

from collections.abc import Callable

import numpy as np
import pyarrow as pa

from citesql.udfs import curves
from citesql.udfs.lists import Floats, finite_or_null, to_floats


def phi(x: pa.ChunkedArray) -> pa.Array:
    """The standard normal cumulative distribution."""
    return _apply(curves.phi, to_floats(x))


def wsb_curve(
    t: pa.ChunkedArray,
    fitness: pa.ChunkedArray,
    immediacy: pa.ChunkedArray,
    longevity: pa.ChunkedArray,
    m: pa.ChunkedArray | None = None,
) -> pa.Array:
    """The citation model's cumulative citations t years after publication.

    The end of age a is t = a - 0.5. m is 30 unless given.
    """
    return _apply(curves.wsb, to_floats(t), *_parameters(fitness, immediacy, longevity), _m(m))


def ultimate_impact(fitness: pa.ChunkedArray, m: pa.ChunkedArray | None = None) -> pa.Array:
    """The citations that a paper of this fitness collects in all: m (exp(fitness) - 1)."""
    return _apply(curves.ultimate_impact, to_floats(fitness), _m(m))


def impact_factor(
    fitness: pa.ChunkedArray,
    immediacy: pa.ChunkedArray,
    longevity: pa.ChunkedArray,
    m: pa.ChunkedArray | None = None,
) -> pa.Array:
    """The impact factor that a journal's parameters imply: its mean yearly citations at ages 2 and 3."""
    return _apply(curves.impact_factor, *_parameters(fitness, immediacy, longevity), _m(m))


def logistic_curve(
    t: pa.ChunkedArray, total: pa.ChunkedArray, r: pa.ChunkedArray, tau: pa.ChunkedArray
) -> pa.Array:
    """total / (1 + exp(-r (t - tau)))."""
    return _apply(curves.logistic, *map(to_floats, (t, total, r, tau)))


def bass_curve(
    t: pa.ChunkedArray, total: pa.ChunkedArray, p: pa.ChunkedArray, q: pa.ChunkedArray
) -> pa.Array:
    """total (1 - exp(-(p + q) t)) / (1 + (q / p) exp(-(p + q) t))."""
    return _apply(curves.bass, *map(to_floats, (t, total, p, q)))


def gompertz_curve(
    t: pa.ChunkedArray, total: pa.ChunkedArray, a: pa.ChunkedArray, q: pa.ChunkedArray
) -> pa.Array:
    """total exp(-exp(-(a + q t)))."""
    return _apply(curves.gompertz, *map(to_floats, (t, total, a, q)))


def lognormal_curve(
    t: pa.ChunkedArray, total: pa.ChunkedArray, mu: pa.ChunkedArray, sigma: pa.ChunkedArray
) -> pa.Array:
    """total phi((ln t - mu) / sigma)."""
    return _apply(curves.lognormal, to_floats(t), *_parameters(total, mu, sigma))


def _apply(function: Callable[..., Floats], *values: curves.Values) -> pa.Array:
    with np.errstate(all="ignore"):
        return finite_or_null(function(*values))


def _parameters(
    size: pa.ChunkedArray, centre: pa.ChunkedArray, width: pa.ChunkedArray
) -> tuple[Floats, Floats, Floats]:
    return to_floats(size), to_floats(centre), _positive(width)


def _m(m: pa.ChunkedArray | None) -> curves.Values:
    return curves.DEFAULT_M if m is None else _positive(m)


def _positive(column: pa.ChunkedArray) -> Floats:
    values = to_floats(column)
    return np.where(values > 0, values, np.nan)
