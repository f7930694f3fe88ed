"""Fits and forecasts, of citations and of percentiles."""
