"""Fits and forecasts, of citations and of percentiles."""

from typing import Any

# The options that `citesql fit` or `citesql forecast` was run with.
Request = dict[str, Any]
