"""Sharing numerical work among the cores, with each matrix product on one thread.

Ours are small, and their last digits must not vary.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import Any, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

# NumPy holds the GIL between its calls, so further threads would only wait.
WORKERS = 2

# The limit is the whole process's, so the first to come sets it and the last to leave lifts it.
_lock, _limit, _users = threading.Lock(), ExitStack(), 0


@contextmanager
def one_thread() -> Iterator[None]:
    global _users
    with _lock:
        if not _users:
            _limit.enter_context(_controller().limit(limits=1, user_api="blas"))
        _users += 1
    try:
        yield
    finally:
        with _lock:
            _users -= 1
            if not _users:
                _limit.close()


def each(work: Callable[[Item], Result], items: Iterable[Item]) -> list[Result]:
    """The results in order. An error or Ctrl-C cancels what has not begun."""
    with one_thread(), ThreadPoolExecutor(WORKERS) as pool:
        return list(pool.map(work, items))


@cache
def _controller() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
