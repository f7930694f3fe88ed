"""Rendering, ordering and running the SQL models."""
