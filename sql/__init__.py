"""The SQL of citesql: migrations, derived tables, checks, public views and client statements."""
