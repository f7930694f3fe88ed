"""The database file: opening it, transactions, migrations and settings."""
