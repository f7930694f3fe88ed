from pathlib import Path

import pytest
from helpers import SMALL, results, write_tables

import citesql
from citesql.db import named_queries, row_files
from citesql.ingest import own_output
from citesql.ingest.readers.inputs import File


@pytest.mark.parametrize("format_", ["csv", "json", "parquet"])
def test_the_result_of_every_named_query_is_known(small, format_):
    with citesql.connect(small) as con:
        for name, query in named_queries.built_in().items():
            unset = {key: each.read(None) for key, each in query.parameters.items()}
            # Some refuse to run before a forecast, and only the columns matter.
            described = con.execute(f"describe {query.sql}", unset).fetchall()
            row = con.sql("select " + ", ".join(f'1 as "{column}"' for column, *_ in described))
            row_files.save(row, format_, Path(name))
            assert own_output.kind_of(File(Path(name).resolve())), name


def test_output_in_a_data_folder_changes_nothing(cli):
    write_tables("data", SMALL)
    citesql.load("data", last_year=2006)
    before = results()
    exported = citesql.export("data/views", format="csv")
    cli("query", "scholar_percentiles", "--output", "data/ranks.csv")
    cli("query", "scholar_percentiles", "--output", "data/ranks.txt")
    cli("benchmark", "export", "all", "data/all.parquet")
    for is_listed in (True, False):
        statuses = citesql.load("data").files.status.value_counts().to_dict()
        assert statuses == {"unchanged": 4, "passed over": len(exported) + 3}, is_listed
        Path("data/views/.citesql-export").unlink(missing_ok=True)
    assert results() == before


def test_a_roster_with_a_pasted_result_is_asked_about():
    write_tables(".", {"roster.csv": "scholar_id,office,p5_percentile\ns1,12,0.5\n"})
    with pytest.raises(citesql.CitesqlError, match=r"p5_percentile beside office.*--table"):
        citesql.load("roster.csv")
    citesql.load("roster.csv", table="scholars")
    assert list(citesql.load(".").files.status) == ["unchanged"]
