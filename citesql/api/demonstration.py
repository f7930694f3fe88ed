"""Building the demo database, and never over a user's own."""

from citesql import messages
from citesql.api import forecasting, loading
from citesql.db import database
from citesql.db.database import Database
from citesql.errors import CitesqlError
from citesql.forecasting import stored_results
from citesql.ingest import ledger, simulation
from citesql.ingest.readers.inputs import SIMULATED, Frame, Input
from citesql.ingest.readers.options import ReadOptions
from citesql.ingest.summary import Summary

MOST_SCHOLARS = 1_000_000


def demo(
    *, db: Database = None, scholars: int = 500, seed: int = 1, forecast: bool = True
) -> Summary:
    """Build a database of simulated scholars, by default with fits and forecasts.

    An earlier demo's data is replaced; no other is.
    """
    if not 1 <= scholars <= MOST_SCHOLARS or seed < 0:
        raise CitesqlError(f"The demo takes 1 to {MOST_SCHOLARS:,} scholars and a seed from 0 up.")
    with database.transaction(db, create=True) as transaction:
        for entry in ledger.entries(transaction.con).values():
            if not entry.path.startswith(SIMULATED):
                raise CitesqlError(
                    f"{transaction.path} holds your own data, which the demo never overwrites. "
                    "Name another file, as in `citesql demo --db demo.duckdb`."
                )
            ledger.remove(transaction.con, entry.source_ids)
        messages.progress("Simulating")
        corpus = simulation.simulate(scholars, seed)
        tables: list[Input] = [Frame(SIMULATED + name, table) for name, table in corpus.items()]
        summary = loading.load_inputs(transaction.con, tables, ReadOptions(), simulation.LAST_YEAR)
        if forecast and stored_results.options_of(transaction.con, "forecast") is None:
            forecasting.build_forecasts(transaction.con)
        return summary
