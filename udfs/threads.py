"""Matrix products on one thread: ours are small, and their last digits must not vary."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

# The limit is the whole process's, and DuckDB calls UDFs from several threads.
_LOCK = threading.RLock()


@contextmanager
def one_thread() -> Iterator[None]:
    with _LOCK, _controller().limit(limits=1, user_api="blas"):
        yield


@cache
def _controller() -> Any:
    from threadpoolctl import ThreadpoolController

    return ThreadpoolController()
