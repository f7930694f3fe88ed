"""From files to the base tables: readers, the ledger, staging and the summary."""
