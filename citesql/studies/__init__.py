"""Studies: analyses that need more than one SQL query.

Each module here whose name does not start with `_` is one study. Its docstring is its help, and
declares its options as a named query's header does. Its `run(con, **options)` gets a connection with
the UDFs and returns a DataFrame, an Arrow table or a relation. The connection is read-only, unless
the module sets `STORES_RESULTS = True`; it is then in no transaction, and the study commits as it goes.
"""
