"""Simulated inputs in the formats that make_corpus.py does not write, and DuckDB's rival readings.

Every function is seeded, and gives citations through LAST_YEAR.
"""

import csv
import gzip
import json
import random
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.csv

from citesql.ingest.readers.openalex import FIELDS

LAST_YEAR = 2016
REFERENCES_A_PAPER = 62  # 50 million then join about 800,000 papers, as at scale 1.
PAPERS_A_SCHOLAR = 56
WORDS = [
    f"{a}{b}{c}" for a in "bcdfglmnprst" for b in "aeiou" for c in ("ntic", "lar", "tion", "s")
]
OPENALEX = "https://openalex.org/"


def write_reference_list(folder: Path, references: int, seed: int) -> None:
    """papers.csv, authorships.csv and references.csv. One reference in a hundred is a repeat."""
    rng = np.random.default_rng(seed)
    papers = references // REFERENCES_A_PAPER
    years = np.sort(LAST_YEAR - rng.exponential(11, papers).astype(int) % 55)
    ids = _ids("W", rng.permutation(papers))
    authors = _ids("A", rng.integers(0, papers // PAPERS_A_SCHOLAR + 1, papers))
    folder.mkdir(parents=True, exist_ok=True)
    unquoted = pa.csv.WriteOptions(quoting_style="none")
    pa.csv.write_csv(pa.table({"paper_id": ids, "year": years}), folder / "papers.csv", unquoted)
    pa.csv.write_csv(
        pa.table({"paper_id": ids, "scholar_id": authors}), folder / "authorships.csv", unquoted
    )
    appeal = np.cumsum(rng.lognormal(0, 1.2, papers))
    schema = pa.schema({"citing_id": pa.string(), "cited_id": pa.string()})
    with pa.csv.CSVWriter(folder / "references.csv", schema, write_options=unquoted) as writer:
        for start in range(0, references, 1_000_000):
            rows = np.arange(start, min(start + 1_000_000, references))
            citing = 1 + rows * (papers - 1) // references
            # An earlier paper, in proportion to its appeal, and more often a recent one.
            cited = np.searchsorted(appeal, appeal[citing - 1] * rng.power(3, len(rows)))
            row = rows - start - (rng.random(len(rows)) < 0.01)
            writer.write(pa.table([ids.take(citing[row]), ids.take(cited[row])], schema=schema))


def count_references(folder: Path) -> str:
    """The rival: read the list, drop repeats and count each paper's citations."""
    return f"""
        create table counts as
        select cited_id, count(*) as citations
        from (select distinct citing_id, cited_id from read_csv('{folder / "references.csv"}'))
        group by cited_id
    """


def write_openalex(folder: Path, works: int, seed: int, parts: int = 1, gz: bool = False) -> None:
    """JSON Lines of about 13 kB a work, most of it in fields that a ranking does not use."""
    rng = random.Random(seed)
    folder.mkdir(parents=True, exist_ok=True)
    unused = [_unused_fields(rng) for _ in range(200)]
    for part in range(parts):
        path = folder / f"part_{part:04}.jsonl{'.gz' if gz else ''}"
        with gzip.open(path, "wt", 1, "utf-8") if gz else path.open("w", encoding="utf-8") as file:
            for number in range(part * works // parts, (part + 1) * works // parts):
                work = json.dumps(_work(rng, number, works), ensure_ascii=False)
                file.write(f"{work[:-1]}, {rng.choice(unused)[1:]}\n")


def scan_openalex(folder: Path) -> str:
    """The rival: read the fields that citesql uses into a table."""
    columns = {name: _sql_type(shape) for name, shape in FIELDS.items()}
    return f"""
        create table works as
        from read_json('{folder}/*.jsonl*', format = 'newline_delimited', columns = {columns})
    """


def write_web_of_science(folder: Path, files: int, seed: int, papers: int = 56) -> None:
    """One Citation Report a scholar, of `papers` on average. A fifth are shared with another."""
    rng = random.Random(seed)
    folder.mkdir(parents=True, exist_ok=True)
    years = range(1900, LAST_YEAR + 2)
    header = [
        *("Title", "Authors", "Corporate Authors", "Editors", "Book Editors", "Source Title"),
        *("Publication Date", "Publication Year", "Volume", "Issue", "Part Number", "Supplement"),
        *("Special Issue", "Beginning Page", "Ending Page", "Article Number", "DOI"),
        *("Conference Title", "Conference Date", "Total Citations", "Average per Year", *years),
    ]
    earlier: list[list[object]] = []
    for number in range(files):
        own = [_report_row(rng, years) for _ in range(rng.randint(papers // 5, papers * 7 // 5))]
        shared = rng.sample(earlier, min(len(earlier), papers // 5))
        with (folder / f"report_{seed}_{number}.txt").open("w", encoding="utf-8-sig") as file:
            file.write(f"AUTHOR IDENTIFIERS: (A-{seed}{number:04}-2008)\nTimespan=All years.\n\n")
            writer = csv.writer(file, quoting=csv.QUOTE_ALL, lineterminator="\n")
            writer.writerows([header, *own, *shared])
        earlier = own


def write_titled_papers(folder: Path, papers: int, seed: int) -> None:
    """papers.csv with titles, venues and most DOIs, and one scholar's export of some of them.

    The export's papers are the table's first. Every other one lacks its DOI, and only its title matches.
    """
    rng = random.Random(seed)
    folder.mkdir(parents=True, exist_ok=True)
    with (folder / "papers.csv").open("w") as table, (folder / "export.csv").open("w") as export:
        table.write("paper_id,year,title,venue,doi\n")
        export.write("Authors,Title,Year,Source title,Cited by,DOI\n")
        for number in range(papers):
            year, title = rng.randint(1985, LAST_YEAR), _phrase(rng, 9)
            venue = f"Journal of {rng.choice(WORDS)}"
            doi = f"10.1000/x{number}" if rng.random() < 0.8 else ""
            table.write(f"W{1_000_000 + number},{year},{title},{venue},{doi}\n")
            if number < PAPERS_A_SCHOLAR:
                export.write(f"Doe J.,{title.upper()},{year},{venue},1,{doi * (number % 2)}\n")


def _ids(prefix: str, numbers: np.ndarray) -> pa.Array:
    return pc.binary_join_element_wise(prefix, pa.array(numbers + 1_000_000).cast(pa.string()), "")


def _phrase(rng: random.Random, words: int) -> str:
    return " ".join(rng.choices(WORDS, k=words)).capitalize()


def _yearly_counts(rng: random.Random, published: int) -> dict[int, int]:
    rate = rng.lognormvariate(0.5, 1.1)
    return {year: int(rng.expovariate(1 / rate)) for year in range(published, LAST_YEAR + 2)}


def _work(rng: random.Random, number: int, works: int) -> dict[str, Any]:
    published, title = rng.randint(2005, LAST_YEAR), _phrase(rng, 9)
    counts = _yearly_counts(rng, published)
    authors = [rng.randrange(works) for _ in range(min(int(rng.lognormvariate(1.3, 0.8)) + 1, 100))]
    return {
        "id": f"{OPENALEX}W{2_000_000_000 + number}",
        "doi": f"https://doi.org/10.1000/x{number}" if rng.random() < 0.8 else None,
        "title": title,
        "display_name": title,
        "publication_year": published,
        "type": "article",
        "primary_location": {"source": {"display_name": f"Journal of {rng.choice(WORDS)}"}},
        "primary_topic": {"field": {"display_name": rng.choice(WORDS[:26])}},
        "authorships": [_authorship(author) for author in authors],
        "cited_by_count": sum(counts.values()),
        "counts_by_year": [
            {"year": year, "cited_by_count": count}
            for year, count in reversed(counts.items())
            if count and year >= 2012
        ],
        "is_retracted": False,
        "is_paratext": False,
        "updated_date": f"{LAST_YEAR + 1}-06-01T08:55:55.761014",
    }


def _authorship(author: int) -> dict[str, Any]:
    name = f"{WORDS[author % 239].title()} {WORDS[author % 233].title()}é"
    orcid = f"https://orcid.org/0000-0002-{author // 10_000:04}-{author % 10_000:04}"
    institution = f"{OPENALEX}I{40_000_000 + author % 5000}"
    address = f"Department of {WORDS[author % 97]}, University of {WORDS[author % 89]}, UK"
    return {
        "author_position": "middle",
        "author": {
            "id": f"{OPENALEX}A{5_000_000_000 + author}",
            "display_name": name,
            "orcid": orcid if author % 2 else None,
        },
        "institutions": [{"id": institution, "display_name": address, "lineage": [institution]}],
        "countries": ["GB"],
        "is_corresponding": False,
        "raw_author_name": name,
        "raw_affiliation_strings": [address],
        "affiliations": [{"raw_affiliation_string": address, "institution_ids": [institution]}],
    }


def _unused_fields(rng: random.Random) -> str:
    def links(count: int) -> list[str]:
        return [f"{OPENALEX}W{rng.randrange(10**9, 5 * 10**9)}" for _ in range(count)]

    def tags(count: int) -> list[dict[str, Any]]:
        return [
            {"id": link, "display_name": _phrase(rng, 3), "level": 2, "score": rng.random()}
            for link in links(count)
        ]

    abstract: dict[str, list[int]] = {}
    for position, word in enumerate(rng.choices(WORDS, k=200)):
        abstract.setdefault(word, []).append(position)
    return json.dumps(
        {
            "topics": tags(6),
            "keywords": tags(8),
            "concepts": tags(18),
            "referenced_works": links(rng.randint(0, 80)),
            "related_works": links(10),
            "abstract_inverted_index": abstract,
        }
    )


def _sql_type(shape: str | list[Any] | dict[str, Any]) -> str:
    if isinstance(shape, list):
        return f"{_sql_type(shape[0])}[]"
    if isinstance(shape, dict):
        return f"struct({', '.join(f'{name} {_sql_type(part)}' for name, part in shape.items())})"
    return shape


def _report_row(rng: random.Random, years: range) -> list[object]:
    published, page = rng.randint(1985, LAST_YEAR), rng.randint(1, 9000)
    counts = _yearly_counts(rng, published)
    total = sum(counts.values())
    authors = "; ".join(f"{_phrase(rng, 1)}, A." for _ in range(rng.randint(1, 9)))
    doi = f"10.1000/{rng.getrandbits(48):x}" if rng.random() < 0.8 else ""
    return [
        *(_phrase(rng, 9), authors, "", "", "", f"JOURNAL OF {rng.choice(WORDS).upper()}"),
        *(f"MAY {published}", published, published - 1950, 4, "", "", "", page, page + 9, "", doi),
        *("", "", total, f"{total / len(counts):.2f}", *(counts.get(year, 0) for year in years)),
    ]
