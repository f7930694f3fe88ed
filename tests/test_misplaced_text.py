"""Text that does not belong is refused in a sentence that names the cause, wherever it stands."""

import json

import pytest
from helpers import load

import citesql
from citesql.ingest.readers import line_blocks

UNDECODABLE = b"\x81\x8d\x8f\x90\x9d"


def test_a_late_openalex_work_in_no_known_encoding(monkeypatch):
    monkeypatch.setattr(line_blocks, "BLOCK_BYTES", 256)
    work = {"publication_year": 2015, "counts_by_year": []}
    lines = [json.dumps({"id": f"W{number}", "title": f"T{number}"} | work) for number in range(50)]
    text = "\n".join(lines).encode().replace(b"T49", UNDECODABLE)
    with pytest.raises(citesql.CitesqlError, match=r"works\.jsonl is not text in UTF-8"):
        load({"works.jsonl": text})


@pytest.mark.parametrize("other", ["1", "yes"])
def test_a_flag_is_judged_alike_whatever_its_neighbours(other):
    with pytest.raises(citesql.CitesqlError, match="line 3, column tenured: '01' is not true or"):
        load({"scholars.csv": f"scholar_id,tenured\na,{other}\nb,01\n"})


@pytest.mark.parametrize("above", ["# saved on Monday", "```json"])
def test_json_under_other_text(above):
    work = json.dumps({"id": "W1", "publication_year": 2015, "counts_by_year": []})
    with pytest.raises(citesql.CitesqlError, match="has JSON from line 2, under other text"):
        load({"works.jsonl": f"{above}\n{work}\n"})
