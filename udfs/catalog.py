"""Every UDF with its SQL signature. A function's docstring is its entry in the reference."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from citesql.udfs import histories, indices


@dataclass(frozen=True)
class Udf:
    function: Callable[..., Any]
    parameters: tuple[str, ...]
    returns: str
    example: str

    @property
    def name(self) -> str:
        return self.function.__name__


UDFS = (
    Udf(indices.h_index, ("BIGINT[]",), "INTEGER", "h_index([10, 8, 5, 4, 3])"),
    Udf(indices.g_index, ("BIGINT[]",), "INTEGER", "g_index([10, 8, 5, 4, 3])"),
    Udf(
        histories.running_totals,
        ("INTEGER[]", "INTEGER[]", "INTEGER", "INTEGER", "INTEGER"),
        "INTEGER[]",
        "running_totals([2003, 2001], [4, 1], 0, 2000, 2003)",
    ),
)
