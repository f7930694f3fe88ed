"""Starting Spark, or borrowing the user's session, and putting its failures in a sentence."""

import os
import re
import shutil
import sys
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from pathlib import Path

from py4j.protocol import Py4JError, Py4JJavaError
from pyspark.errors import PySparkException, PySparkRuntimeError
from pyspark.logger import PySparkLogger
from pyspark.sql import SparkSession

from citesql.errors import CitesqlError

# What the translation takes for granted.
MEANING = {
    "spark.sql.ansi.enabled": "true",
    "spark.sql.ansi.doubleQuotedIdentifiers": "false",
    "spark.sql.caseSensitive": "false",
    "spark.sql.parser.escapedStringLiterals": "false",
    "spark.sql.variable.substitute": "false",
    "spark.sql.files.ignoreCorruptFiles": "false",
    "spark.sql.files.ignoreMissingFiles": "false",
    # Spark 4.3 fails some of our unions with PLAN_VALIDATION_FAILED in this rule.
    "spark.sql.optimizer.excludedRules": "org.apache.spark.sql.catalyst.optimizer.RemoveRedundantAliases",
    "spark.sql.sources.partitionColumnTypeInference.enabled": "false",
}
SPEED = {
    "spark.sql.adaptive.enabled": "true",
    "spark.sql.adaptive.forceOptimizeSkewedJoin": "true",
    "spark.sql.execution.arrow.maxRecordsPerBatch": "250000",
}
EXPLANATIONS = {
    "OutOfMemoryError": "it ran out of memory. Raise spark.driver.memory or spark.executor.memory.",
    "CANNOT_MERGE_SCHEMAS": "its parts give a column different types. Save them with one schema.",
    "TIMESTAMP(NANOS": "it cannot read timestamps in nanoseconds. Save them in microseconds.",
}
DESCRIPTION = "spark.job.description"
NO_JAVA = (
    "Spark needs Java 17 or 21. Install one, such as openjdk-17-jre-headless, or set JAVA_HOME."
)


@contextmanager
def opened(
    spark: SparkSession | None, master: str | None, conf: Mapping[str, str]
) -> Iterator[SparkSession]:
    running = spark or SparkSession.getActiveSession()
    if running and (master or conf):
        raise CitesqlError("A Spark session is running already, so give neither master nor conf.")
    if running and not hasattr(running, "_jvm"):
        raise CitesqlError("citesql needs a classic SparkSession, not one of Spark Connect.")
    with nullcontext(running) if running else _started(master, conf) as session:
        description = session.sparkContext.getLocalProperty(DESCRIPTION)
        try:
            yield _isolated(session)
        finally:
            session.sparkContext.setLocalProperty(DESCRIPTION, description)  # type: ignore[arg-type]


@contextmanager
def _started(master: str | None, conf: Mapping[str, str]) -> Iterator[SparkSession]:
    """A session for one build. Spark's own configuration files still apply."""
    home = os.environ.get("JAVA_HOME")
    if not shutil.which("java", path=Path(home, "bin") if home else None):
        raise CitesqlError(NO_JAVA)
    os.environ.setdefault("PYSPARK_PYTHON", sys.executable)
    # Spark's failures are told in a sentence, and nothing here uses pandas.
    for name in ("SQLQueryContextLogger", "DataFrameQueryContextLogger"):
        PySparkLogger.getLogger(name).disabled = True
    warnings.filterwarnings("ignore", "PySpark does not yet fully support pandas")
    builder = SparkSession.builder.appName("citesql").config("spark.log.level", "OFF")
    builder = builder.config("spark.ui.showConsoleProgress", "false").config(map=dict(conf))
    try:
        spark = (builder.master(master) if master else builder).getOrCreate()
    except PySparkRuntimeError as error:
        raise CitesqlError(f"Spark did not start; it has said why above. {NO_JAVA}") from error
    except (PySparkException, Py4JError) as error:
        raise CitesqlError(f"Spark did not start: {_cause(error)}") from error
    try:
        yield spark
    finally:
        spark.stop()


def _isolated(spark: SparkSession) -> SparkSession:
    """The same cluster and tuning, with views, functions and settings of its own."""
    own = spark.newSession()
    for name, value in spark.conf.getAll.items():
        if value != own.conf.get(name, None):
            own.conf.set(name, value)
    for name, value in (SPEED | MEANING).items():
        own.conf.set(name, value)
    return own


@contextmanager
def explaining_failure(step: Callable[[], str]) -> Iterator[None]:
    try:
        yield
    except (PySparkException, Py4JError) as error:
        raise CitesqlError(f"Spark failed while {step()}: {_cause(error)}") from error


def _cause(error: Exception) -> str:
    """The exception in a worker's Python if there was one, else the first line of Java's."""
    text = str(error.java_exception.toString() if isinstance(error, Py4JJavaError) else error)
    in_worker = re.findall(r"^[\w.]+(?:Error|Exception): .*", text, re.MULTILINE)
    cause = in_worker[0] if "Traceback" in text and in_worker else text.strip().splitlines()[0]
    if "ModuleNotFoundError" in cause:
        return f"{cause}. Install citesql in the Python that the executors run."
    for sign, explanation in EXPLANATIONS.items():
        if sign in text:
            return explanation
    return re.sub(r"\s*SQLSTATE.*", "", cause)
