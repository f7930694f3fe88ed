"""Files from the citation databases that hold no yearly counts, and the export that would."""

from citesql.errors import CitesqlError
from citesql.ingest.readers.columns import tidy
from citesql.ingest.readers.grid import Grid
from citesql.ingest.readers.inputs import File
from citesql.ingest.readers.source import NotATable

WEB_OF_SCIENCE = "On the results page choose Citation Report, then Export Full Report"
SCOPUS = "Select the documents, choose Citation overview, and export that"
OPENALEX = "Fetch the same works with `citesql fetch openalex --filter FILTER` or `--author ID`"
GOOGLE_SCHOLAR = "Save the profile with the scholarly package, filling each publication"
# Columns that only this kind of file has together, what it is, and the cure.
TABLES = (
    ({"authorships_author_id", "cited_by_count"}, "a CSV from the OpenAlex website", OPENALEX),
    ({"eid", "cited_by", "source_title"}, "a list of Scopus documents", SCOPUS),
    ({"pt", "au", "ti", "py"}, "a list of Web of Science records", WEB_OF_SCIENCE),
    ({"article_title", "ut_unique_wos_id"}, "a list of Web of Science records", WEB_OF_SCIENCE),
    ({"cites", "gsrank", "citesperyear"}, "a Publish or Perish list", GOOGLE_SCHOLAR),
    (
        {"authors", "title", "publication", "pages", "publisher"},
        "a Google Scholar list",
        GOOGLE_SCHOLAR,
    ),
)


def refuse_grid(grid: Grid) -> None:
    for row in grid.head[:1]:
        if row.cells[0].startswith(("FN Clarivate", "FN Thomson", "FN ISI")):
            raise _refusal(grid.name, "a list of Web of Science records", WEB_OF_SCIENCE)
        names = set(map(tidy, row.cells))
        for columns, kind, cure in TABLES:
            if columns <= names and "paper_id" not in names:
                raise _refusal(grid.name, kind, cure)


def refuse_json(file: File, keys: set[str]) -> None:
    if {"meta", "group_by"} <= keys and "results" not in keys:
        raise _refusal(file.name, "a tally of OpenAlex works by group", OPENALEX)
    if "works_count" in keys and "id" in keys:
        if file.path.parent.name.startswith("updated_date="):
            file.is_optional = True
            raise NotATable("is a part of the OpenAlex snapshot that holds no works.")
        raise _refusal(
            file.name, "an OpenAlex record of an author, source or institution", OPENALEX
        )


def _refusal(name: str, kind: str, cure: str) -> CitesqlError:
    return CitesqlError(
        f"{name} is {kind}, which has no yearly citation counts for each paper. {cure}."
    )
