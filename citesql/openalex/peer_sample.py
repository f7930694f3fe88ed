"""What the database remembers of a sample of peers, so that a later fetch updates the same people."""

import dataclasses
from dataclasses import dataclass

from duckdb import DuckDBPyConnection

from citesql.build import benchmark_store
from citesql.db import sqlfiles
from citesql.errors import CitesqlError
from citesql.ranking_options import Options

BENCHMARK = "peers"
# The column of scholars that marks the benchmark's members.
MEMBER = "sampled_peer"


@dataclass(frozen=True)
class Design:
    # RORs, in order and separated by spaces.
    institutions: str = ""
    size: int = 200
    seed: int = 1


@dataclass(frozen=True)
class Sample:
    author_id: str
    orcid: str | None
    design: Design
    description: str


def stored(con: DuckDBPyConnection) -> Sample | None:
    for author_id, orcid, *design, description in sqlfiles.rows(con, "openalex.sample"):
        return Sample(author_id, orcid, Design(*design), description)
    return None


def check_name_is_free(con: DuckDBPyConnection) -> None:
    existing = sqlfiles.rows(con, "openalex.benchmark", name=BENCHMARK)
    if any(MEMBER not in (condition or "") for (condition,) in existing):
        raise CitesqlError(
            f"This database has a benchmark {BENCHMARK!r} of its own. Drop it with "
            f"`citesql benchmark drop {BENCHMARK}`, or name another database with --db."
        )


def store(con: DuckDBPyConnection, sample: Sample) -> None:
    """A benchmark that the user has since narrowed, or given other options, stays as they made it."""
    check_name_is_free(con)
    sqlfiles.run(con, "openalex.forget_sample")
    sqlfiles.run(
        con,
        "openalex.store_sample",
        author_id=sample.author_id,
        orcid=sample.orcid,
        description=sample.description,
        **dataclasses.asdict(sample.design),
    )
    if not sqlfiles.rows(con, "openalex.benchmark", name=BENCHMARK):
        benchmark_store.store(con, BENCHMARK, MEMBER, None, Options(paper_score="latest"))
    sqlfiles.run(con, "openalex.describe", name=BENCHMARK, description=sample.description)
