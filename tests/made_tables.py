"""Plain tables as CSV, written from dictionaries."""


def counts(by_paper):
    lines = [
        f"{paper},{year},{n}\n" for paper, years in by_paper.items() for year, n in years.items()
    ]
    return "paper_id,year,citations\n" + "".join(lines)


def papers(by_paper):
    return "paper_id,year\n" + "".join(f"{paper},{year}\n" for paper, year in by_paper.items())
