"""Settings of a database that change how citations and authors are counted."""

from citesql.api import rebuilding
from citesql.build import self_citations
from citesql.db import database, settings, sqlfiles
from citesql.db.database import Database
from citesql.errors import CitesqlError, check_choice
from citesql.ingest.summary import Summary, summarise
from citesql.ranking_options import AUTHOR_LISTS, SELF_CITATIONS


def set_self_citations(choice: str, *, db: Database = None) -> Summary:
    """Count (`include`) or leave out (`exclude`) references between papers that share an author."""
    check_choice("self-citations", choice, SELF_CITATIONS)
    with database.transaction(db) as transaction:
        con = transaction.con
        rebuilding.upgrade(con)
        if choice != self_citations.setting(con):
            if choice == "exclude":
                self_citations.check_known(con)
            for (name,) in sqlfiles.rows(con, "self_citations.imported_otherwise", choice=choice):
                raise CitesqlError(
                    f"The imported benchmark {name!r} does not {choice} self-citations, so the "
                    "counts would not compare. Drop it first with `citesql benchmark drop`."
                )
            settings.put(con, "self_citations", None if choice == "include" else choice)
            rebuilding.update(con)
        return summarise(con, [])


def set_author_lists(choice: str, *, db: Database = None) -> Summary:
    """Say whether the authorships name every author of a paper: `complete`, `partial` or `auto`."""
    check_choice("author-lists", choice, AUTHOR_LISTS)
    with database.transaction(db) as transaction:
        con = transaction.con
        settings.put(con, "author_lists", None if choice == "auto" else choice)
        rebuilding.update(con)
        return summarise(con, [])
