"""A scholar's standing under each reasonable way of counting.

The first row is S_P5 as the benchmark defines it. Each further row changes one thing: only the peers
who began nearest in time, --within year, --uncited zero, --counting fractional, or --aggregate mean.
A way that the benchmark follows already is left out, and one that the data cannot give has a `reason`.
Someone with totals only is ranked by scoring everyone as `latest`. The database is only read.

$scholar text[] required: A scholar's id or name. Give it once for each.
$benchmark text = all: The peer group.
$age integer: At this career age instead of each one's current one.
"""

import pyarrow as pa
from duckdb import DuckDBPyConnection

from citesql.studies import _ways as ways

COLUMNS = pa.schema(
    {
        "scholar_id": pa.string(),
        "name": pa.string(),
        "way": pa.string(),
        "percentile": pa.float64(),
        "peers": pa.int64(),
        "score": pa.float64(),
        "median_score": pa.float64(),
        "reason": pa.string(),
        "age": pa.int32(),
        "is_estimated": pa.bool_(),
        "age_counts_from": pa.string(),
        "benchmark": pa.string(),
    }
)


def run(
    con: DuckDBPyConnection, *, scholar: list[str], benchmark: str, age: int | None
) -> pa.Table:
    ages = ways.required_ages(con, benchmark, scholar, age)
    found: dict[str, list[ways.Row]] = {}
    for from_totals, group in ways.by_scoring(con, benchmark, ages).items():
        with ways.counting(con, benchmark, group, from_totals) as counted:
            found |= counted.ways
    return pa.Table.from_pylist([row for each in scholar for row in found[each]], COLUMNS)
