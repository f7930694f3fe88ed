"""Every UDF with its SQL signature. A function's docstring is its entry in the reference."""

import inspect
from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any

import pyarrow as pa

from citesql.udfs import (
    beauty,
    careers,
    curve_functions,
    curves,
    disruption,
    fit_functions,
    histories,
    indices,
    least_squares,
    pagerank,
    scoring,
    yearly_fits,
)
from citesql.udfs.likelihood import Prior

NUMBER, NUMBERS = "DOUBLE", "DOUBLE[]"
LINKS = ("BIGINT[]", "BIGINT[]", "INTEGER[]")
YEARLY_VALUES = "STRUCT(paper BIGINT, year INTEGER, value DOUBLE)[]"
HISTORY = "[1, 17, 20, 27, 32, 29, 30, 19, 25, 18]"
# The value, in SQL, of each argument that may be left out.
DEFAULTS = {"method": "'prior'", "m": str(curves.DEFAULT_M), "prior": str(asdict(Prior()))}


@dataclass(frozen=True)
class Udf:
    function: Callable[..., Any]
    parameters: tuple[str, ...]
    returns: str
    example: str
    # The types of further arguments, which may be left out from the end.
    optional: tuple[str, ...] = ()

    @property
    def name(self) -> str:
        return self.function.__name__

    @property
    def argument_types(self) -> dict[str, str]:
        names = inspect.signature(self.function).parameters
        return dict(zip(names, (*self.parameters, *self.optional), strict=True))

    # DuckDB keeps calling it for other connections after the one that held it has closed.
    @cache  # noqa: B019
    def for_duckdb(self) -> Callable[..., Any]:
        """DuckDB has no defaults for a UDF's arguments, but lets `*columns` take more of any type."""

        def with_optional(*columns: pa.ChunkedArray) -> Any:
            types = (*self.parameters, *self.optional)
            if len(columns) > len(types):
                raise ValueError(f"{self.name} takes at most {len(types)} arguments")
            return self.function(
                *(
                    column.cast(pa.float64()) if type_ == NUMBER else column
                    for column, type_ in zip(columns, types, strict=False)
                )
            )

        if not self.optional:
            return self.function
        *single, last = list(inspect.signature(self.function).parameters.values())[
            : len(self.parameters)
        ]
        signature = inspect.Signature([*single, last.replace(kind=last.VAR_POSITIONAL)])
        with_optional.__signature__ = signature  # type: ignore[attr-defined]
        return with_optional


def _score(function: Callable[..., Any]) -> Udf:
    example = f"{function.__name__}([10, 20, 40], [12, 19, 30])"
    return Udf(function, (NUMBERS, NUMBERS), NUMBER, example)


def _struct(numbers: tuple[str, ...], *more: str) -> str:
    return f"STRUCT({', '.join((*(f'{name} DOUBLE' for name in numbers), *more))})"


def _rival(curve: Callable[..., Any], fit: Callable[..., Any], example: str) -> tuple[Udf, Udf]:
    names = least_squares.RIVALS[fit.__name__.removesuffix("_fit")].names
    return (
        Udf(curve, (NUMBER,) * 4, NUMBER, f"round({curve.__name__}({example}), 1)"),
        Udf(fit, (NUMBERS,), _struct(names), f"round({fit.__name__}({HISTORY}).total)"),
    )


UDFS = (
    Udf(indices.h_index, (NUMBERS,), "INTEGER", "h_index([10, 8, 5, 4, 3])"),
    Udf(indices.g_index, (NUMBERS,), "INTEGER", "g_index([10, 8, 5, 4, 3])"),
    Udf(
        histories.running_totals,
        ("INTEGER[]", "INTEGER[]", "INTEGER", "INTEGER", "INTEGER"),
        "INTEGER[]",
        "running_totals([2003, 2001], [4, 1], 0, 2000, 2003)",
    ),
    Udf(
        careers.career_totals,
        ("INTEGER[]", "INTEGER[][]"),
        "STRUCT(year INTEGER, papers INTEGER, citations BIGINT, h_index INTEGER)[]",
        "career_totals([2001, 2002], [[1, 4], [2]])[2].h_index",
    ),
    Udf(
        pagerank.yearly_pagerank,
        ("BIGINT[]", "INTEGER[]", *LINKS, "INTEGER"),
        YEARLY_VALUES,
        "yearly_pagerank([1, 2], [2000, 2001], [2], [1], [2001], 2001)[2].value",
    ),
    Udf(
        disruption.yearly_disruption,
        (*LINKS, "INTEGER"),
        YEARLY_VALUES,
        "yearly_disruption([2, 3], [1, 2], [2001, 2002], 2002)[1].value",
    ),
    Udf(
        beauty.beauty_by_age,
        ("INTEGER[]",),
        "STRUCT(coefficient DOUBLE, awakening_age INTEGER)[]",
        "beauty_by_age([0, 0, 1, 1, 21])[5].coefficient",
    ),
    Udf(curve_functions.phi, (NUMBER,), NUMBER, "round(phi(1.96), 3)"),
    Udf(
        curve_functions.wsb_curve,
        (NUMBER,) * 4,
        NUMBER,
        "round(wsb_curve(9.5, 2.8, 1.5, 1.1), 1)",
        (NUMBER,),
    ),
    Udf(
        curve_functions.ultimate_impact,
        (NUMBER,),
        NUMBER,
        "round(ultimate_impact(1), 1)",
        (NUMBER,),
    ),
    Udf(
        curve_functions.impact_factor,
        (NUMBER,) * 3,
        NUMBER,
        "round(impact_factor(2.8, 1.5, 1.1), 1)",
        (NUMBER,),
    ),
    Udf(
        fit_functions.wsb_fit,
        (NUMBERS,),
        _struct(fit_functions.WSB_NUMBERS, "status VARCHAR"),
        f"round(wsb_fit({HISTORY}, 'least_squares').fitness, 2)",
        ("VARCHAR", NUMBER, "STRUCT"),
    ),
    Udf(
        yearly_fits.wsb_fit_years,
        (NUMBERS, NUMBERS, NUMBER, NUMBER),
        _struct(fit_functions.WSB_NUMBERS, "status VARCHAR"),
        "round(wsb_fit_years([2001, 2002, 2005], [4, 9, 2], 2000, 2008).fitness, 2)",
        ("VARCHAR", NUMBER, "STRUCT"),
    ),
    *_rival(curve_functions.logistic_curve, fit_functions.logistic_fit, "9.5, 390, 0.26, 9"),
    *_rival(curve_functions.bass_curve, fit_functions.bass_fit, "9.5, 414, 0.05, 0.11"),
    *_rival(curve_functions.gompertz_curve, fit_functions.gompertz_fit, "9.5, 405, -1.2, 0.17"),
    *_rival(curve_functions.lognormal_curve, fit_functions.lognormal_fit, "9.5, 485, 2.4, 1"),
    _score(scoring.r_squared),
    _score(scoring.rmse),
    _score(scoring.root_median_squared_error),
    _score(scoring.mae),
    _score(scoring.mean_percentage_error),
    _score(scoring.median_percentage_error),
    Udf(
        scoring.share_within,
        (NUMBERS, NUMBERS, NUMBER),
        NUMBER,
        "share_within([10, 20], [12, 19], 0.1)",
    ),
    Udf(scoring.z_score, (NUMBER,) * 4, NUMBER, "z_score(130, 100, 85, 125)"),
    Udf(
        scoring.interval_coverage,
        (NUMBERS,) * 3,
        NUMBER,
        "interval_coverage([10, 20], [8, 21], [12, 30])",
    ),
    Udf(
        scoring.interval_score,
        (NUMBERS, NUMBERS, NUMBERS, NUMBER),
        NUMBER,
        "interval_score([10, 20], [8, 21], [12, 30], 0.8)",
    ),
    _score(scoring.weighted_ks),
)
