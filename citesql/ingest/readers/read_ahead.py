"""Preparing the next batch on another core while this one is used."""

from collections.abc import Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

Item = TypeVar("Item")


def read_ahead(items: Iterable[Item]) -> Iterator[Item]:
    """The same items, and any error in its turn."""
    remaining = iter(items)
    with ThreadPoolExecutor(max_workers=1) as worker:
        upcoming = worker.submit(next, remaining, None)
        while (item := upcoming.result()) is not None:
            upcoming = worker.submit(next, remaining, None)
            yield item
