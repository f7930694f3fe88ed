"""Leaving out references between papers that share an author."""

from duckdb import DuckDBPyConnection

from citesql.db import settings, sqlfiles
from citesql.errors import CitesqlError, counted


def setting(con: DuckDBPyConnection) -> str:
    return settings.get(con, "self_citations") or "include"


def are_excluded(con: DuckDBPyConnection) -> bool:
    """Raises where they cannot be, which refuses the load at fault."""
    if setting(con) == "include":
        return False
    if obstacle := _counted_papers(con):
        raise CitesqlError(
            f"This database leaves out self-citations, but {obstacle}. "
            "Run `citesql set self-citations include` first."
        )
    return True


def check_known(con: DuckDBPyConnection) -> None:
    """Refuse, with the reason, where self-citations cannot be told from the rest."""
    ((links, with_authors),) = sqlfiles.rows(con, "self_citations.links")
    obstacle = _counted_papers(con)
    if not obstacle and not links:
        obstacle = "no references are loaded"
    if not obstacle and not with_authors:
        obstacle = "no reference has known authors at both ends. Load authorships for the papers"
    if obstacle:
        raise CitesqlError(f"Self-citations cannot be left out: {obstacle}.")


def caveats(con: DuckDBPyConnection) -> list[str]:
    if setting(con) == "include":
        return []
    lines = ["Self-citations are left out."]
    ((links, with_authors),) = sqlfiles.rows(con, "self_citations.links")
    if unknown := links - with_authors:
        lines.append(
            f"For {counted(unknown, 'references')} the authors at one end are unknown, so any "
            "self-citations among those still count."
        )
    if sqlfiles.value(con, "self_citations.has_partial_lists"):
        lines.append(
            "The authorships do not seem to name every co-author, and self-citations by those "
            "who are missing still count."
        )
    return lines


def _counted_papers(con: DuckDBPyConnection) -> str | None:
    """Cleaning only the papers with references would rank them against uncleaned ones."""
    ((papers, example),) = sqlfiles.rows(con, "self_citations.counted_papers")
    if not papers:
        return None
    return (
        f"the citations of {counted(papers, 'papers')}, such as {example}, are yearly counts, "
        "which do not say who cited"
    )
