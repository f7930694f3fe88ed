import random
from collections import Counter

import pytest
from helpers import problems, rows, write_tables

import citesql
from citesql.ingest.readers import delimited, reference_lists

YEARS = {f"10.1000/p{number}": 2000 + number % 6 for number in range(30)}
PAPERS = "paper_id,year\n" + "".join(f"{paper},{year}\n" for paper, year in YEARS.items())


@pytest.fixture(autouse=True)
def small_batches(monkeypatch):
    monkeypatch.setattr(delimited, "BLOCK_BYTES", 512)
    monkeypatch.setattr(reference_lists, "WAITING_ROWS", 50)


@pytest.mark.parametrize("files", [1, 3])
@pytest.mark.parametrize("respelled", [0, 0.02])
@pytest.mark.parametrize("is_sorted", [True, False])
def test_a_reference_counts_once_wherever_and_however_it_is_repeated(files, respelled, is_sorted):
    rng = random.Random(1)
    citers = [*YEARS, "10.1000/dated", "10.1000/undated"]
    links = [(rng.choice(citers), rng.choice(list(YEARS))) for _ in range(900)]
    if is_sorted:
        links.sort()
    lines = [
        ",".join(paper.upper() if rng.random() < respelled else paper for paper in link)
        + (",2005\n" if link[0] == "10.1000/dated" else ",\n")
        for link in links
    ]
    size = len(lines) // files
    lists = {
        f"r{part}.csv": "citing,cited,year\n" + "".join(lines[part * size : (part + 1) * size])
        for part in range(files)
    }
    citesql.load(write_tables("data", {"papers.csv": PAPERS, **lists}), last_year=2005)

    counted = Counter(
        cited for citing, cited in set(links) if citing not in (cited, "10.1000/undated")
    )
    found = rows("select paper_id, citations from paper_citations where year = 2005")
    assert dict(found) == counted
    assert ("undated references", "10.1000/undated") in problems()


def test_two_years_for_a_reference_count_once_however_far_apart():
    between = "".join(f"x{number},10.1000/p1,2004\n" for number in range(400))
    text = f"citing,cited,year\nx,10.1000/p0,2003\n{between}x,10.1000/P0,2004\n"
    citesql.load(write_tables("data", {"papers.csv": PAPERS, "references.csv": text}))
    assert ("reference with two years", "10.1000/p0") in problems()
    assert rows(
        "select citations from paper_citations where paper_id like '%p0' and year = 2003"
    ) == [(1,)]
