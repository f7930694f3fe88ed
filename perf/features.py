"""Every feature, once through each interface that it has."""

import csv
import shutil
import time
from collections.abc import Iterable
from dataclasses import dataclass, replace
from pathlib import Path

import tables
from corpora import Corpus
from interfaces import Use, plain_sql, with_extension
from ranking import LIMIT
from timing import Cost, Failure, Timed, evaluate, select

# The others take the time of their query or study, plus about as long to draw.
MAIN_PLOTS = ("career", "beam", "paper_fit")
# These give several rows for every paper unless they are narrowed.
ONLY_NARROWED = ("citation_forecasts", "paper_fits", "paper_forecasts")
CATALOGS = {
    "study": ("citesql.studies._catalog", "available()"),
    "query": ("citesql.db.named_queries", "built_in()"),
    "plot": ("citesql.plots.catalog", "PLOTS"),
}
INDICATORS = ("sleeping_beauty", "g_index")
DEPARTMENT = 20
Uses = Iterable[tuple[str, Use]]


@dataclass(frozen=True)
class Timer:
    """Prints a row for each job, even one that fails or is stopped at the limit."""

    seconds: float
    interfaces: tuple[str, ...] = ("CLI", "Python")

    def heading(self, title: str, *columns: str) -> None:
        columns = columns or ("Command", *self.interfaces)
        tables.heading(f"{title}, each stopped after {self.seconds:g} s", *columns)

    def read(self, uses: Uses, db: Path) -> None:
        self.change(uses, dict.fromkeys(self.interfaces, db))

    def change(self, uses: Uses, dbs: dict[str, Path]) -> None:
        """Each interface has a database, which each command takes as the one before left it."""
        for name, use in uses:
            tables.row(f"`{name}`", *(self._cell(use, way, db) for way, db in dbs.items()))

    def _cell(self, use: Use, interface: str, db: Path) -> str:
        if interface == "Python" and not use.is_in_python:
            return ""
        cost = self.run(use.cli(db) if interface == "CLI" else use.python(db))
        if isinstance(cost, str):
            return cost
        return "no rows" if use.gives_rows and len(cost.lines) < 2 else tables.cell(cost)

    def run(self, job: Timed) -> Cost | str:
        """The cost, or why there is none. A corpus may lack what a study needs, such as venues."""
        limited = ("timeout", "--foreground", "--signal=KILL", str(self.seconds), *job.command)
        started = time.perf_counter()
        try:
            return replace(job, command=limited).run()
        except Failure as failure:
            is_overlong = time.perf_counter() - started >= self.seconds
            return f"over {self.seconds:g} s" if is_overlong else f"failed: {failure}"


def every_feature(corpus: Corpus, seed: int) -> None:
    timer = Timer(120)
    dbs = {way: corpus.file(f"by_{way}.duckdb") for way in timer.interfaces}
    timer.heading(f"Changes to {corpus.size}")
    timer.change([("load", Use("load", corpus.tables, last_year=corpus.last_year))], dbs)
    timer.change(_common_changes(corpus, seed), dbs)
    timer.change(_further_changes(corpus), dbs)
    for db in dbs.values():
        db.unlink(missing_ok=True)
    _every_reading(corpus, timer, timer)


def at_ten_times(corpus: Corpus, seed: int) -> None:
    """One interface and the commonest changes, or this would take an hour."""
    changes, db = Timer(120, ("CLI",)), corpus.file("by_CLI.duckdb")
    shutil.copy(corpus.loaded, db)
    changes.heading(f"Changes to {corpus.size}")
    changes.change(_common_changes(corpus, seed), {"CLI": db})
    db.unlink()
    _every_reading(corpus, Timer(20, ("CLI",)), Timer(10, ("CLI",)))


def plots_and_files(corpus: Corpus) -> None:
    timer, db = Timer(150, ("CLI",)), _with_everything(corpus)
    timer.heading(f"Plots and files on {corpus.size}")
    timer.read(_whole_exports(corpus), db)
    timer.run(Use("study", "prediction", benchmark=corpus.benchmark).cli(db))
    timer.read(_named(corpus, "plot"), db)


def demo(folder: Path) -> None:
    timer = Timer(120)
    timer.heading("The demo, on its own data")
    dbs = {way: folder / f"demo_by_{way}.duckdb" for way in timer.interfaces}
    timer.change([("demo", Use("demo"))], dbs)


def _every_reading(corpus: Corpus, timer: Timer, of_studies: Timer) -> None:
    db = _with_everything(corpus)
    # Studies come first, since one stores the scores that a query reads.
    of_studies.heading(f"Studies on {corpus.size}")
    of_studies.read(_named(corpus, "study"), db)
    timer.heading(f"Queries and outputs on {corpus.size}")
    timer.read(_named(corpus, "query"), db)
    timer.read(_named(corpus, "plot", MAIN_PLOTS), db)
    timer.read(_outputs(corpus), db)
    _views(corpus, timer, db)
    if (corpus.tables / "citations.csv").exists():
        _table_macros(corpus, timer)


def _with_everything(corpus: Corpus) -> Path:
    """The database with forecasts and further indicators. It is built once, with no limit."""
    db = corpus.file("everything.duckdb")
    if not db.exists():
        draft = Path(shutil.copy(corpus.forecast, corpus.file("draft.duckdb")))
        Use("indicator add", *INDICATORS).cli(draft).run()
        draft.replace(db)
    return db


def _common_changes(corpus: Corpus, seed: int) -> Uses:
    export = corpus.file("export")
    evaluate("inputs", f"inputs.write_web_of_science({export!r}, 1, {seed})")
    yield "load --scholar", Use("load", export, scholar="newcomer")
    yield "exclude", Use("exclude", corpus.papers[0], reason="timing")
    yield "benchmark add", Use("benchmark add", "added", scholars=corpus.condition)
    yield "benchmark drop", Use("benchmark drop", "added")


def _further_changes(corpus: Corpus) -> Uses:
    portable = corpus.file("peers.benchmark")
    yield "unload", Use("unload", corpus.file("export"))
    yield "include", Use("include", corpus.papers[0])
    [(year,)] = select(
        corpus.loaded, f"select year from papers where paper_id = '{corpus.papers[1]}'"
    )
    yield "correct", Use("correct", corpus.papers[1], year=year - 1, reason="timing")
    yield "load, an edited review", Use("load", _edited_review(corpus))
    yield "load, a roster", Use("load", _roster(corpus))
    yield "refresh", Use("refresh")
    yield "migrate", Use("migrate")
    yield "set author-lists", Use("set author-lists", "complete")
    if (corpus.tables / "references.csv").exists():
        for choice in ("exclude", "include"):
            yield f"set self-citations {choice}", Use("set self-citations", choice)
    for name, options in {
        "with options": {"within": "year", "counting": "fractional", "paper_score": "mean"},
        "--clock": {"clock": "hired"},
        "--paper-score latest": {"paper_score": "latest"},
    }.items():
        use = Use("benchmark add", "added", papers="true", replace=True, **options)
        yield f"benchmark add, {name}", use
    yield "benchmark export", Use("benchmark export", corpus.benchmark, portable)
    yield "benchmark import", Use("benchmark import", portable, name="added", replace=True)
    yield "benchmark drop, an imported one", Use("benchmark drop", "added")
    yield "indicator add", Use("indicator add", *INDICATORS)
    yield "indicator drop", Use("indicator drop", *INDICATORS)
    yield "fit", Use("fit")
    yield "forecast", Use("forecast")
    yield "exclude, with forecasts", Use("exclude", corpus.papers[2], reason="timing")
    yield "forecast --drop", Use("forecast", drop=True)


def _edited_review(corpus: Corpus) -> Path:
    """One scholar's review, in which a paper is turned down."""
    review = corpus.file("edited.csv")
    Use("review", scholar=corpus.members[1], output=review).cli(corpus.loaded).run()
    with review.open(encoding="utf-8-sig", newline="") as file:
        first, *others = csv.DictReader(file)
    with review.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(first))
        writer.writeheader()
        writer.writerows([first | {"keep": "no", "reason": "timing"}, *others])
    return review


def _roster(corpus: Corpus) -> Path:
    roster = corpus.file("hires.csv")
    hires = "select scholar_id, year as hired from scholar_percentiles where benchmark = 'all' and age = 4"
    select(corpus.loaded, f"copy ({hires}) to '{roster}'")
    return roster


def _outputs(corpus: Corpus) -> Uses:
    one, peers = corpus.members[0], {"benchmark": corpus.benchmark}
    people = f"""
        select scholar_id from current_standings where benchmark = 'all' and papers >= 10
        order by hash(scholar_id) limit {DEPARTMENT}
    """
    department = f"scholar_id in {[id_ for (id_,) in select(corpus.loaded, people)]}"
    yield "status", Use("status")
    yield "benchmark list", Use("benchmark list")
    yield "indicator list", Use("indicator list")
    yield "model", Use("model", "career_scores")
    yield "extension", Use("extension", output=corpus.file("citesql.sql"))
    yield "sql", Use("sql", "select year, count(*) from papers group by year")
    yield "sql, with a UDF", Use("sql", "select h_index([10, 8, 5, 4, 3])")
    yield "report", Use("report", one, output=corpus.file("report.html"), **peers)
    use = Use("report", scholars=department, output=corpus.file("department"), **peers)
    yield f"report --scholars, {DEPARTMENT} people", use
    yield "review", Use("review", scholar=one, output=corpus.file("review.xlsx"))
    for format_ in ("xlsx", "json", "parquet", "txt"):
        output = corpus.file(f"rows.{format_}")
        yield f"query, to .{format_}", Use("query", "scholar_percentiles", output=output, **peers)
    yield "export, a snapshot", Use("export", corpus.file("snapshot.duckdb"))
    if corpus.is_small:
        yield from _whole_exports(corpus)
        yield "export, every view as CSV", Use("export", corpus.file("csv"), format="csv")


def _whole_exports(corpus: Corpus) -> Uses:
    within = {"memory_limit": LIMIT}
    yield (
        f"export, every view as Parquet, in {LIMIT}",
        Use("export", corpus.file("views"), **within),
    )
    public = Use("export", corpus.file("public.duckdb"), public=True, **within)
    yield f"export --public, in {LIMIT}", public


def _named(corpus: Corpus, kind: str, only: tuple[str, ...] = ()) -> Uses:
    """Each as it runs with the fewest options, and for one scholar or paper if it takes that."""
    module, listing = CATALOGS[kind]
    required = "{option: item.is_required for option, item in named.parameters.items()}"
    found = evaluate(module, f"{{name: {required} for name, named in {module}.{listing}.items()}}")
    for name, takes in found.items():
        if only and name not in only:
            continue
        scholar = corpus.members[:3] if name == "compare_scholars" else corpus.members[0]
        subjects = {"scholar": scholar, "paper": corpus.papers[0]}
        options: dict[str, object] = {key: subjects[key] for key in subjects if takes.get(key)}
        if "benchmark" in takes:
            options["benchmark"] = corpus.benchmark
        if "refit" in takes:
            options["refit"] = True
        if kind == "plot":
            options["output"] = corpus.file("plot.png")
        if name not in ONLY_NARROWED:
            yield f"{kind} {name}", Use(kind, name, **options)
        for key in subjects:
            if kind == "query" and key in takes and key not in options:
                yield f"query {name} --{key}", Use(kind, name, **options, **{key: subjects[key]})


def _views(corpus: Corpus, timer: Timer, db: Path) -> None:
    timer.heading(f"Views on {corpus.size}", "View", "Filter", "Rows", "SQL")
    listing = """
        select table_name, list(column_name) from duckdb_columns() where schema_name = 'v1'
        group by all order by all
    """
    values = {
        "scholar_id": corpus.members[0],
        "paper_id": corpus.papers[0],
        "benchmark": corpus.benchmark,
    }
    for view, columns in select(db, listing):
        key = next((key for key in values if key in columns and view != "data_problems"), None)
        condition = f"{key} = '{values[key]}'" if key else "true"
        cost = timer.run(plain_sql(db, f"from v1.{view} where {condition}"))
        tables.row(f"`{view}`", key or "", *_rows_and_cell(cost))


def _table_macros(corpus: Corpus, timer: Timer) -> None:
    timer.heading(f"The extension on {corpus.size}", "Macro", "Rows", "SQL")
    for macro, arguments in {
        "paper_percentiles_of": f"'papers', 'citations', {corpus.last_year}",
        "scholar_percentiles_of": f"'papers', 'citations', 'authorships', {corpus.last_year}",
        "percentiles_of": "'citations', citations, within := year",
    }.items():
        job = with_extension(corpus.file("citesql.sql"), corpus.tables, f"{macro}({arguments})")
        tables.row(f"`{macro}`", *_rows_and_cell(timer.run(job)))


def _rows_and_cell(cost: Cost | str) -> tuple[str, str]:
    if isinstance(cost, str):
        return "", cost
    rows = int(cost.lines[0])
    return f"{rows:,}", tables.cell(cost) if rows else "no rows"
