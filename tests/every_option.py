"""A tiny database that uses every option, since a template leaves out the SQL of an unused one."""

import pyarrow as pa

import citesql
from citesql.ranking_options import INDICATORS


def build(db, *, with_indicators):
    tables = {
        "papers": {"paper_id": ["a", "b"], "year": [2000, 2001], "author_count": [1, 1]},
        "scholars": {"scholar_id": ["s", "t"], "department": ["x", "y"]},
        "authorships": {"paper_id": ["a", "b"], "scholar_id": ["s", "t"]},
        "references": {"citing_id": ["b"], "cited_id": ["a"]},
    }
    citesql.load({name: pa.table(table) for name, table in tables.items()}, db=db, last_year=2001)
    citesql.set_self_citations("exclude", db=db)
    if with_indicators:
        citesql.add_indicator(*INDICATORS, db=db)
        citesql.add_benchmark("walk", indicator="pagerank", db=db)
    citesql.add_benchmark(
        "options",
        scholars="true",
        papers="year > 1990",
        within="decade",
        scholars_within="start_year",
        counting="fractional",
        aggregate="median",
        paper_score="mean",
        db=db,
    )
