"""A simulated world of scholars for the local server, with its true standings worked out apart."""

import datetime
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from fake_openalex import Author

LAST_YEAR = datetime.date.today().year - 1
INSTITUTIONS = {"I1": ("01aaaaa11", "North College"), "I2": ("02bbbbb22", "South College")}
FLAWS = ("fragment", "namesake's early paper", "many fields", "split")


@dataclass
class Scholar:
    id: str
    topic: str
    institution: str
    flaw: str | None
    # Each paper's year and its total of citations.
    papers: list

    @cached_property
    def table(self):
        return np.array(self.papers)

    @cached_property
    def start(self):
        return min(year for year, _ in self.papers)

    @cached_property
    def is_plausible(self):
        years = sorted({year for year, _ in self.papers})
        return not self.flaw and len(self.papers) >= 5 and 1 <= max(np.diff(years), default=0) <= 10


def populate(fake, size, seed=0):
    """Scholars differ in talent, in output, and in how long they go on publishing."""
    rng = np.random.default_rng(seed)
    fake.institutions = INSTITUTIONS
    world = []
    for number in range(size):
        start = LAST_YEAR - int(rng.integers(2, 30))
        active = np.arange(start, min(start + int(rng.geometric(0.08)), LAST_YEAR) + 1)
        years = [start, *np.repeat(active, rng.poisson(rng.lognormal(0.1, 0.5), len(active)))]
        flaw = FLAWS[number // 10 % len(FLAWS)] if number % 10 == 9 else None
        if flaw == "fragment":
            years = [start] * 6
        elif flaw == "namesake's early paper":
            years.append(start - 25)
        topic, institution = "T2" if number % 7 == 0 else "T1", "I1" if number % 3 else "I2"
        scholar = Scholar(f"A5{number:09}", topic, institution, flaw, [])
        orcid = f"0000-0001-{number // 1000:04}-{number % 1000:03}X"
        fake.authors[scholar.id] = Author(orcid, None, (topic,), institution)
        if flaw == "split":
            fake.authors[f"A6{number:09}"] = Author(orcid)
        talent = rng.normal(0, 0.6)
        for place, year in enumerate(map(int, years)):
            rate = rng.lognormal(talent, 1)
            total = int(rng.poisson(rate * (LAST_YEAR - year + 1)))
            cited = Counter(rng.integers(year, LAST_YEAR + 1, min(total, 3)).tolist())
            cited[LAST_YEAR] += total - cited.total()
            field = f"Field {place}" if flaw == "many fields" else "Physics"
            fake.add(
                f"W{len(fake.works) + 1}",
                year,
                [scholar.id],
                field_name=field,
                cited_elsewhere=+cited,
            )
            scholar.papers.append((year, total))
        world.append(scholar)
    return world


def eligible(world, person):
    return [
        other
        for other in world
        if other is not person
        and other.topic == person.topic
        and other.is_plausible
        and other.start <= person.start
    ]


def standings(person, peers, papers_among=None):
    """The person's percentile at each career age, scoring papers by their totals within a year.

    Papers are ranked among those of the peers, unless other scholars are given for that.
    """
    scholars = [*peers, person]
    owner = np.repeat(np.arange(len(scholars)), [len(each.papers) for each in scholars])
    year, total = np.concatenate([each.table for each in scholars]).T
    their_year, their_total = np.concatenate([each.table for each in papers_among or peers]).T
    score = np.zeros(len(year))
    for published in np.unique(year):
        of_year = year == published
        score[of_year] = _mid_rank(their_total[their_year == published], total[of_year])
    age = year - np.array([each.start for each in scholars])[owner]
    gains = np.zeros((len(scholars), LAST_YEAR + 1 - year.min()))
    np.add.at(gains, (owner, age), score)
    careers = gains.cumsum(axis=1).round(9)[:, : LAST_YEAR + 1 - person.start]
    return np.array([_mid_rank(at_age[:-1], at_age[-1]) for at_age in careers.T])


def interval(share, peers, z=1.959963984540054):
    """Wilson's, at 95%."""
    middle, spread = 2 * peers * share + z**2, z * np.sqrt(z**2 + 4 * peers * share * (1 - share))
    return (middle - spread) / (2 * (peers + z**2)), (middle + spread) / (2 * (peers + z**2))


def _mid_rank(among, values):
    ordered = np.sort(among)
    return (ordered.searchsorted(values) + ordered.searchsorted(values, "right")) / 2 / len(ordered)
