"""Any bytes load or are refused cleanly, and the order of loads never matters."""

import gzip
import io
import itertools
import json
import tempfile
from pathlib import Path

import pandas as pd
from helpers import SMALL, results, write_tables
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from made_exports import Paper, json_lines, scholarly, scopus, web_of_science, work

import citesql
from citesql.db import database
from citesql.ingest.intake import Intake
from citesql.ingest.readers.inputs import File
from citesql.ingest.readers.options import ReadOptions

PAPERS = [
    Paper("A long enough title to match", 2010, {2011: 3, 2013: 1, 2016: 2}, "10.1000/a"),
    Paper("Another", 2013, {2014: 2, 2016: 1}),
]
WORKS = [
    work(f"W{n}", paper, [("A1", None)], updated="2016-05-01") for n, paper in enumerate(PAPERS)
]
EXPORTS = {
    "wos.txt": web_of_science(PAPERS, 2016),
    "older.txt": web_of_science(PAPERS[:1], 2014, "AUTHOR: (Other, One)"),
    "scopus.csv": scopus(PAPERS, 2012, 2016),
    "scholar.json": json.dumps(
        {"scholar_id": "a", "citedby": 9, "publications": scholarly("a", PAPERS)}
    ),
    "works.jsonl": json_lines(WORKS),
    "page.json": json.dumps({"meta": {"count": 2}, "results": WORKS}, indent=1),
}


def saved(write):
    sink = io.BytesIO()
    write(pd.read_csv(io.StringIO(SMALL["papers.csv"])), sink)
    return sink.getvalue()


SEEDS = [
    *(text.encode() for text in (SMALL | EXPORTS).values()),
    b"paper_id,year,<2001,2001,2002\np1,2000,1,2,3\n",
    b"aut.id,pub.id,start,age,citations\n1,1,2005,2,92\n",
    b'[{"paper_id": "p", "year": 2000, "x": [1, {"a": null}]}]',
    SMALL["scholars.csv"].encode("utf-16"),
    gzip.compress(SMALL["citations.csv"].encode(), mtime=0),
    saved(pd.DataFrame.to_parquet),
]
PIECES = [
    *(b'"', b",", b"\n", b"\r", b"\0", b"{", b"}", b"[", b"]"),
    *(b"null", b"-1", b"1e999", b"9" * 30, b"\xff", b"\\ud800", b""),
]
EDITS = st.tuples(
    st.floats(0, 1), st.integers(0, 6), st.sampled_from(PIECES) | st.binary(max_size=4)
)
JSON_VALUES = st.sampled_from(
    [None, True, -1, 1.5, 10**30, "", "x", [], [None], [1], {}, {"x": None}]
)


@st.composite
def damaged_bytes(draw):
    content = draw(st.sampled_from(SEEDS))
    for where, length, piece in draw(st.lists(EDITS, min_size=1, max_size=3)):
        start = int(where * len(content))
        content = content[:start] + piece + content[start + length :]
    return content


@st.composite
def misshapen_json(draw):
    """Valid JSON in which one value, at any depth, has another type."""
    document = json.loads(EXPORTS[draw(st.sampled_from(["scholar.json", "page.json"]))])
    parent = document
    while True:
        key = draw(
            st.sampled_from(list(parent) if isinstance(parent, dict) else range(len(parent)))
        )
        if not (isinstance(parent[key], dict | list) and parent[key] and draw(st.integers(0, 4))):
            parent[key] = draw(JSON_VALUES)
            return json.dumps(document).encode()
        parent = parent[key]


def test_any_bytes_are_staged_or_refused_in_a_sentence(small):
    outcomes = set()

    @settings(max_examples=400, phases=[Phase.generate])
    @given(damaged_bytes() | misshapen_json() | st.binary())
    def stage(content):
        Path("input").write_bytes(content)
        try:
            intake = Intake(transaction.con)
            intake.take(File(Path("input").resolve()), ReadOptions())
            intake.finish()
            outcomes.add("staged")
        except citesql.CitesqlError as refusal:
            assert "input" in str(refusal)
            outcomes.add("refused")
        transaction.con.execute("rollback; begin")

    with database.transaction(small, keep=False) as transaction:
        stage()
    assert outcomes == {"staged", "refused"}


@settings(max_examples=20, phases=[Phase.generate])
@given(damaged_bytes() | misshapen_json())
def test_any_bytes_are_ranked_or_refused_and_leave_no_file(content):
    with tempfile.TemporaryDirectory() as folder:
        write_tables(folder, {"input": content})
        try:
            summary = citesql.load(Path(folder, "input"), db=Path(folder, "any.duckdb"))
        except citesql.CitesqlError:
            assert [path.name for path in Path(folder).iterdir()] == ["input"]
        else:
            found = results(Path(folder, "any.duckdb"))
            assert len(found["papers"]) == summary.papers


def test_any_order_or_repetition_of_loads_gives_the_same_database():
    files = SMALL | EXPORTS
    write_tables("data", files)
    views = (
        "papers",
        "scholars",
        "authorships",
        "paper_citations",
        "scholar_standings",
        "data_problems",
        "corpus",
    )
    citesql.load("data", mix_databases=True)
    expected = results(views=views)

    @settings(max_examples=4, phases=[Phase.generate])
    @given(
        st.permutations([*files, "wos.txt", "papers.csv"]),
        st.sets(st.integers(1, len(files)), min_size=2, max_size=3),
    )
    def load_in_turns(order, cuts):
        with tempfile.TemporaryDirectory() as folder:
            db, bounds = Path(folder, "turns.duckdb"), [0, *sorted(cuts), len(order)]
            for start, end in itertools.pairwise(bounds):
                citesql.load(
                    [Path("data", name) for name in order[start:end]], db=db, mix_databases=True
                )
            assert results(db, views) == expected

    load_in_turns()
