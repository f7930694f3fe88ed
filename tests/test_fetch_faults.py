"""Whatever goes wrong on the way, a fetch gives what a clean one gives, or changes nothing.

CITESQL_FAULTS sets the number of seeded runs.
"""

import os
import random
import re
import shutil
from pathlib import Path

import pytest
from fake_openalex import Author, FakeOpenAlex, Partial, Refusal
from helpers import RESULTS, results

import citesql

PEOPLE = [f"A5{number:09}" for number in range(5)]
ON_ROSTER = PEOPLE[:4]
VIEWS = (*RESULTS, "paper_citations")
CLEAR_REFUSALS = "budget is spent|though asked again|failed 6 times"


def populate(fake, is_later):
    """Three pages of works, some of them much cited early on. Later they have more of both."""
    rng = random.Random(0)
    fake.authors = {id_: Author() for id_ in PEOPLE}
    for number in range(280 if is_later else 230):
        year = rng.randint(2003, 2020)
        cited = {year + rng.randint(0, 5): rng.randint(0, 3), 2021: 1}
        if number % 100 == 0:
            year, cited = 2002, {2003: 60, 2006: 50, 2012: 2}
        fake.add(f"W{number + 1}", year, rng.sample(PEOPLE, rng.randint(1, 2)), cited)
    for number in range(0, 230, 4) if is_later else ():
        fake.cite(f"W{number + 1}", fake.works[f"W{number + 1}"].year + 1, 1)


def fetch(db):
    citesql.fetch_openalex(roster=db.with_name("roster.csv"), db=db)
    return results(db, VIEWS)


@pytest.fixture(scope="module")
def earlier(tmp_path_factory):
    db = tmp_path_factory.mktemp("faults") / "earlier.duckdb"
    lines = [f"person{number},{id_}" for number, id_ in enumerate(ON_ROSTER)]
    db.with_name("roster.csv").write_text("\n".join(["scholar_id,openalex_id", *lines]))
    with pytest.MonkeyPatch.context() as patch, FakeOpenAlex().in_use(patch) as fake:
        populate(fake, is_later=False)
        fetch(db)
    return db


@pytest.fixture(scope="module")
def clean(earlier):
    """What a fetch without faults gives, after a merge or with none."""
    known = {}

    def outcome(merge):
        if merge not in known:
            with pytest.MonkeyPatch.context() as patch, FakeOpenAlex().in_use(patch) as fake:
                populate(fake, is_later=True)
                if merge:
                    fake.merge(*merge)
                known[merge] = fetch(Path(shutil.copy(earlier, earlier.with_name("clean.duckdb"))))
        return known[merge]

    return outcome


@pytest.mark.parametrize("seed", range(int(os.environ.get("CITESQL_FAULTS", "4"))))
def test_a_fetch_ends_as_a_clean_one_or_changes_nothing(earlier, clean, monkeypatch, seed):
    rng = random.Random(seed)
    db = Path(shutil.copy(earlier, earlier.with_name(f"{seed}.duckdb")))
    before = results(db, VIEWS)
    merge = (PEOPLE[0], rng.choice([PEOPLE[1], PEOPLE[4]]))

    def fault():
        partial = Partial(rng.choice([0, 0.3, 0.9, 0.99]), rng.randrange(999), rng.random() < 0.5)
        return rng.choices([None, partial, Refusal(500, "Oops")], [5, 4, 1])[0]

    with FakeOpenAlex().in_use(monkeypatch) as fake:
        populate(fake, is_later=True)
        fake.faults = [fault() for _ in range(40)]
        fake.faults[rng.randrange(12)] = lambda _: fake.merge(*merge)
        for fake.day in range(30):
            fake.budget = rng.randint(2, 14)
            try:
                outcome = fetch(db)
                break
            except citesql.CitesqlError as error:
                assert re.search(CLEAR_REFUSALS, str(error))
            assert results(db, VIEWS) == before
        else:
            pytest.fail("The fetch never finished, although the faults had stopped.")
    assert outcome != before
    # A merge that comes after the works were listed is for the next fetch to see.
    assert outcome == clean(merge) or outcome == clean(None)
