"""A connection with the UDFs and no data."""

import duckdb

import citesql

con = citesql.register(duckdb.connect())


def value(expression):
    return con.execute(f"select {expression}").fetchall()[0][0]
