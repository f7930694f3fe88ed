"""Lists of references, which name each paper many times: ids are kept once, and rows hold codes."""

from collections.abc import Iterator

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from citesql.ingest.readers import id_lists
from citesql.ingest.readers.cells import Cells
from citesql.ingest.readers.columns import Columns, tidy
from citesql.ingest.readers.source import Rows
from citesql.udfs.lists import Integers, to_lists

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
        self._ends: list[pa.DictionaryArray] = []
        self._years: list[NDArray[np.int16]] = []
        self._lines: list[NDArray[np.int32]] = []

    def read(self, cells: Cells, columns: Columns) -> Iterator[Rows]:
        for name in ("citing_id", "cited_id"):
            self._ends.append(_one_id_each(cells.repeated_ids(columns.known[name])))
        if columns.has("year"):
            self._years.append(cells.years(columns.known["year"]).fill_null(0).to_numpy())
        self._lines.append(cells.lines)
        # Encoding rehashes all known ids, so wait until there are enough rows to be worth it.
        if sum(map(len, self._lines)) >= max(WAITING_ROWS, 3 * len(self._ids)):
            yield from self.finish()

    def finish(self) -> Iterator[Rows]:
        """The rows that still wait, and the ids that are new in them."""
        if not any(map(len, self._lines)):
            return
        known = len(self._ids)
        codes = self._code_ends()
        new = np.arange(known, len(self._ids), dtype=np.int32)
        # A slice would keep all the ids alive while it waits to be written.
        yield Rows("reference_ids", {"code": new, "id": self._ids.take(new)})
        citing, cited = np.concatenate(codes[0::2]), np.concatenate(codes[1::2])
        years = np.concatenate(self._years) if self._years else np.int16(0)
        lists = _lists(citing, cited, years, np.concatenate(self._lines))
        self._years, self._lines = [], []
        yield lists

    def _code_ends(self) -> list[NDArray[np.int32]]:
        """The known ids come first, and so keep their codes."""
        ends, self._ends = self._ends, []
        names = [self._ids, *(end.dictionary.cast(pa.large_string()) for end in ends)]
        coded = pa.chunked_array(names).dictionary_encode().chunks
        self._ids = coded[-1].dictionary
        codes = np.concatenate([chunk.indices for chunk in coded])
        _, *own = np.split(codes, np.cumsum([len(part) for part in names])[:-1])
        return [code.take(end.indices) for code, end in zip(own, ends, strict=True)]


def _lists(
    citing: NDArray[np.int32],
    cited: NDArray[np.int32],
    years: NDArray[np.int16] | np.int16,
    lines: NDArray[np.int32],
) -> Rows:
    """A list for each citing paper and year, without repeats. The year 0 stands for none."""
    heads = pa.array(_paired(citing, years)).dictionary_encode()
    links = _paired(heads.indices.to_numpy(), cited)
    ordered = np.sort(links)
    distinct = ordered[np.append(True, ordered[1:] != ordered[:-1])]
    lengths = np.diff(np.searchsorted(distinct, np.arange(len(heads.dictionary) + 1) << 32))
    citers, dates = np.divmod(heads.dictionary.to_numpy(), 1 << 32)
    columns = {"citing": citers, "cited": to_lists(distinct.astype(np.int32), lengths)}
    if dates.any():
        _, firsts = np.unique(links, return_index=True)
        columns["year"] = pa.array(dates, mask=dates == 0)
        columns["lines"] = pc.if_else(dates > 0, to_lists(lines[firsts], lengths), None)
    return Rows("references", columns)


def _paired(high: NDArray[np.int32], low: NDArray[np.integer] | np.integer) -> Integers:
    """Two numbers as one, which sorts and hashes faster."""
    pairs = high.astype(np.int64)
    pairs <<= 32
    pairs |= low
    return pairs


def _one_id_each(ids: pa.DictionaryArray) -> pa.DictionaryArray:
    """A DOI or PMID serves with any table of papers, and an OMID only with OpenCitations' own."""
    names = ids.dictionary
    if not id_lists.has_omids(names):
        return ids
    best = [id_lists.of_scheme(names, scheme) for scheme in ("doi", "pmid", "omid")]
    return pa.DictionaryArray.from_arrays(ids.indices, pc.coalesce(*best, names))
