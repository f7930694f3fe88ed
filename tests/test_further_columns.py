"""A user's columns can have any name, including those that citesql's own SQL uses."""

import re

import pandas as pd
import pytest
from helpers import ROOT

import citesql
from citesql.db import named_queries
from citesql.ingest.readers.columns import KNOWN_KEYS
from citesql.ingest.simulation import simulate
from citesql.studies import _catalog as studies

# They fit a model to every paper or rank again, and read no further column that the others do not.
SLOW = {"citation_backtest", "prediction", "robustness", "unit_roots", "percentile_backtest"}
GIVEN = {"scholar": "sim-s01", "paper": "sim-p001"}


def outcome(name, db):
    required = [key for key, option in studies.find(name).parameters.items() if option.is_required]
    try:
        return citesql.study(name, db=db, **{key: GIVEN[key] for key in required})
    except citesql.CitesqlError as refusal:
        assert "failed" not in str(refusal)
        return pd.DataFrame({"refusal": [str(refusal)]})


@pytest.fixture(scope="module")
def databases(tmp_path_factory):
    folder = tmp_path_factory.mktemp("further")
    sql = "".join(
        file.read_text("utf-8")
        for part in ("sql", "queries")
        for file in (ROOT / part).rglob("*.sql")
    )
    names = {
        name
        for name in re.findall(r"\bas (\w+)[,\n]", sql)
        if name.replace("_", "") not in KNOWN_KEYS
    }
    plain = {name: table.to_pandas() for name, table in simulate(15, seed=1).items()}
    extra = dict.fromkeys(sorted(names - {"total", "stated_citations", "keep", "as_written"}), 7)
    cited = plain["citations"].groupby("paper_id").citations.sum()
    totals = plain["papers"].paper_id.map(cited).fillna(0)
    crowded = plain | {
        "papers": pd.concat(
            [
                plain["papers"],
                pd.DataFrame(extra | {"age": 7, "citations": totals}, plain["papers"].index),
            ],
            axis=1,
        ),
        "scholars": pd.concat(
            [
                plain["scholars"],
                pd.DataFrame(extra | {"age": 7, "year": 7}, plain["scholars"].index),
            ],
            axis=1,
        ),
    }
    for name, tables in (("plain", plain), ("crowded", crowded)):
        citesql.load(tables, db=folder / f"{name}.duckdb", last_year=2024)
        citesql.add_benchmark(
            "fair", within="field", counting="fractional", db=folder / f"{name}.duckdb"
        )
        citesql.forecast(horizons=[1], db=folder / f"{name}.duckdb")
    return folder / "plain.duckdb", folder / "crowded.duckdb"


@pytest.mark.parametrize("name", sorted({*named_queries.available(), *studies.available()} - SLOW))
def test_further_columns_change_no_result(databases, name):
    pd.testing.assert_frame_equal(*(outcome(name, db) for db in databases))
