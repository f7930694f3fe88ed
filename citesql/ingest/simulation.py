"""A seeded, simulated corpus: careers, co-authors, fields, venues, tenure and citations."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray
from scipy.special import ndtr

from citesql.udfs.curves import DEFAULT_M
from citesql.udfs.lists import owners, starts

LAST_YEAR = 2024
LONGEST_CAREER = 45
# Each field has these venues, from the most selective down.
VENUES = "ABC"
# Each field's interests, typical papers a year, and typical fitness.
FIELDS = {
    "Biology": ("cell biology; genetics", 3.0, 1.0),
    "Computer science": ("databases; machine learning", 3.2, 0.7),
    "Economics": ("labour markets; trade", 1.3, 0.7),
    "Mathematics": ("probability; number theory", 1.5, 0.35),
    "Physics": ("condensed matter; optics", 3.5, 0.8),
}

Array = NDArray[Any]


def simulate(scholars: int, seed: int) -> dict[str, pa.Table]:
    """The plain tables of a corpus whose citations are complete through LAST_YEAR."""
    rng = np.random.default_rng(seed)
    interests, pace, appeal = (np.array(column) for column in zip(*FIELDS.values(), strict=True))
    field = np.sort(rng.integers(len(FIELDS), size=scholars))
    talent = rng.normal(size=scholars)
    years_active = np.ceil(LONGEST_CAREER * rng.beta(1.6, 2.6, scholars)).astype(np.int64)
    years_active[0] = max(years_active[0], 20)  # Even the smallest corpus has somebody tenured.
    first_year = LAST_YEAR - years_active + 1
    tenured = (years_active > 9) & (talent + rng.normal(size=scholars) > -0.3)
    tenured[0] = True

    yearly_output = pace[field] * np.exp(0.25 * talent + rng.normal(0, 0.45, scholars))
    author, year = _publications(rng, years_active, yearly_output)
    shared, coauthor = _coauthors(rng, author, year, field, first_year)
    merit = 0.3 * talent[author] + rng.normal(0, 0.55, len(author))
    tier = np.digitize(-merit + rng.normal(0, 0.4, len(author)), [-0.7, 0.2])
    fitness = np.minimum(appeal[field[author]] * np.exp(merit), 6)
    cited, cited_in, citations = _citations(rng, year, fitness)

    paper_ids = _numbered("sim-p", len(author))
    scholar_ids = _numbered("sim-s", scholars)
    field_names = pa.array(list(FIELDS))
    venues = pa.array([f"Simulated {name} {letter}" for name in FIELDS for letter in VENUES])
    ranked_authors = 1 + np.bincount(shared, minlength=len(author))
    return {
        "papers": pa.table(
            {
                "paper_id": paper_ids,
                "year": year,
                "title": _numbered("Simulated paper ", len(author)),
                "venue": venues.take(field[author] * len(VENUES) + tier),
                "field": field_names.take(field[author]),
                "author_count": ranked_authors + rng.poisson(pace[field[author]] * 0.6),
            }
        ),
        "scholars": pa.table(
            {
                "scholar_id": scholar_ids,
                "name": _numbered("Simulated ", scholars),
                "tenured": tenured,
                "field": field_names.take(field),
                "interests": interests[field],
            }
        ),
        "authorships": pa.table(
            {
                "paper_id": paper_ids.take(np.concatenate((np.arange(len(author)), shared))),
                "scholar_id": scholar_ids.take(np.concatenate((author, coauthor))),
            }
        ),
        "citations": pa.table(
            {"paper_id": paper_ids.take(cited), "year": cited_in, "citations": citations}
        ),
    }


def _publications(
    rng: np.random.Generator, years_active: Array, output: Array
) -> tuple[Array, Array]:
    """Each paper's lead author and year. Output climbs for a decade; a career opens with a paper."""
    scholar = owners(years_active)
    career_age = np.arange(len(scholar)) - starts(years_active)[scholar] + 1
    papers = rng.poisson(output[scholar] * np.minimum(career_age / 10 + 0.2, 1.2))
    papers[career_age == 1] = np.maximum(papers[career_age == 1], 1)
    year = LAST_YEAR - years_active[scholar] + career_age
    return np.repeat(scholar, papers), np.repeat(year, papers)


def _coauthors(
    rng: np.random.Generator, author: Array, year: Array, field: Array, first_year: Array
) -> tuple[Array, Array]:
    """Papers shared with a near colleague of the same field whose career has begun."""
    colleague = (author + rng.integers(1, 8, len(author))) % len(field)
    is_shared = (
        (rng.random(len(author)) < 0.35)
        & (colleague != author)
        & (field[colleague] == field[author])
        & (first_year[colleague] <= year)
    )
    return np.flatnonzero(is_shared), colleague[is_shared]


def _citations(rng: np.random.Generator, year: Array, fitness: Array) -> tuple[Array, Array, Array]:
    """Yearly counts above zero, drawn from the Wang-Song-Barabási process."""
    immediacy = rng.normal(1.7, 0.4, len(year))
    longevity = rng.lognormal(0, 0.2, len(year))
    total, aged_before = np.zeros(len(year)), np.zeros(len(year))
    drawn = []
    for now in range(year.min(), LAST_YEAR + 1):
        live = np.flatnonzero(year <= now)
        aged = ndtr((np.log(now - year[live] + 0.5) - immediacy[live]) / longevity[live])
        chance = np.exp(-fitness[live] * (aged - aged_before[live]))
        new = rng.negative_binomial(DEFAULT_M + total[live], chance)
        aged_before[live] = aged
        total[live] += new
        drawn.append((live[new > 0], np.full(np.count_nonzero(new), now), new[new > 0]))
    papers, years, counts = (np.concatenate(column) for column in zip(*drawn, strict=True))
    return papers, years, counts


def _numbered(prefix: str, count: int) -> pa.Array:
    numbers = pc.utf8_lpad(
        pa.array(np.arange(1, count + 1)).cast(pa.string()), len(str(count)), "0"
    )
    return pc.binary_join_element_wise(prefix, numbers, "")
