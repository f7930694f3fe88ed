"""Lists of references, which name each paper many times: ids are kept once, and rows hold codes."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from citesql.sources.cells import Cells
from citesql.sources.columns import Columns, tidy
from citesql.sources.source import Rows
from citesql.udfs.lists import to_lists

PROVIDERS = {
    "OpenCitations": {"citing", "cited", "creation"},
    "iCite": {"citing", "referenced"},
    "APS": {"citing_doi", "cited_doi"},
    "SciSciNet": {"citing_paperid", "cited_paperid"},
}
WAITING_ROWS = 1_000_000


def provider(columns: Columns) -> str | None:
    names = set(map(tidy, columns.header))
    return next((name for name, header in PROVIDERS.items() if header <= names), None)


class Links:
    """One source's references, given in batches. Only its distinct ids stay in memory."""

    def __init__(self) -> None:
        self._ids = pa.array([], pa.large_string())
        self._waiting: list[pa.Table] = []

    def read(self, cells: Cells, columns: Columns) -> Iterator[Rows]:
        citing, cited = (
            _one_id_each(cells.repeated_ids(columns.known[name]))
            for name in ("citing_id", "cited_id")
        )
        years = cells.years(columns.known["year"]) if columns.has("year") else None
        return self.add(cells.lines, citing, cited, years)

    def add(
        self,
        lines: NDArray[np.int32],
        citing: pa.DictionaryArray,
        cited: pa.DictionaryArray,
        years: pa.Array | None = None,
    ) -> Iterator[Rows]:
        years = pa.nulls(len(lines), pa.int16()) if years is None else years
        self._waiting.append(
            pa.table({"line": lines, "citing": citing, "cited": cited, "year": years})
        )
        # Coding hashes the known ids again, so it waits for rows enough to pay for that.
        if sum(map(len, self._waiting)) >= max(WAITING_ROWS, 4 * len(self._ids)):
            yield from self.finish()

    def finish(self) -> Iterator[Rows]:
        """The rows that still wait, and the ids that are new in them."""
        if not self._waiting:
            return
        links = pa.concat_tables(self._waiting)
        self._waiting, known = [], len(self._ids)
        ends = [*links["citing"].chunks, *links["cited"].chunks]
        # The known ids come first, and so keep their codes.
        names = [self._ids, *(end.dictionary.cast(pa.large_string()) for end in ends)]
        coded = pa.chunked_array(names).dictionary_encode().combine_chunks()
        self._ids = coded.dictionary
        offsets = np.cumsum([len(part) for part in names])
        codes = [
            coded.indices[start:].take(end.indices)
            for start, end in zip(offsets, ends, strict=False)
        ]
        new = np.arange(known, len(self._ids), dtype=np.int32)
        yield Rows("reference_ids", {"code": new, "id": self._ids[known:]})
        citing, cited = np.split(np.concatenate(codes), 2)
        yield _lists(links["line"].to_numpy(), citing, cited, links["year"].fill_null(0).to_numpy())


def _lists(
    lines: NDArray[np.int32],
    citing: NDArray[np.int32],
    cited: NDArray[np.int32],
    years: NDArray[np.int16],
) -> Rows:
    """A list for each citing paper and year, without repeats. The year 0 stands for none."""
    heads = pa.array(citing.astype(np.int64) << 16 | years).dictionary_encode()
    links = heads.indices.to_numpy().astype(np.int64) << 32 | cited
    distinct = np.sort(links)
    distinct = distinct[np.diff(distinct, prepend=-1) > 0]
    lengths = np.bincount(distinct >> 32)
    citing, years = np.divmod(heads.dictionary.to_numpy(), 1 << 16)
    columns = {"citing": citing, "cited": to_lists(distinct.astype(np.int32), lengths)}
    if years.any():
        _, firsts = np.unique(links, return_index=True)
        columns["year"] = pa.array(years, mask=years == 0)
        columns["lines"] = pc.if_else(years > 0, to_lists(lines[firsts], lengths), None)
    return Rows("references", columns)


def _one_id_each(ids: pa.DictionaryArray) -> pa.DictionaryArray:
    """OpenCitations lists all of a paper's ids in one cell: 'omid:br/06 doi:10.1/x pmid:9'."""
    names = ids.dictionary
    if b"omid:" not in bytes(names.buffers()[2] or b""):
        return ids
    for scheme in ("doi", "pmid"):
        names = pc.replace_substring_regex(names, rf"^(?:\w+:\S+ )*{scheme}:(\S+)(?: .*)?$", r"\1")
    return pa.DictionaryArray.from_arrays(ids.indices, names)
