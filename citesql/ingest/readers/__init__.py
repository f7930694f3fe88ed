"""Readers: one module a format, each turning a file into rows for the base tables."""
