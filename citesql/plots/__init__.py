"""Figures. Each draws the rows of a named query or study, and computes nothing itself."""
