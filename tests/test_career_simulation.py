"""The simulation on arrays, with careers whose future is known."""

from dataclasses import replace

import numpy as np
import pytest

from citesql.udfs import career_forecasts, career_intervals, career_replay
from citesql.udfs.career_intervals import HIGH, LOW
from citesql.udfs.career_rows import Careers
from citesql.udfs.career_simulation import Simulation


def made(lengths, yearly, groups=0, members=True):
    """Careers that end in 2020. `yearly` gives the papers of each row from its scholar and age."""
    scholar = np.repeat(np.arange(len(lengths)), lengths)
    age = np.concatenate([np.arange(1, length + 1) for length in lengths])

    def so_far(gains):
        return np.concatenate([np.cumsum(own) for own in np.split(gains, np.cumsum(lengths)[:-1])])

    papers = so_far(yearly(scholar, age).astype(float))
    return Careers(
        scholar,
        2020 - lengths[scholar] + age,
        age,
        age,
        np.broadcast_to(groups, len(lengths))[scholar],
        np.broadcast_to(members, len(lengths))[scholar],
        papers,
        papers / 2,
        so_far(papers * 2),
        np.floor(np.sqrt(papers)),
    )


def by_chance(scholars, seed):
    rng = np.random.default_rng(seed)
    rates = rng.lognormal(1, 0.5, scholars)
    return made(
        rng.integers(1, 36, scholars), lambda who, age: rng.poisson(rates[who]) + (age == 1)
    )


def ranked(careers, rows):
    """By the definition."""
    found = []
    for row in rows:
        is_peer = (careers.age == careers.age[row]) & (
            careers.peer_group == careers.peer_group[row]
        )
        peers = careers.score[is_peer & careers.is_member]
        found.append(np.mean(peers < careers.score[row]) + np.mean(peers == careers.score[row]) / 2)
    return np.array(found)


def test_steady_careers_are_ranked_among_the_peers_that_their_group_will_have():
    rng = np.random.default_rng(1)
    rates = rng.permutation(np.geomspace(2, 40, 120))
    head_starts = rng.integers(0, 300, 120)
    whole = made(
        rng.integers(9, 30, 120),
        lambda who, age: rates[who] + head_starts[who] * (age == 1),
        np.arange(120) % 2,
        np.arange(120) % 5 > 0,
    )
    then = whole.where(whole.year <= 2015)
    found = Simulation(then).standings(then.latest, then.belongs_to("everyone"), 5)
    actual = ranked(whole, whole.latest)
    assert np.abs(found.draws.mean(axis=1) - actual).mean() < 0.01
    assert np.abs(found.if_steady - actual).mean() < 0.01
    assert np.abs(ranked(then, then.latest) - actual).mean() > 0.02

    for scholar in (0, 1, 2):
        score = whole.score.copy()
        score[whole.latest[scholar]] = then.score[then.latest[scholar]]
        stopped = ranked(replace(whole, score=score), whole.latest[[scholar]])
        assert found.if_stopped[scholar] == pytest.approx(stopped[0], abs=0.02)


@pytest.mark.parametrize("scholars", [400, 3000])
def test_intervals_and_chances_hold_as_often_as_they_say(scholars):
    whole = by_chance(scholars, seed=2)
    then = whole.where(whole.year <= 2015)
    records = career_replay.track_records(then, "members", [5])
    *_, found = career_forecasts.year_by_year(
        Simulation(then), then.latest, then.is_member, records
    )
    later = whole.latest[then.scholar[then.latest]]
    actual = ranked(whole, later)
    for place in (LOW, len(career_intervals.SHARES) // 2, HIGH):
        below = np.mean(actual < found.quantiles[:, place])
        assert below == pytest.approx(career_intervals.SHARES[place], abs=0.07)
    low, _, high = found.counts["citations"].T
    assert 0.7 < np.mean((low <= whole.citations[later]) & (whole.citations[later] <= high)) < 0.9


def test_an_outsider_changes_no_members_forecast_and_equal_records_get_equal_ones():
    lengths = np.array([*(np.arange(60) % 20 + 5), 9, 9])
    careers = made(
        lengths, lambda who, age: np.minimum(who, 60) * age % 7, members=np.arange(62) < 60
    )
    members = careers.where(careers.is_member)
    with_them, without = (
        Simulation(each).standings(each.latest, each.is_member, 3).draws
        for each in (careers, members)
    )
    assert with_them[:60] == pytest.approx(without)
    assert with_them[60].tolist() == with_them[61].tolist()


def test_a_year_is_simulated_alike_whichever_were_asked_for_before():
    careers = by_chance(100, seed=3)
    fresh, used = Simulation(careers), Simulation(careers)
    used.standings(careers.latest, careers.is_member, 4)
    first, second = (each.standings(careers.latest, careers.is_member, 2) for each in (fresh, used))
    assert first.draws.tolist() == second.draws.tolist()


def test_unknown_values_give_no_forecast_and_spoil_no_other():
    careers = by_chance(100, seed=3)
    careers.score[careers.scholar == 0] = np.nan
    careers.citations[careers.scholar == 1] = np.nan
    records = career_replay.track_records(careers, "members", [1])
    [found] = career_forecasts.year_by_year(
        Simulation(careers), careers.latest, careers.is_member, records
    )
    assert np.flatnonzero(np.isnan(found.percentile)).tolist() == [0]
    assert np.flatnonzero(np.isnan(found.counts["citations"][:, 1])).tolist() == [1]


def test_papers_from_before_the_clock_started_are_not_taken_for_one_years_work():
    careers = made(np.array([2]), lambda _, age: np.where(age == 1, 18, 2))
    clocked = replace(careers, years_publishing=careers.age + 8)
    assert clocked.pace(clocked.papers, clocked.latest, 3).tolist() == [2]


def test_a_range_of_whole_numbers_comes_as_near_to_80_percent_as_it_can():
    draws = np.array([[0] * 15 + [1] * 5, [0] * 11 + [1] * 6 + [2] * 3, range(20)])
    assert career_intervals.count_range(draws).tolist() == [[0, 0, 0], [0, 0, 1], [2, 10, 17]]
