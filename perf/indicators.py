"""The further indicators: against pySciSci on a real corpus, and on large simulated networks."""

import shutil
from pathlib import Path

import corpora
import libraries
import tables
from corpora import Corpus
from timing import PYTHON, Cost, Timed, evaluate, python, require, select

LINKS = """
    select
        citing_id as CitingPublicationId, cited_id as CitedPublicationId,
        citing.year as CitingYear, cited.year as CitedYear
    from (select distinct citing_id, cited_id from '{tables}/references.csv' where citing_id <> cited_id)
    join papers as citing on citing.paper_id = citing_id
    join papers as cited on cited.paper_id = cited_id
    where citing.year <= {last_year}
"""
YEARLY_COUNTS = """
    select paper_id as id, age, citations - lag(citations, 1, 0) over history as citations
    from paper_citations
    window history as (partition by paper_id order by age)
    order by id, age
"""
RECORDS = (
    "select scholar_id as id, citations from authorships join paper_citations using (paper_id)"
)
# What pySciSci is given, and the largest share of its time that citesql may take.
RIVALS = {
    "disruption": ("paper", LINKS, 0.1),
    "sleeping_beauty": ("paper", YEARLY_COUNTS, 0.1),
    "g_index": ("scholar", f"{RECORDS} where year = {{last_year}}", None),
    "q": ("scholar", f"{RECORDS} where age = 10", None),
}
# pySciSci compares the citations of g papers with (g - 1) squared, so its index can be higher.
AGREEMENT = """
    select
        count(*),
        count(*) filter (abs(ours.value - theirs.value) < 1e-8),
        count(*) filter (indicator = 'g_index' and theirs.value > ours.value)
    from '{theirs}' as theirs
    left join (
        from {entity}_indicators where benchmark = 'all' and indicator = '{name}' and year = {last_year}
    ) as ours on {entity}_id = id
"""
ADD = """
import time, citesql
started = time.process_time()
citesql.add_indicator({name!r}, db={db!r})
print(time.process_time() - started)
"""
NAMES = ("pagerank", "disruption", "sleeping_beauty", "g_index", "i10", "q")
REFERENCES, MOST_MEGABYTES = 5_000_000, 4096


def against_pyscisci(corpus: Corpus) -> None:
    require(libraries.PYSCISCI.exists(), "pySciSci is missing. Run `make perf`.")
    columns = ("Indicator", "citesql", "pySciSci", "Times as fast", "Target", "Compared", "Equal")
    tables.heading(f"Further indicators on {corpus.size}", *columns)
    db = _copy(corpus)
    for name, (entity, given, most) in RIVALS.items():
        rows = given.format(tables=corpus.tables, last_year=corpus.last_year)
        select(corpus.loaded, f"copy ({rows}) to '{corpus.file('given.csv')}'")
        ours, theirs = (
            Timed(
                (program, "indicator_rivals.py", who, name, corpus.folder), has_own_clock=True
            ).run()
            for program, who in ((PYTHON, "citesql"), (libraries.PYSCISCI, "pyscisci"))
        )
        _add(name, db)
        where = {"theirs": corpus.file("theirs.csv"), "last_year": corpus.last_year}
        [(cases, equal, higher)] = select(db, AGREEMENT.format(entity=entity, name=name, **where))
        verdict = "" if most is None else _verdict(ours.seconds <= most * theirs.seconds)
        speed = f"{theirs.seconds / ours.seconds:.1f}"
        tables.row(
            name, *map(tables.cell, (ours, theirs)), speed, verdict, f"{cases:,}", f"{equal:,}"
        )
        require(cases == equal + higher > 0, f"The values of {name} differ from pySciSci's.")
    print("\nCPU time. citesql computes every year, and pySciSci only the last.")


def on_large_networks(folder: Path, scale: float, seed: int) -> None:
    costs, sizes = [], []
    for references in (round(REFERENCES * scale / 5), round(REFERENCES * scale)):
        corpus = Corpus(folder / f"network{references}" / "tables", folder / f"network{references}")
        pairs = evaluate("networks", f"networks.write({corpus.tables!r}, {references}, {seed})")
        [(most,)] = select(corpus.loaded, "select max(citations) from paper_citations")
        sizes.append(f"{references:,} references, {pairs:,} pairs, most cited {most:,} times")
        costs.append({name: _add(name, _copy(corpus)) for name in NAMES})
    tables.heading(
        "`indicator add` on simulated networks", "Indicator", *sizes, "Ratio", "Within 4 GB"
    )
    for name in NAMES:
        small, large = (each[name] for each in costs)
        ratio, verdict = large.seconds / small.seconds, _verdict(large.megabytes <= MOST_MEGABYTES)
        tables.row(name, tables.cell(small), tables.cell(large), f"{ratio:.1f}", verdict)
    print("\nCPU time. Pairs are of papers that share a reference other than the most cited.")


def section(folder: Path, scale: float, seed: int) -> None:
    against_pyscisci(corpora.real(folder / "real"))
    on_large_networks(folder, scale, seed)


def _copy(corpus: Corpus) -> Path:
    return Path(shutil.copy(corpus.loaded, corpus.file("indicators.duckdb")))


def _add(name: str, db: Path) -> Cost:
    return Timed(python(ADD.format(name=name, db=str(db))), has_own_clock=True).run()


def _verdict(is_met: bool) -> str:
    return "met" if is_met else "**missed**"
