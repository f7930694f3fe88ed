"""Fitting the citation model to a table's rows, where a year without citations has none."""

import numpy as np
import pyarrow as pa

from citesql.udfs.fit_functions import MOST_AGES, wsb_fit
from citesql.udfs.lists import flatten_floats, owners, starts, to_floats, to_lists


def wsb_fit_years(
    years: pa.ChunkedArray,
    counts: pa.ChunkedArray,
    published: pa.ChunkedArray,
    last_year: pa.ChunkedArray,
    method: pa.ChunkedArray | None = None,
    m: pa.ChunkedArray | None = None,
    prior: pa.ChunkedArray | None = None,
) -> pa.Array:
    """wsb_fit on the years from published to last_year, of which those not listed count as 0.

    Years and counts run in parallel, in any order, and a repeated year is an error. Earlier counts
    fall in the year of publication, and later ones are left out. An entry that is NULL in both
    lists, as a left join gives for an uncited paper, is passed over.
    """
    (cited_in, entries), (cited, lengths) = flatten_floats(years), flatten_floats(counts)
    if (entries != lengths).any():
        raise ValueError("the lists of years and counts must be equally long")
    first, last = to_floats(published), to_floats(last_year)
    if any((values % 1 > 0).any() for values in (cited_in, first, last)):
        raise ValueError("years must be whole numbers")
    papers = owners(entries)
    order = np.lexsort((cited_in, papers))
    if ((np.diff(papers[order]) == 0) & (np.diff(cited_in[order]) == 0)).any():
        raise ValueError("a year is listed twice for one paper; add up its counts first")
    is_listed = ~(np.isnan(cited_in) & np.isnan(cited))
    is_usable = (last >= first) & (last - first < MOST_AGES)
    is_usable[papers[is_listed & ~(np.isfinite(cited_in) & (cited >= 0))]] = False
    spans = np.where(is_usable, last - first + 1, 0).astype(np.int64)
    kept = is_usable[papers] & (cited_in <= last[papers])
    slots = (starts(spans)[papers] + np.maximum(cited_in - first[papers], 0))[kept]
    yearly = np.bincount(slots.astype(np.int64), cited[kept], spans.sum()).astype(np.float64)
    return wsb_fit(pa.chunked_array([to_lists(yearly, spans)]), method, m, prior)
