"""Progress and notes. They go through `logging`, so a program can show or silence them."""

import logging

SIMULATED = "This is simulated data: none of these scholars or papers exists."
YEARLY_COUNTS = (
    "To get them, export a Citation Report from Web of Science or a Citation overview from Scopus, fill "
    "each publication of a Google Scholar profile, or run `citesql fetch openalex`."
)

logger = logging.getLogger("citesql")


def progress(text: str) -> None:
    """A stage of a long job begins."""
    logger.info("%s", text)


def detail(text: str) -> None:
    """How far the current stage has come. Only a terminal shows it."""
    logger.debug("%s", text)


def note(text: str) -> None:
    """Something that the reader of a result needs to know."""
    logger.warning("%s", text)
