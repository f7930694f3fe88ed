"""Studies: analyses that need more than one SQL query."""
