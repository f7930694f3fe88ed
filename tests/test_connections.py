import subprocess
import sys
from pathlib import Path

import pytest
from helpers import SMALL, rows, write_tables

import citesql

CALL_EVERY_UDF = """
import gc, citesql, duckdb
from citesql.udfs.catalog import UDFS

{}
first.close()
del first
gc.collect()
litter = [lambda: None for _ in range(10000)]
for udf in UDFS:
    assert second.sql(f"select {{udf.example}}").fetchall() != [(None,)]
"""


@pytest.mark.parametrize(
    "opening",
    [
        "first, second = citesql.connect(), citesql.connect()",
        "second = duckdb.connect(); first = citesql.register(second.cursor())",
    ],
)
def test_udfs_outlive_the_connection_that_registered_them(small, opening):
    assert subprocess.run([sys.executable, "-c", CALL_EVERY_UDF.format(opening)]).returncode == 0


def test_no_file_is_called_memory():
    write_tables("data", SMALL)
    for db in (Path(":memory:"), Path(":memory:named")):  # As the command line gives them.
        with pytest.raises(citesql.CitesqlError, match="Name a file"):
            citesql.load("data", db=db)
    assert citesql.connect(":memory:").sql("select h_index([2, 2])").fetchall() == [(2,)]
    assert [path.name for path in Path().iterdir()] == ["data"]


@pytest.mark.parametrize("last", ["insert into mine values ('x')", "select error('x') from mine"])
def test_several_statements_are_one_transaction(small, last):
    first = "create table mine as select 1 as x"
    with pytest.raises(citesql.CitesqlError, match="failed"):
        citesql.run_sql(f"{first}; {last}", write=True)
    assert rows("from duckdb_tables() where table_name = 'mine'") == []
    assert citesql.run_sql(f"{first}; from mine", write=True).x.tolist() == [1]
    citesql.run_sql("begin; insert into mine values (2); commit", write=True)
    assert rows("from mine order by x") == [(1,), (2,)]
