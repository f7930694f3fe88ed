"""A simulated citation network with one paper that a fifth of all papers cite."""

from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

FIRST_YEAR, YEARS = 1987, 30
REFERENCES_EACH, AUTHORS_EACH, PAPERS_A_SCHOLAR = 10, 3, 30


def write(folder: Path, references: int, seed: int) -> int:
    """Plain tables. Returns the pairs of papers that share a reference other than that one."""
    rng, size = np.random.default_rng(seed), references // REFERENCES_EACH
    papers = np.arange(size)
    years = FIRST_YEAR + (YEARS * np.sqrt(papers / size)).astype(int)
    # Each cites earlier papers, in proportion to a lognormal appeal.
    appeal = np.cumsum(rng.lognormal(0, 1, size))
    citing = np.repeat(papers[1:], REFERENCES_EACH)
    cited = np.searchsorted(appeal, appeal[citing - 1] * np.sqrt(rng.random(len(citing))))
    cited[cited == 0] = 1
    cited[rng.choice(size - 2, size // 5, replace=False) * REFERENCES_EACH + REFERENCES_EACH] = 0
    authors = rng.integers(size * AUTHORS_EACH // PAPERS_A_SCHOLAR, size=size * AUTHORS_EACH)
    tables = {
        "papers": {"paper_id": papers, "year": years},
        "references": {"citing_id": citing, "cited_id": cited},
        "authorships": {"paper_id": np.repeat(papers, AUTHORS_EACH), "scholar_id": authors},
    }
    folder.mkdir(parents=True)
    for name, columns in tables.items():
        pq.write_table(pa.table(columns), folder / f"{name}.parquet")
    return int((np.bincount(cited)[1:] ** 2).sum() // 2)
