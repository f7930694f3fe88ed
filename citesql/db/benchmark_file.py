"""The file of a portable benchmark: a Parquet table of distributions, with a checksummed header."""

import hashlib
import json
from collections.abc import Callable, Iterable
from dataclasses import asdict, dataclass, fields
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from citesql.errors import CitesqlError
from citesql.ranking_options import SELF_CITATIONS, Options

# Gives the rows, in order, each time it is called. They need not fit in memory together.
Batches = Callable[[], Iterable[pa.RecordBatch]]

VERSION = b"1"
INDICATORS = ("paper_citations", "p5_score", "citations", "h_index")
SCHEMA = pa.schema(
    {
        "indicator": pa.string(),
        "group_id": pa.int64(),
        "age": pa.int32(),
        "value": pa.float64(),
        "peers": pa.int32(),
    }
)


@dataclass(frozen=True)
class Origin:
    """What the benchmark was where it was built: columns of cs_base.imports."""

    benchmark: str
    last_year: int
    scholars: int
    papers: int
    self_citations: str
    is_simulated: bool


def write(path: Path, origin: Origin, options: Options, peers: Batches) -> None:
    header = json.dumps({"origin": asdict(origin), "options": asdict(options)}).encode()
    metadata = {"citesql_benchmark": VERSION, "header": header, "sha256": _checksum(header, peers)}
    with pq.ParquetWriter(
        path,
        SCHEMA.with_metadata(metadata),
        compression="zstd",
        use_dictionary=["indicator", "group_id", "age", "peers"],
    ) as writer:
        for batch in peers():
            writer.write(batch.cast(SCHEMA))


def read(path: Path) -> tuple[Origin, Options, pa.Table]:
    if not path.is_file():
        raise CitesqlError(f"There is no file {path}.")
    foreign = CitesqlError(
        f"{path} is not a benchmark file, or is damaged. Make one with `citesql benchmark export`."
    )
    with path.open("rb") as stream:
        try:
            file = pq.ParquetFile(stream)
            metadata = file.schema_arrow.metadata or {}
            version = metadata[b"citesql_benchmark"]
        except (pa.ArrowException, OSError, KeyError, ValueError) as error:
            raise foreign from error
        if version != VERSION:
            raise CitesqlError(f"{path} was exported by a newer citesql. Upgrade citesql.")
        try:
            return _contents(metadata[b"header"], metadata[b"sha256"], file.read())
        except (pa.ArrowException, OSError, KeyError, TypeError, ValueError, CitesqlError) as error:
            raise CitesqlError(
                f"{path} is damaged, or was changed after it was exported. Export it again."
            ) from error


def _contents(header: bytes, checksum: bytes, peers: pa.Table) -> tuple[Origin, Options, pa.Table]:
    if not peers.schema.equals(SCHEMA) or any(column.null_count for column in peers.columns):
        raise ValueError("other columns")
    if checksum != _checksum(header, peers.to_batches):
        raise ValueError("another checksum")
    parts = json.loads(header)
    origin, options = Origin(**parts["origin"]), Options(**parts["options"])
    ages, values, counts = (peers[name].to_numpy() for name in ("age", "value", "peers"))
    if not (
        all(type(getattr(origin, field.name)) is field.type for field in fields(origin))
        and origin.self_citations in SELF_CITATIONS
        and set(peers["indicator"].unique().to_pylist()) <= set(INDICATORS)
        and np.all((ages > 0) & (counts > 0) & (values >= 0) & np.isfinite(values))
    ):
        raise ValueError("impossible values")
    return origin, options, peers


def _checksum(header: bytes, peers: Batches) -> bytes:
    digest, separator = hashlib.sha256(header), b""
    for batch in filter(len, peers()):
        digest.update(separator + ",".join(batch["indicator"].to_pylist()).encode())
        separator = b","
    for field in list(SCHEMA)[1:]:
        for batch in peers():
            numbers = batch[field.name].cast(field.type).to_numpy()
            digest.update(numbers.astype(numbers.dtype.newbyteorder("<")).tobytes())
    return digest.hexdigest().encode()
