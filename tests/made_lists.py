"""Small lists of records in each vendor's layout. A paper is (title, year, total)."""

import csv
import io
import json


def table(header, rows, separator=","):
    text = io.StringIO()
    csv.writer(text, delimiter=separator).writerows([header.split(","), *rows])
    return text.getvalue()


def tagged(papers, day="2024-03-01"):
    records = "".join(
        f"PT J\nAU One, A\n   Two, B\nTI {title.replace(' ', chr(10) + '   ', 1)}\nSO TESTS\n"
        f"DT Article\nCR Some, 1999\n   More, 2001\nTC {total}\nZ9 999\nPY {year}\nDA {day}\nER\n\n"
        for title, year, total in papers
    )
    return f"FN Clarivate Analytics Web of Science\nVR 1.0\n{records}EF"


def tab_delimited(papers, day="2024-03-01"):
    lines = [f"J\tOne, A; Two, B\t{t}\tTESTS\t{n}\t999\t{y}\t{day}\t" for t, y, n in papers]
    return "\r".join(["PT\tAU\tTI\tSO\tTC\tZ9\tPY\tDA", *lines])


def bibtex(papers):
    return "".join(
        f"@article{{ WOS:{number},\nAuthor = {{One, A and\n   Two, B}},\nTitle = {{{{{title}}}}},\n"
        f"Journal = {{TESTS}},\nYear = {{{{{year}}}}},\nTimes-Cited = {{{total}}},\n"
        f"Unique-ID = {{WOS:{number}}},\nDA = {{2024-03-01}},\n}}\n\n"
        for number, (title, year, total) in enumerate(papers)
    )


def scopus_bibtex(papers):
    return "Scopus\nEXPORT DATE: 01 March 2024\n\n" + "".join(
        f"@ARTICLE{{One,\n\tauthor = {{One, A. and Two, B.}},\n\ttitle = {{{title}}},\n"
        f"\tyear = {{{year}}},\n\tsource = {{Scopus}},\n\tnote = {{Cited by: {total}; Open}}\n}}\n"
        for title, year, total in papers
    )


def scopus(papers, abstract=""):
    header = "Authors,Title,Year,Source title,Cited by,Abstract,Funding Text 1,Document Type,EID"
    rows = [
        ["One A., Two B.", title, year, "Tests", total or "", abstract]
        + ["Thanks"] * (year % 3)
        + ["Article", f"2-s2.0-{title}"]
        for title, year, total in papers
    ]
    return table(header, rows)


def publish_or_perish(papers, day="2024-03-01 12:00:00", url=""):
    header = "Cites,Authors,Title,Year,Source,ArticleURL,GSRank,QueryDate"
    return table(header, [[n, "A One, B Two", t, y, "Tests", url, 1, day] for t, y, n in papers])


def lens(papers):
    header = "Lens ID,Title,Publication Year,Author/s,Citing Patents Count,Citing Works Count"
    return table(header, [[t, t, y, "A One; B Two", 999, n] for t, y, n in papers])


def dimensions(papers):
    header = "Rank,Publication ID,Title,PubYear,Authors,Times cited,Recent citations"
    rows = [[1, f"pub.{t}", t, y, "One, A; Two, B", n, 999] for t, y, n in papers]
    return '"About the data: Exported on Mar 01, 2024. Criteria: x"\n' + table(header, rows)


def openalex(papers):
    header = "id,display_name,publication_year,cited_by_count,authorships.author.id"
    rows = [
        [f"https://openalex.org/W{number}", *paper, f"https://openalex.org/A1|A{number + 2}", "A|B"]
        for number, paper in enumerate(papers)
    ]
    return table(f"{header},authorships.author.display_name", rows)


def r_scholar(papers, profiles=None):
    header = "title,author,journal,number,cites,year,cid,pubid"
    rows = [
        [title, "A One, B Two", "Tests", "", total, year, "NA", f"u5HHmVD_uO{number % 2}C"]
        for number, (title, year, total) in enumerate(papers)
    ]
    if profiles:
        return table(f"id,{header}", [[id_, *row] for id_, row in zip(profiles, rows, strict=True)])
    return table(header, rows)


def semantic_scholar(papers):
    authors = [{"name": "A. One"}, {"name": "B. Two"}]
    listed = [
        {"paperId": t, "title": t, "year": y, "citationCount": n, "authors": authors}
        for t, y, n in papers
    ]
    return json.dumps({"authorId": "77", "name": "A. One", "papers": listed})


def scholarly(papers):
    listed = [
        {"bib": {"title": t, "pub_year": y, "author": "A One and B Two"}, "num_citations": n}
        for t, y, n in papers
    ]
    return json.dumps({"container_type": "Author", "publications": listed})
