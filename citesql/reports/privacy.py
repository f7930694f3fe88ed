"""Keeping other people's names out of the free text on a scholar's page."""

import re
from collections.abc import Sequence

from duckdb import DuckDBPyConnection

from citesql.db import sqlfiles

OTHER, FILE = "[another scholar]", "a file"


def without_others(
    con: DuckDBPyConnection, texts: Sequence[str | None], subjects: Sequence[str]
) -> list[str | None]:
    """Files lose their names too, since they are often named after people."""
    whole = "\n".join(filter(None, texts))
    if not whole:
        return list(texts)
    others = sqlfiles.rows(con, "report.others_named", text=whole, scholars=list(subjects))
    files = sqlfiles.rows(con, "report.file_names")
    stand_ins = {_as_a_word(name): OTHER for (name,) in others}
    stand_ins |= {re.escape(name): FILE for (name,) in files if "." in name and name in whole}
    found = list(texts)
    for pattern in sorted(stand_ins, key=len, reverse=True):
        found = [text and re.sub(pattern, stand_ins[pattern], text) for text in found]
    return found


def _as_a_word(spelling: str) -> str:
    """An id such as 14 or `a` stands for a person only in quotes."""
    if spelling.isdigit() or len(spelling) < 3:
        return f"(?<='){re.escape(spelling)}(?=')"
    return rf"(?i)(?<!\w){re.escape(spelling)}(?!\w)"
