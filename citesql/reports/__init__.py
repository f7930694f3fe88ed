"""The report on a scholar: one self-contained page."""
