"""Fitting the citation model to every paper, and forecasting citations."""
