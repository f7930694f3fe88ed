"""Predicting percentiles."""
