"""The fits of `citesql fit`: the driver learns the prior from a sample, and executors fit."""

from collections.abc import Iterator
from functools import partial

import pyarrow as pa
import sqlglot

from citesql.build import builder
from citesql.db import sqlfiles
from citesql.forecasting.citations import cohorts, fits, priors
from citesql.spark.engine import Engine
from citesql.udfs.likelihood import Prior

PRIOR, FITS = fits.TABLES


def fit(engine: Engine, m: float) -> None:
    for table in fits.TABLES:
        builder.create_empty(engine.mirror, table)
    prior = priors.learn(cohorts.read_sample(engine.con, priors.MOST_PAPERS), m)
    priors.store(engine.mirror, m, prior)
    engine.copy(PRIOR)

    histories = engine.frame(sqlfiles.statement("impact.batch"), {"first": 0, "last": 2**63 - 1})
    schema = engine.mirror.table(FITS).to_arrow_table().schema
    fitted = histories.mapInArrow(partial(_fit, m, prior, schema), engine.schema(FITS))
    insert = sqlglot.parse_one(sqlfiles.statement("impact.store_unknown"), dialect="duckdb")
    unknown = engine.frame(insert.expression.sql("duckdb"))
    engine.provide(FITS, engine.stored(fitted.unionByName(unknown, allowMissingColumns=True)))


def _fit(
    m: float, prior: Prior, schema: pa.Schema, batches: Iterator[pa.RecordBatch]
) -> Iterator[pa.RecordBatch]:
    for batch in batches:
        table = fits.table(cohorts.from_table(pa.table(batch)), "prior", m, prior)
        yield from table.select(schema.names).cast(schema).to_batches()
