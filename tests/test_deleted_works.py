"""A snapshot's deleted_ids.csv. test_spark_cluster.py has one too."""

import gzip
import json
from pathlib import Path

import pytest
from fake_openalex import FakeOpenAlex
from helpers import problems, rows

import citesql

DELETED = Path("snapshot/data/works/deleted_ids.csv")


@pytest.fixture
def snapshot(monkeypatch):
    with FakeOpenAlex().in_use(monkeypatch) as fake:
        fake.add("W1", 2013, ["A5000000001"], {2014: 2, 2015: 2, 2016: 2})
        fake.add("W2", 2013, ["A5000000001"], {2014: 1})
        records = {id_: fake.record(id_) for id_ in fake.works}
    # Deleted since, so OpenAlex's counts no longer have its citation.
    records["W3"] = records["W2"] | {"id": "W3", "title": "Gone", "referenced_works": ["W1"]}
    part = DELETED.with_name("updated_date=2017-03-01") / "part_0000.gz"
    part.parent.mkdir(parents=True)
    lines = [json.dumps(record | {"updated_date": "2017-03-01"}) for record in records.values()]
    part.write_bytes(gzip.compress("\n".join(lines).encode()))
    DELETED.write_text(
        "work_id,deleted_date\nhttps://openalex.org/W3,2017-04-01\nW404,2017-04-01\n"
    )


def cited_papers():
    return rows("select paper_id from papers where year = 2013 order by 1")


def test_a_load_drops_deleted_works_and_follows_the_list(snapshot):
    citesql.load("snapshot", all_authors=True)
    assert cited_papers() == [("W1",), ("W2",)]
    assert rows("select paper_id from authorships order by 1") == [("W1",), ("W2",)]
    assert [kind for kind, subject in problems() if subject == "W3"] == ["deleted by OpenAlex"]
    DELETED.write_text("work_id,deleted_date\nW2,2017-05-01\nW3,2017-04-01\n")
    citesql.load("snapshot")
    assert cited_papers() == [("W1",)]
    citesql.unload(DELETED)
    assert cited_papers() == [("W1",), ("W2",), ("W3",)]


def test_a_users_own_table_keeps_its_papers_and_a_damaged_list_is_refused(snapshot):
    Path("papers.csv").write_text("paper_id,year\nW3,2013\n")
    citesql.load("papers.csv", DELETED)
    assert cited_papers() == [("W3",)]
    DELETED.write_text("work_id,deleted_date\nA12,2017-05-01\n")
    with pytest.raises(citesql.CitesqlError, match="'A12' as deleted, which is not a work's id"):
        citesql.load(DELETED)
