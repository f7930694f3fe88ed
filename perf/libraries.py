"""The fit and the h-index, against a SciPy loop and pySciSci."""

import tables
from corpora import Corpus
from timing import HERE, PYTHON, Cost, Timed, require, select

PYSCISCI = HERE.parent / ".venv/pyscisci/bin/python"
# Papers that every contender can fit: pySciSci needs citations in later years than the first.
YEARLY_COUNTS = """
    select paper_id, age, citations - lag(citations, 1, 0) over history as citations
    from paper_citations
    semi join (
        select paper_id
        from paper_citations
        where age = 10 and citations >= 20
        order by hash(paper_id)
        limit {papers}
    ) using (paper_id)
    window history as (partition by paper_id order by age)
    order by paper_id, age
"""
LATEST_TOTALS = """
    select scholar_id, citations
    from authorships
    join (select paper_id, max(citations) as citations from paper_citations group by all)
        using (paper_id)
"""
# The name, the contender in rivals.py, and as many papers as take it a few seconds.
FITTERS = (
    ("A loop over `scipy.optimize.least_squares`", "scipy_fit", 500),
    ("pySciSci's `longterm_impact`", "pyscisci_fit", 10),
    ("`wsb_fit` by least squares", "citesql_least_squares", 50_000),
    ("`wsb_fit` with a prior", "citesql_fit", 50_000),
)


def fits_and_indices(corpus: Corpus, scale: float) -> None:
    tables.heading(
        "Fitting", "Method", "Papers", "Time", "Papers a second", "Fitted over true total"
    )
    for name, contender, most in FITTERS:
        cost = _run(corpus, contender, YEARLY_COUNTS.format(papers=max(round(most * scale), 5)))
        totals = (
            f"select count(distinct paper_id), sum(citations) from '{corpus.file('given.csv')}'"
        )
        [(papers, citations)] = select(corpus.loaded, totals)
        share = float(cost.lines[0]) / citations
        rate = f"{papers / cost.seconds:,.1f}"
        tables.row(name, f"{papers:,}", tables.cell(cost), rate, f"{share:.3f}")
        require(0.75 < share < 1.25, f"The curves of {name} miss the papers' citations.")
    print("\nOn papers with 20 citations at age 10, from a table in memory.")

    tables.heading(f"The h-index in the last year, on {corpus.size}", "Method", "Time")
    theirs = _run(corpus, "pyscisci_h_index", LATEST_TOTALS)
    tables.row("pySciSci's `compute_hindex`", tables.cell(theirs))
    ours = _run(corpus, "citesql_h_index", LATEST_TOTALS)
    tables.row("`h_index`", tables.cell(ours))
    require(int(ours.lines[0]) == int(theirs.lines[0]) > 0, "The h-indices differ from pySciSci's.")
    print("\nFrom a table in memory. The sums of the indices agree.")


def _run(corpus: Corpus, contender: str, sql: str) -> Cost:
    table = str(corpus.file("given.csv"))
    select(corpus.loaded, f"copy ({sql}) to '{table}'")
    interpreter = PYSCISCI if contender.startswith("pyscisci") else PYTHON
    require(interpreter is PYTHON or PYSCISCI.exists(), "pySciSci is missing. Run `make perf`.")
    return Timed((interpreter, "rivals.py", contender, table), has_own_clock=True).run()
