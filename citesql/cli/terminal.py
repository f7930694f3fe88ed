"""Progress and notes on standard error."""

import io
import logging
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from citesql.messages import logger

if TYPE_CHECKING:
    from rich.status import Status

CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def harmless(text: str, keep_lines: bool = False) -> str:
    """Text with its control characters spelled out, so that it cannot steer a terminal."""
    if keep_lines:
        return "\n".join(map(harmless, text.split("\n")))
    return CONTROL.sub(lambda match: repr(match[0])[1:-1], text)


def say(text: object) -> None:
    logger.warning("%s", text)


def end_progress() -> None:
    for handler in logger.handlers:
        handler.flush()


class _Messages(logging.Handler):
    """On a terminal, progress is one line that changes. Elsewhere each stage gets a line."""

    def __init__(self) -> None:
        super().__init__()
        self._spinner: Status | None = None

    def emit(self, record: logging.LogRecord) -> None:
        text = harmless(record.getMessage(), keep_lines=True)
        if record.levelno < logging.WARNING and sys.stderr.isatty():
            self._spin(text)
        elif record.levelno >= logging.INFO:
            self.flush()
            print(text, file=sys.stderr)

    def flush(self) -> None:
        if self._spinner:
            self._spinner.stop()
            self._spinner = None

    def _spin(self, text: str) -> None:
        from rich.console import Console
        from rich.text import Text

        if self._spinner is None:
            self._spinner = Console(stderr=True).status("")
            self._spinner.start()
        self._spinner.update(Text(text))


@contextmanager
def showing_messages() -> Iterator[None]:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # A terminal may lack a name's letters.
    handler, level = _Messages(), logger.level
    logger.addHandler(handler)
    logger.setLevel(logging.DEBUG)
    try:
        yield
    finally:
        handler.flush()
        logger.removeHandler(handler)
        logger.setLevel(level)
