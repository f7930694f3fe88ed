"""`citesql.forecast` has two slow halves, and most tests look at only one."""

from unittest import mock

from citesql.forecasting import stored_results
from citesql.forecasting.percentiles import replay, stored


def only_citations():
    return mock.patch.object(stored, "build", lambda con, options: None)


def only_percentiles():
    return mock.patch.object(
        stored_results, "_builders", lambda command: [stored] if command == "forecast" else []
    )


def watch_replays(monkeypatch):
    """A list that gains the names of the benchmarks whenever some are replayed."""
    started, start = [], replay.start
    monkeypatch.setattr(replay, "start", lambda *given: started.append(given[2]) or start(*given))
    return started
