"""The targets for ranking, fitting and looking up, against the Polars script and Python's start."""

import csv
import random
import shutil
from importlib import metadata
from pathlib import Path

import tables
from corpora import YARDSTICKS, Corpus, anew
from interfaces import Use, plain_sql
from timing import PYTHON, Cost, Timed, evaluate, in_turns, require, select

DEPARTMENTS = 50
LIMIT, LIMIT_MEGABYTES = "2GB", 2e9 / 2**20
# A look-up is over in a moment, so it takes more rounds to see past the noise.
LOOK_UP_ROUNDS = 5
START = Timed((PYTHON, "-c", "import duckdb, typer"))
# The rival numbers papers by their row, from which make_corpus.py makes the id.
DIFFERING_PAPERS = """
    select count(*) filter (abs(ours.percentile - theirs.percentile) < 1e-9 is not true)
    from (from paper_percentiles where benchmark = '{name}') as ours
    full join (select *, 'W' || paper + 1000000 as paper_id from '{folder}/papers_{name}.parquet')
        as theirs using (paper_id, age)
"""
# It rounds scores to nine decimals, so that two scholars may tie, or swap places.
DIFFERING_SCHOLARS = """
    select count(*) filter ((
        abs(ours.p5_score - theirs.p5_score) < 1e-6
        and abs(ours.p5_percentile - theirs.p5_percentile) * peers < 1.001
        and abs(ours.citations_percentile - theirs.citations_percentile) < 1e-9
        and abs(ours.h_index_percentile - theirs.h_index_percentile) < 1e-9
    ) is not true)
    from (from scholar_percentiles where benchmark = '{name}') as ours
    full join '{folder}/scholars_{name}.parquet' as theirs using (scholar_id, age)
"""


def at_full_size(corpus: Corpus, rounds: int, seed: int) -> dict[str, Cost]:
    tables.heading(f"Targets on {corpus.size}", *tables.TARGET_COLUMNS)
    export = corpus.file("export")
    evaluate("inputs", f"inputs.write_web_of_science({export!r}, 1, {seed})")
    each = Use("benchmark add", "department", for_each="department")
    departments, with_all = _with_departments(corpus, seed), corpus.file("with_all.duckdb")
    means = Use("benchmark add", "means", within="year", paper_score="mean")
    roster = Use("load", _edited_roster(corpus), replace=True)
    exclusion = Use("exclude", corpus.papers[0], reason="timing")
    after_forecast = corpus.file("after_forecast.duckdb")
    costs = in_turns(
        {
            "Y": _polars(corpus),
            "load": corpus.load(),
            "roster": corpus.change(roster, "roster"),
            "exclude": corpus.change(exclusion),
            "export": corpus.change(Use("load", export, scholar="newcomer"), "export"),
            "refresh": corpus.change(Use("refresh")),
            "add": corpus.change(Use("benchmark add", "added", scholars=corpus.condition), "added"),
            "add means": corpus.change(means),
            "add each": anew(each.cli(with_all), with_all, departments),
            "fit": corpus.change(Use("fit"), "fit"),
            "forecast": corpus.change(Use("forecast"), "forecast"),
            "roster again": anew(
                roster.cli(after_forecast), after_forecast, corpus.file("forecast.duckdb")
            ),
        },
        rounds,
    )
    y = costs["Y"]
    tables.target("`load`", costs["load"], "Y, the Polars script", y, 0.75)
    tables.memory_target("`load`, memory", costs["load"], "Y", y.megabytes, 0.6)
    for name, work, most in (
        ("roster", "An edited roster", 0.4),
        ("exclude", "An exclusion", 0.4),
        ("export", "One more scholar's export", 0.4),
        ("refresh", "`refresh`", 0.75),
        ("add", "`benchmark add`", 0.4),
        ("add means", "`benchmark add --within year --paper-score mean`", 0.75),
        ("add each", f"Adding {DEPARTMENTS} benchmarks", 3),
        ("fit", "`fit`", 1.5),
        ("forecast", "`forecast`", 3),
    ):
        tables.target(work, costs[name], "Y", y, most)
    tables.target(
        "An edited roster, with forecasts",
        costs["roster again"],
        "`forecast`",
        costs["forecast"],
        1 / 2,
    )
    _look_ups(corpus, y, rounds)

    _check_agreement(corpus, DIFFERING_PAPERS, DIFFERING_SCHOLARS)
    _check_models(corpus)
    _check_has_rows(corpus.file("added.duckdb"), "scholar_percentiles where benchmark = 'added'")
    _check_has_rows(corpus.file("export.duckdb"), "current_standings where scholar_id = 'newcomer'")
    tenured = "select scholars from benchmarks where benchmark = 'tenured'"
    [(before,)], [(after,)] = (
        select(corpus.loaded, tenured),
        select(corpus.file("roster.duckdb"), tenured),
    )
    require(after == before + 1, "The edited roster did not add one tenured scholar.")
    [(added,)] = select(with_all, "select count(*) from benchmarks where not is_built_in")
    require(added == DEPARTMENTS, f"There are {added} benchmarks of departments.")
    print(f"\nMedians of {rounds}. Every paper's and scholar's percentiles {_agree()}")
    return costs


def at_ten_times(large: Corpus, corpus: Corpus, before: dict[str, Cost]) -> None:
    """`before` holds the costs on `corpus`, if they are already measured."""
    before = before or in_turns(_under_limit(corpus), 1)
    tables.heading(
        f"Targets at ten times the size, with a limit of {LIMIT}", *tables.TARGET_COLUMNS
    )
    costs = {}
    for name, job in _under_limit(large).items():
        costs[name] = cost = job.run()
        tables.target(f"`{name}`", cost, "A tenth of the size", before[name], 12)
        tables.memory_target(f"`{name}`, memory", cost, "The limit", LIMIT_MEGABYTES, 1)
    y = _polars(large).run()
    tables.target("`load`", costs["load"], "Y at this size, with no limit", y, 1 / 2)
    _look_ups(large, y, 1)
    _check_agreement(large, DIFFERING_SCHOLARS)
    _check_models(large)
    print(f"\nOn {large.size}, once each. Every scholar's percentiles {_agree()}")


def at_small_size(physicists: Corpus, rounds: int) -> None:
    tables.heading(f"Targets on {physicists.size}", *tables.TARGET_COLUMNS)
    exclusion = Use("exclude", physicists.papers[0], reason="timing")
    jobs = {"start": START, "load": physicists.load(), "exclude": physicists.change(exclusion)}
    costs = in_turns(jobs, LOOK_UP_ROUNDS * rounds)
    tables.target("`load`", costs["load"], "Python's start", costs["start"], 8)
    tables.target("An exclusion", costs["exclude"], "Python's start", costs["start"], 5)


def _polars(corpus: Corpus) -> Timed:
    return Timed(
        (PYTHON, YARDSTICKS / "polars_percentiles.py", corpus.tables, corpus.file("polars"))
    )


def _under_limit(corpus: Corpus) -> dict[str, Timed]:
    return {"load": corpus.load(memory_limit=LIMIT)} | {
        name: corpus.change(Use(name, memory_limit=LIMIT), name) for name in ("fit", "forecast")
    }


def _edited_roster(corpus: Corpus) -> Path:
    """One more scholar has tenure."""
    roster = corpus.file("scholars.csv")
    roster.write_text((corpus.tables / "scholars.csv").read_text().replace(",false,", ",true,", 1))
    return roster


def _with_departments(corpus: Corpus, seed: int) -> Path:
    roster, db = corpus.file("departments.csv"), corpus.file("departments.duckdb")
    with (corpus.tables / "scholars.csv").open() as file:
        ids = [row["scholar_id"] for row in csv.DictReader(file)]
    random.Random(seed).shuffle(ids)
    lines = [f"{id_},d{number % DEPARTMENTS}" for number, id_ in enumerate(ids)]
    roster.write_text("\n".join(["scholar_id,department", *lines]))
    shutil.copy(corpus.loaded, db)
    Use("load", roster).cli(db).run()
    return db


def _look_ups(corpus: Corpus, y: Cost, rounds: int) -> None:
    def cli(query: str, **options: str) -> Timed:
        return Use("query", query, **options).cli(corpus.loaded)

    member, outsider = corpus.members[0], corpus.outsiders[0]
    commands = {
        "one scholar among all": cli("scholar_percentiles", scholar=member),
        "one among the tenured": cli("scholar_percentiles", scholar=member, benchmark="tenured"),
        "one outsider": cli("scholar_percentiles", scholar=outsider, benchmark="tenured"),
        "one scholar's papers": cli("scholar_papers", scholar=member),
        "one paper": cli("paper_percentiles", paper=corpus.papers[0]),
    }
    costs = in_turns(
        {"start": START, **commands},
        LOOK_UP_ROUNDS * rounds,
    )
    for name in commands:
        require(len(costs[name].lines) > 1, f"The look-up of {name} gave no rows.")
        tables.target(f"CLI: {name}", costs[name], "Python's start", costs["start"], 2)

    def filters(view: str, column: str, ids: list[str]) -> Timed:
        return plain_sql(corpus.loaded, *(f"from {view} where {column} = '{id_}'" for id_ in ids))

    def ranked(benchmark: str) -> Timed:
        members = f"from current_standings where benchmark = '{benchmark}' and is_member"
        return plain_sql(corpus.loaded, *[f"{members} order by p5_percentile desc"] * 3)

    statements = {
        "one paper": filters("paper_percentiles", "paper_id", corpus.papers),
        "one scholar's career": filters("scholar_percentiles", "scholar_id", corpus.members),
        "one outsider's standing": filters("current_standings", "scholar_id", corpus.outsiders),
        "one scholar's future percentiles": filters(
            "scholar_future_percentiles", "scholar_id", corpus.members
        ),
        "a ranked list of the tenured": ranked("tenured"),
        "a ranked list of all": ranked("all"),
    }
    for name, cost in in_turns(statements, rounds).items():
        require(int(cost.lines[0]), f"The filter on {name} gave no rows.")
        most = {"one paper": 1 / 100, "one scholar's future percentiles": 1 / 20}.get(name, 1 / 30)
        tables.target(f"SQL: {name}", cost, "Y", y, most)


def _check_agreement(corpus: Corpus, *comparisons: str) -> None:
    for name in ("all", "tenured", "biology"):
        for sql in comparisons:
            [(rows,)] = select(corpus.loaded, sql.format(name=name, folder=corpus.file("polars")))
            require(not rows, f"{rows:,} rows of the benchmark {name} differ from the rival's.")


def _agree() -> str:
    return f"agree with those of Polars {metadata.version('polars')}, S_P5 to within one place."


def _check_models(corpus: Corpus) -> None:
    _check_has_rows(corpus.file("fit.duckdb"), "paper_fits where fitness > 0")
    for view in ("citation_forecasts", "paper_forecasts", "scholar_forecasts"):
        _check_has_rows(corpus.forecast, view)


def _check_has_rows(db: Path, source: str) -> None:
    require(select(db, f"select 1 from {source} limit 1"), f"There are no rows in {source}.")
