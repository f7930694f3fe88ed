"""Small exports in each vendor's layout, written from a few facts about each paper."""

import json
from dataclasses import dataclass, field


@dataclass
class Paper:
    title: str
    year: int
    cited: dict = field(default_factory=dict)
    doi: str = ""
    venue: str = "Journal of Tests"
    volume: str = "1"
    page: str = "1"


def web_of_science(papers, through, search="AUTHOR: (Family, Given)"):
    years = range(1990, through + 1)
    header = [f"Spalte {number}" for number in range(21)]
    header[16] = "DOI"
    lines = [[*header, *years]]
    for paper in papers:
        cells = [""] * 21
        cells[0], cells[1], cells[5], cells[7] = (
            paper.title,
            "One, A; Two, B",
            paper.venue.upper(),
            paper.year,
        )
        cells[8], cells[13], cells[16] = paper.volume, paper.page, paper.doi
        cells[19] = sum(
            count for year, count in paper.cited.items() if year <= through and count != "x"
        )
        lines.append([*cells, *(paper.cited.get(year, 0) for year in years)])
    body = "".join('"' + '","'.join(map(str, line)) + '"\n' for line in lines)
    return f"{search}\nTimespan=All years.\n\n{body}"


def scopus(papers, first, last, author="Family, Given"):
    years = range(first, last + 1)
    lines = [
        f',"Author: {author}"',
        "",
        f',"h-index = 1 (Of the {len(papers)} documents considered for the h-index, 1 have been cited)"',
        f",,,,,,<{first},{','.join(map(str, years))},Subtotal,>{last},Total",
        "Publication Year,Document Title,ISSN,Journal Title,Volume,Issue" + ",0" * (len(years) + 4),
    ]
    for paper in papers:
        earlier = sum(count for year, count in paper.cited.items() if year < first)
        later = sum(count for year, count in paper.cited.items() if year > last)
        counts = [earlier, *(paper.cited.get(year, 0) for year in years), 0, later, 0]
        lines.append(
            f'{paper.year},"{paper.title}",123,"{paper.venue}",{paper.volume},2,'
            + ",".join(map(str, counts))
        )
    return "\n".join(lines) + "\n"


def scholarly(profile, papers):
    """A paper whose `cited` is None was not filled."""
    return [
        {"author_pub_id": f"{profile}:{number}", "num_citations": sum((paper.cited or {}).values())}
        | {
            "bib": {
                "title": paper.title,
                "pub_year": str(paper.year),
                "citation": f"{paper.venue} 3 (1), 1-9",
            }
        }
        | ({} if paper.cited is None else {"cites_per_year": paper.cited})
        for number, paper in enumerate(papers)
    ]


def work(id_, paper, authors=(), updated="2021-06-01T08:00:00.123", **more):
    return {
        "id": f"https://openalex.org/{id_}",
        "doi": paper.doi or None,
        "title": paper.title,
        "publication_year": paper.year,
        "type": "article",
        "cited_by_count": sum(paper.cited.values()),
        "counts_by_year": [
            {"year": y, "cited_by_count": n} for y, n in paper.cited.items() if y >= 2012
        ],
        "authorships": [
            {
                "author": {
                    "id": id_ and f"https://openalex.org/{id_}",
                    "display_name": f"Name {id_}",
                    "orcid": orcid,
                }
            }
            for id_, orcid in authors
        ],
        "primary_location": {"source": {"display_name": paper.venue}},
        "primary_topic": {"field": {"display_name": "Physics"}},
        "is_retracted": False,
        "updated_date": updated,
    } | more


def json_lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)
