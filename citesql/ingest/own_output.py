"""Knowing citesql's own output, which is often saved beside the data and has columns like it."""

import re
from functools import cache
from pathlib import Path

from citesql.build import models
from citesql.db import named_queries
from citesql.errors import CitesqlError
from citesql.ingest.readers import recognise, workbooks
from citesql.ingest.readers.inputs import File
from citesql.ingest.readers.source import NotATable

# What a folder export and a build on Spark leave in their folders, with a list of what they wrote.
MANIFESTS = (".citesql-export", "_citesql")
# Columns that only citesql writes. A test checks them against every view and named query.
RESULT_COLUMN = re.compile(
    r"p5_(score|percentile)\w*|(citations|h_index|current)_percentile|percentile_(low|high)|"
    r"top_10?_share|share_(below|level)|ultimate_(impact|low|high)|shared_citations|"
    r"is_(calibrated|provisional)"
)
# Other results, by the columns that they start with. A test checks that every study's is known.
OPENINGS = (
    "paper_id published age year yearly_citations citations",
    "topic item value",
    "age papers share log_time",
    "benchmark papers scholars",
    "benchmark scholars papers",
    "age indicator other class",
    "source kind subject action",
    "late_from late_to papers",
    "first_year papers careers",
    "varied fitness immediacy",
    "bin papers fewest_citations",
    "before_from before_to papers",
    "indicator from_age age",
    "indicator paper_id age value",
    "indicator scholar_id name age value",
    "from_age age earlier later",
    "first_year scholars mean",
    "scholar age p5_percentile",
    "protocol model",
    "age year yearly_citations citations fitted",
    "paper_id age rescaled_time",
    "rescaled_time points",
    "selection venue age",
    "venue year parameter bin_from",
    "venue year papers fitness",
    "task is_total youngest",
    "subject_id age",
    "scholar_id name way percentile",
    "scholar_id paper_id kind doubt",
    "indicator series test",
    "paper_score age scholars",
    "is_total lowest highest",
    "horizon papers cases coverage",
    "measure ranks indicator other",
    "compared_with career_years standings",
    "indicator ranks is_added",
)


def kind_of(file: File) -> str | None:
    """What kind of output it is, if any."""
    if _is_listed(file.path):
        return "part of a folder that citesql exported"
    if file.is_parquet:
        import pyarrow.parquet

        with file.open() as stream:
            schema = pyarrow.parquet.read_schema(stream)
        if b"citesql_benchmark" in (schema.metadata or {}):
            return "a benchmark file, which `citesql benchmark import` reads"
    columns = schema.names if file.is_parquet else _text_columns(file)
    if _is_result(file, columns):
        return "a result that citesql saved; to load it all the same, name it with --table"
    return None


def _is_listed(path: Path) -> bool:
    return any(
        path.relative_to(folder).as_posix() in _listed_in(manifest)
        for folder in path.parents
        for manifest in (folder / name for name in MANIFESTS)
        if manifest.is_file()
    )


def _listed_in(manifest: Path) -> set[str]:
    return {line.lstrip("/") for line in manifest.read_text("utf-8", "replace").splitlines()}


def _text_columns(file: File) -> list[str]:
    try:
        if file.path.suffix.lower() == ".xlsx":
            return next((list(grid.head[0].cells) for grid in workbooks.read_grids(file)), [])
        opening = file.opening(8192)
    except NotATable:
        return []
    if recognise.JSON_OPENING.match(opening):
        return re.findall(r'"(\w+)"\s*:', opening.partition("}")[0])
    return re.findall(r"\w+", opening.lstrip().partition("\n")[0])


def _is_result(file: File, columns: list[str]) -> bool:
    if any(columns[: len(opening)] == opening for opening in _openings()):
        return True
    result = next(filter(RESULT_COLUMN.fullmatch, columns), None)
    if result and (foreign := [name for name in columns if name not in _vocabulary()]):
        raise CitesqlError(
            f"{file.name} has citesql's column {result} beside {foreign[0]}, so it may be a saved "
            "result or your own table. Move it away, or load it by itself with --table."
        )
    return result is not None


@cache
def _openings() -> list[list[str]]:
    views = [list(view.columns) for view in models.in_build_order().values() if view.columns]
    return [*views, *map(str.split, OPENINGS)]


@cache
def _vocabulary() -> set[str]:
    texts = [query.sql for query in named_queries.built_in().values()]
    texts += [definition.sql for definition in models.in_build_order().values()]
    return set(re.findall(r"\w+", re.sub(r"--.*", "", "\n".join(texts))))
