"""Writing the output folder, which appears only once it is whole."""

import tempfile
import uuid
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from urllib.parse import quote

import pyarrow as pa
import pyarrow.parquet as pq

from citesql import messages
from citesql.build import benchmark_store
from citesql.db import benchmark_file, sqlfiles
from citesql.db.benchmark_file import Origin
from citesql.errors import CitesqlError
from citesql.spark.engine import Engine
from citesql.spark.folders import Location

RANKING_VIEWS = (
    "paper_percentiles",
    "scholar_percentiles",
    "benchmarks",
    "corpus",
    "data_problems",
)
FIT_VIEWS = ("paper_fits", "citation_prior")
SUFFIX = ".benchmark"
# Lists what a build wrote, so that the next one replaces nothing else.
LISTING = "_citesql"


@contextmanager
def drafting(output: Location) -> Iterator[tuple[Location, Location]]:
    """A folder for the results and one for scratch, both hidden beside the output."""
    _check_replaceable(output)
    work = output.parent / f".{output.name}.unfinished-{uuid.uuid4().hex[:8]}"
    draft, earlier = work / "draft", work / "earlier"
    try:
        yield draft, work / "scratch"
        _write_listing(draft)
        _check_replaceable(output)
        if output.exists():
            output.rename(earlier)
        try:
            draft.rename(output)
        except BaseException:
            if earlier.exists() and not output.exists():
                earlier.rename(output)
            raise
    finally:
        work.delete()


def _write_listing(draft: Location) -> None:
    with tempfile.TemporaryDirectory() as folder:
        listing = Path(folder, "listing")
        listing.write_text("\n".join(file.path_from(draft) for file, _ in draft.files()), "utf-8")
        (draft / LISTING).upload(listing)


def _check_replaceable(output: Location) -> None:
    if not output.exists():
        return
    ours = []
    if output.is_folder() and (output / LISTING).exists():
        with tempfile.TemporaryDirectory() as folder:
            (output / LISTING).download(listing := Path(folder, "listing"))
            ours = [f"/{LISTING}", *listing.read_text("utf-8").splitlines()]
    if others := {file.path_from(output) for file, _ in output.files()} - set(ours):
        raise CitesqlError(
            f"{output} holds something other than an earlier build, such as {output}{min(others)}. "
            "Give --output a new folder."
        )


def write_view(engine: Engine, view: str, draft: Location) -> None:
    messages.detail(f"Writing {view}")
    engine.begin(f"writing {view}")
    engine.frame(f"from v1.{view}").write.parquet((draft / view).uri)


def write_benchmark(engine: Engine, name: str, draft: Location) -> None:
    """Executors tally and sort the peers. The driver only strings their files together."""
    peers = engine.frame(sqlfiles.statement("portable.peers"), {"name": name})
    engine.begin(f"writing the benchmark {name}")
    sorted_parts = engine.new_folder()
    peers.write.parquet(sorted_parts.uri)
    origin = Origin(*sqlfiles.rows(engine.con, "portable.origin", name=name)[0])
    definition = benchmark_store.definition(engine.con, name, is_settled=True)
    assert definition is not None
    with tempfile.TemporaryDirectory() as folder:
        parts, file = Path(folder, "parts"), Path(folder, "benchmark")
        sorted_parts.download(parts)
        if next(_batches(parts), None) is None:
            messages.note(f"Nothing is ranked in the benchmark {name}, so it gets no file.")
            return
        benchmark_file.write(file, origin, definition.options, partial(_batches, parts))
        (draft / f"{quote(name, safe='')}{SUFFIX}").upload(file)


def _batches(folder: Path) -> Iterator[pa.RecordBatch]:
    for part in sorted(folder.glob("part-*"), key=lambda part: int(part.name.split("-")[1])):
        yield from pq.ParquetFile(part).iter_batches(1 << 20)
