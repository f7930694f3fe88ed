"""A small seeded corpus of careers, for the tests of percentile prediction."""

from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd

import citesql

FIRST, LAST = 1990, 2012


@cache
def _tables():
    rng = np.random.default_rng(5)
    papers, authorships, citations = [], [], []
    starts = np.sort(rng.integers(FIRST, LAST - 1, 260))
    for scholar, start in enumerate(starts):
        talent = rng.normal()
        for year in range(start, LAST + 1):
            for _ in range(max(rng.poisson(0.5 * np.exp(talent / 2)), int(year == start))):
                paper = f"p{len(papers):04}"
                papers.append((paper, year, "AB"[len(papers) % 2]))
                authors = {scholar, rng.integers(scholar + 1)} if rng.random() < 0.3 else {scholar}
                authorships += [(paper, f"s{author:03}") for author in authors]
                rate = np.exp(rng.normal(talent / 2)) * 0.9 ** np.arange(LAST + 1 - year)
                citations += [(paper, year + n, c) for n, c in enumerate(rng.poisson(rate)) if c]
    ids = [f"s{scholar:03}" for scholar in range(len(starts))]
    return {
        "papers": pd.DataFrame(papers, columns=["paper_id", "year", "field"]),
        "scholars": pd.DataFrame({"scholar_id": ids, "tenured": np.arange(len(ids)) % 3 > 0}),
        "authorships": pd.DataFrame(authorships, columns=["paper_id", "scholar_id"]),
        "citations": pd.DataFrame(citations, columns=["paper_id", "year", "citations"]),
    }


def tables():
    return {name: table.copy() for name, table in _tables().items()}


def load(given, db, last_year=LAST):
    folder = Path(db).with_suffix("")
    folder.mkdir()
    for name, table in given.items():
        table.to_csv(folder / f"{name}.csv", index=False)
    citesql.load(folder, db=db, last_year=last_year)
    return db
