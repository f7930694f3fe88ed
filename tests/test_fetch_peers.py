"""A sample of peers from the local server. CITESQL_WORLD=full runs the study of its accuracy in full."""

import os
import random
import re
from contextlib import closing
from pathlib import Path

import numpy as np
import openalex_world
import pytest
from fake_openalex import FakeOpenAlex
from helpers import history, results, rows
from openalex_world import LAST_YEAR, eligible, interval, standings

import citesql
from citesql.openalex import eligibility, sampling
from citesql.openalex.client import Client
from citesql.openalex.downloading import Download
from citesql.openalex.earlier import Earlier
from citesql.openalex.jobs import job_for
from citesql.openalex.journal import Journal


@pytest.fixture
def api(monkeypatch):
    with FakeOpenAlex().in_use(monkeypatch) as fake:
        yield fake


@pytest.fixture
def world(api):
    return openalex_world.populate(api, 200)


@pytest.fixture
def person(world):
    return next(
        each
        for each in world
        if each.is_plausible and each.topic == "T1" and 6 <= LAST_YEAR - each.start <= 10
    )


def members(db="citesql.duckdb"):
    return {id_ for (id_,) in rows("select scholar_id from scholars where sampled_peer", db)}


def career(person, db="citesql.duckdb"):
    return rows(
        "select p5_percentile, p5_percentile_low, p5_percentile_high from scholar_standings "
        f"where benchmark = 'peers' and scholar_id = '{person.id}' order by age",
        db,
    )


def drawn(person, peers=None, seed=None, rors=()):
    """The ids of the peers that a fetch downloads, without the load that follows."""
    job = job_for([], None, None, person.id, list(rors), peers, seed)
    with (
        closing(Journal(Path("drawn"), job.name)) as journal,
        closing(Client(journal, None)) as client,
    ):
        download = Download(client, job, Earlier({}, set(), [], None), None)
        download.estimate()
        _, *parts = download.parts()
        journal.forget()
    return {part.owner for part in parts}


def test_the_command_estimates_first(api, person, cli):
    orcid, rors = api.authors[person.id].orcid, ["01aaaaa11", "https://ror.org/02bbbbb22"]
    done = cli("fetch", "openalex", "--peers-of", orcid, "--institution", *rors, "--dry-run")
    assert "to find peers among" in done.stderr and "lineage%3AI1%7CI2" in api.served[-1]
    assert (api.budget, list(Path().iterdir())) == (998, [])


def test_an_orcid_gives_a_described_benchmark_and_a_standing_in_it(api, world, person):
    rors = ["01aaaaa11", "02bbbbb22"]
    citesql.fetch_openalex(peers_of=api.authors[person.id].orcid, institutions=rors, peers=20)
    assert not [request for request in api.served if "cites" in request]
    peers = [each for each in eligible(world, person) if each.id in members()]
    assert len(peers) == len(members()) == 20
    expected = standings(person, peers)
    assert np.array(career(person)) == pytest.approx(
        np.column_stack([expected, *interval(expected, 20)])
    )
    ((score, description),) = rows(
        "select paper_score, description from benchmarks where benchmark = 'peers'"
    )
    assert score == "latest"
    for fact in ("seed 1", "Topic T1", "North College or South College", f"after {person.start}"):
        assert fact in description
    assert "a junior stands lower" in description


def test_every_eligible_author_and_no_other_can_be_drawn(api, world, person, caplog):
    found = drawn(person, rors=["01aaaaa11"])
    assert found == {each.id for each in eligible(world, person) if each.institution == "I1"}
    assert f"Only {len(found)} of the 200 peers" in caplog.text


def test_a_later_fetch_updates_the_same_people_and_another_seed_draws_others(api, world, person):
    citesql.fetch_openalex(peers_of=person.id, peers=20)
    first = members()
    merged, busy, *_ = sorted(first)
    api.index += 1
    api.add("W0", LAST_YEAR, [busy])
    api.merge(merged, world[0].id)
    before = set(rows("select paper_id, scholar_id from authorships"))
    summary = citesql.fetch_openalex(peers_of=api.authors[person.id].orcid)
    assert members() == first
    assert set(rows("select paper_id, scholar_id from authorships")) == before | {("W0", busy)}
    assert "the works of 19 peers" in str(summary) and "earlier papers stay" in str(summary)

    with pytest.raises(citesql.CitesqlError, match=f"holds the peers of {person.id}"):
        citesql.fetch_openalex(peers_of=busy)
    citesql.fetch_openalex(peers_of=person.id, seed=2)
    assert len(members()) == 20 and members() != first
    assert rows("select count(*) from scholars") == [(21,)]


def test_early_years_are_bought_on_request_and_then_kept(api, world, person):
    for work in api.works.values():
        work.cited_elsewhere = {y: n for y, n in work.cited_elsewhere.items() if y >= 2012}
    citesql.fetch_openalex(peers_of=person.id, peers=20)
    ((old,),) = rows("select min(paper_id) from papers where year = (select min(year) from papers)")
    api.cite(old, 2010, 3)
    assert 2010 not in history(old)
    citesql.fetch_openalex(peers_of=person.id, early_years=True)
    api.served.clear()
    citesql.fetch_openalex(peers_of=person.id)
    assert history(old)[2010] == 3
    assert not [request for request in api.served if "cites" in request]


def test_a_sample_resumes_after_a_spent_budget(api, person):
    clean = drawn(person, 20)
    api.budget = 6
    with pytest.raises(citesql.CitesqlError, match="budget is spent"):
        drawn(person, 20)
    api.budget, api.day, api.index = 1000, 1, 1
    assert drawn(person, 20) == clean


def test_what_cannot_give_a_fair_sample_is_refused(api, world, person, small):
    before = results()
    oldest = min((each for each in world if each.is_plausible), key=lambda each: each.start)
    for options, message in [
        ({"peers_of": oldest.id}, "a benchmark needs 20"),
        ({"peers_of": person.id, "institutions": "09zzzzz99"}, "no institution with the ROR"),
        ({"peers_of": person.id, "institutions": "North,type:x"}, "takes ROR ids"),
        ({"peers_of": person.id, "peers": 5}, "--peers must be from 20"),
        ({"authors": person.id, "peers": 50}, "go with --peers-of"),
    ]:
        with pytest.raises(citesql.CitesqlError, match=message):
            citesql.fetch_openalex(**options)
    assert results() == before
    citesql.add_benchmark("peers", scholars="tenured")
    api.arrivals.clear()
    with pytest.raises(citesql.CitesqlError, match="'peers' of its own"):
        citesql.fetch_openalex(peers_of=person.id)
    assert api.arrivals == []


def test_screening_stops_within_its_share_of_the_credits(api, world, person, monkeypatch):
    monkeypatch.setattr(sampling, "WORKS_PER_PEER", 6)
    found = drawn(person)
    asked = {
        id_
        for request in api.served
        if "works?" in request
        for id_ in re.findall(r"A5\d{9}", request)
    }
    listed = sum(len(each.papers) for each in world if each.id in asked - {person.id})
    assert 1100 < listed <= 6 * 200
    assert 20 <= len(found) < len(eligible(world, person))


@pytest.mark.parametrize(
    ("years", "start"),
    [
        ([2000, 2001, 2003], 2000),
        ([1960, 2000, 2001, 2003], 2000),
        ([2000, 2001, 2002, 2020], 2000),
    ],
)
def test_a_namesakes_early_paper_does_not_set_the_career_age(years, start):
    assert eligibility.career_start([{"publication_year": year} for year in years]) == start


def is_within_interval(truth, sampled, peers):
    low, high = interval(sampled, peers)
    return (low <= truth) & (truth <= high)


def test_sampled_standings_agree_with_those_among_all_eligible_peers(api):
    """The standings and intervals are worked out here. A test above shows that a database has the same."""
    is_full = os.environ.get("CITESQL_WORLD") == "full"
    size, peers, draws = (20_000, 200, 60) if is_full else (1_000, 25, 8)
    world = openalex_world.populate(api, size)
    people = [
        each
        for each in world
        if each.is_plausible and each.topic == "T1" and LAST_YEAR - each.start < 20
    ]
    covered, covered_if_papers_known, errors, costs = [], [], [], []
    for seed, person in enumerate(random.Random(1).sample(people, draws)):
        api.budget = 1000
        ids, everyone = drawn(person, peers, seed), eligible(world, person)
        sample = [each for each in everyone if each.id in ids]
        assert len(sample) == len(ids) == peers
        truth, sampled = standings(person, everyone), standings(person, sample)
        covered.append(is_within_interval(truth, sampled, peers))
        with_true_papers = standings(person, sample, papers_among=everyone)
        covered_if_papers_known.append(is_within_interval(truth, with_true_papers, peers))
        errors.append(abs(sampled[-1] - truth[-1]))
        costs.append(1000 - api.budget)
    at_any_age = np.concatenate(covered)
    print(
        f"Within the interval: {sum(ages[-1] for ages in covered)} of {len(covered)} current "
        f"standings, and {at_any_age.sum()} of {len(at_any_age)} at any age. Mean error "
        f"{np.mean(errors):.3f}. Credits: {min(costs)} to {max(costs)}."
    )
    # The interval allows for which careers were drawn, and for that it holds its level. It leaves
    # out that papers too are ranked within the sample, so in the long run it holds 90%.
    assert np.concatenate(covered_if_papers_known).mean() >= 0.93
    assert at_any_age.mean() >= 0.85
