import pytest
from helpers import SMALL, write_tables

import citesql
from citesql.db import lookup

NAMES = [
    "Ann B. Lee",
    "Bonn, D. A.",
    "Kim, Jo A.",
    "Kim, Jo B.",
    "Max Q Roe",
    "Max Roe",
    "王 小 明",
]


def test_a_name_without_its_middle_initial_finds_only_its_one_match():
    roster = "scholar_id,name\n" + "".join(f's{n},"{name}"\n' for n, name in enumerate(NAMES, 1))
    citesql.load(write_tables("data", SMALL | {"scholars.csv": roster}))
    with citesql.connect() as con:
        for typed, found in {"lee, ann": "s1", "D. Bonn": "s2", "Max Roe": "s6"}.items():
            assert lookup.find_scholar(con, typed) == found
        for typed in ("Jo Kim", "A. Bonn", "Bonn", "B. Lee", "Ann C. Lee", "王 小"):
            with pytest.raises(citesql.CitesqlError, match="candidates"):
                lookup.find_scholar(con, typed)
