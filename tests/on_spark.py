"""What the tests on real Spark share. They skip without it, unless CITESQL_REQUIRE_SPARK is set."""

import os
import shutil
from importlib.util import find_spec

import duckdb
import pytest

needs_spark = pytest.mark.skipif(
    not (
        os.environ.get("CITESQL_REQUIRE_SPARK") or (find_spec("pyspark") and shutil.which("java"))
    ),
    reason="needs Java and the extra `spark`",
)

ENVIRONMENT = {"SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_HOSTNAME": "127.0.0.1"}
# A build is some 600 short jobs, whose time goes to compilers and bookkeeping. These cut that short.
JVM = "-XX:TieredStopAtLevel=1 -XX:ReservedCodeCacheSize=256m -XX:+UseSerialGC -Xmn512m"
CONF = {
    "spark.driver.host": "127.0.0.1",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.driver.memory": "2g",
    "spark.driver.extraJavaOptions": JVM,
    "spark.executor.extraJavaOptions": JVM,
    "spark.sql.codegen.wholeStage": "false",
    "spark.sql.shuffle.partitions": "3",
    "spark.sql.ui.explainMode": "simple",
    "spark.sql.maxPlanStringLength": "1000",
    "spark.broadcast.compress": "false",
}
VIEWS = ("paper_percentiles", "scholar_percentiles", "benchmarks", "corpus")
FITS = ("paper_fits", "citation_prior")


def written(output, view):
    return duckdb.sql(f"from read_parquet('{output}/{view}/*.parquet')")


def assert_same(output, db, views, without=()):
    """The same columns, types and rows, to the last bit."""
    with duckdb.connect(db, read_only=True) as con:
        for view in views:
            listed = f"columns(lambda name: not list_contains({list(without)}::varchar[], name))"
            ours = con.sql(f"select {listed} from read_parquet('{output}/{view}/*.parquet')")
            theirs = con.sql(f"select {listed} from v1.{view}")
            assert (ours.columns, list(map(str, ours.types))) == (
                theirs.columns,
                list(map(str, theirs.types)),
            ), view
            assert len(ours) == len(theirs) > 0, view
            for one, other in ((ours, theirs), (theirs, ours)):
                assert one.except_(other).order("all").limit(3).fetchall() == [], view
