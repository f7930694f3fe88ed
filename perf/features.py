"""Every feature, once through each interface that it has."""

import shutil
from collections.abc import Iterator
from pathlib import Path

import tables
from corpora import Corpus, anew
from interfaces import Use, plain_sql
from timing import Failure, Timed, evaluate, select

# The others take the time of their query or study, plus about as long to draw.
MAIN_PLOTS = ("career", "beam", "paper_fit", "stability")
# These give several rows for every paper unless they are narrowed.
OF_ONE_SCHOLAR = ("citation_forecasts", "paper_fits", "paper_forecasts")
EVERY_VIEW = "export, every view as Parquet"
CATALOGS = {
    "study": ("citesql.studies._catalog", "available()"),
    "query": ("citesql.db.named_queries", "built_in()"),
    "plot": ("citesql.plots.catalog", "PLOTS"),
}


def every_feature(corpus: Corpus, seed: int) -> None:
    tables.heading(f"Commands on {corpus.size}", "Command", "CLI", "Python")
    _change_in_order(corpus, seed)
    for name, use in _outputs(corpus):
        _time(name, use, corpus.forecast)
    # Studies come first, since one stores the scores that a query reads.
    for kind in CATALOGS:
        for name, use in _named(corpus, kind):
            if kind != "plot" or name in MAIN_PLOTS:
                _time(f"{kind} {name}", use, corpus.forecast)
    _views(corpus)


def demo(folder: Path) -> None:
    tables.heading("The demo, on its own data", "Command", "CLI", "Python")
    _change("demo", Use("demo"), folder / "demo.duckdb", None)


def plots_and_files(corpus: Corpus) -> None:
    tables.heading(f"Plots and files on {corpus.size}", "Command", "CLI", "Python")
    _time(EVERY_VIEW, Use("export", corpus.file("views")), corpus.forecast)
    Use("study", "prediction", benchmark=corpus.benchmark).cli(corpus.forecast).run()
    for name, use in _named(corpus, "plot"):
        _time(f"plot {name}", use, corpus.forecast)


def _change_in_order(corpus: Corpus, seed: int) -> None:
    """Each command starts from the database that the one before it left."""
    db, start = corpus.file("changed.duckdb"), None
    for name, use in _changes(corpus, seed):
        _change(name, use, db, start)
        start = shutil.copy(db, corpus.file("so_far.duckdb"))
    db.replace(corpus.file("forecast.duckdb"))


def _change(name: str, use: Use, db: Path, start: Path | None) -> None:
    jobs = [anew(job, db, start) for job in (use.cli(db), use.python(db))]
    tables.row(f"`{name}`", *(tables.cell(job.run()) for job in jobs))


def _changes(corpus: Corpus, seed: int) -> Iterator[tuple[str, Use]]:
    export, portable = corpus.file("export"), corpus.file("peers.benchmark")
    evaluate("inputs", f"inputs.write_web_of_science({export!r}, 1, {seed})")
    yield "load", Use("load", corpus.tables, last_year=corpus.last_year)
    yield "load --scholar", Use("load", export, scholar="newcomer")
    yield "unload", Use("unload", export)
    yield "extension", Use("extension", output=corpus.file("citesql.sql"))
    yield "exclude", Use("exclude", corpus.papers[0], reason="timing")
    yield "include", Use("include", corpus.papers[0])
    yield "refresh", Use("refresh")
    yield "migrate", Use("migrate")
    yield "set author-lists", Use("set author-lists", "complete")
    if (corpus.tables / "references.csv").exists():
        for choice in ("exclude", "include"):
            yield f"set self-citations {choice}", Use("set self-citations", choice)
    yield "benchmark add", Use("benchmark add", "added", scholars=corpus.condition)
    options = {"within": "year", "counting": "fractional", "paper_score": "mean", "replace": True}
    yield "benchmark add, with options", Use("benchmark add", "added", papers="true", **options)
    yield "benchmark export", Use("benchmark export", corpus.benchmark, portable)
    yield "benchmark import", Use("benchmark import", portable, name="added", replace=True)
    yield "benchmark drop", Use("benchmark drop", "added")
    yield "indicator add", Use("indicator add", "sleeping_beauty", "g_index")
    yield "fit", Use("fit")
    yield "forecast", Use("forecast")


def _outputs(corpus: Corpus) -> Iterator[tuple[str, Use]]:
    page = corpus.file("report.html")
    yield "report", Use("report", corpus.members[0], benchmark=corpus.benchmark, output=page)
    yield "review", Use("review", scholar=corpus.members[0], output=corpus.file("review.xlsx"))
    yield "export, a snapshot", Use("export", corpus.file("snapshot.duckdb"))
    if corpus.is_small:
        yield EVERY_VIEW, Use("export", corpus.file("views"))
    yield "sql", Use("sql", "select year, count(*) from papers group by year")
    yield "sql, with a UDF", Use("sql", "select h_index([10, 8, 5, 4, 3])")


def _named(corpus: Corpus, kind: str) -> Iterator[tuple[str, Use]]:
    module, listing = CATALOGS[kind]
    required = "{option: item.is_required for option, item in named.parameters.items()}"
    found = evaluate(module, f"{{name: {required} for name, named in {module}.{listing}.items()}}")
    for name, takes in found.items():
        options: dict[str, object] = {}
        if "benchmark" in takes:
            options["benchmark"] = corpus.benchmark
        if takes.get("scholar") or name in OF_ONE_SCHOLAR:
            is_comparison = name == "compare_scholars"
            options["scholar"] = corpus.members[:3] if is_comparison else corpus.members[0]
        if takes.get("paper"):
            options["paper"] = corpus.papers[0]
        if "refit" in takes:
            options["refit"] = True
        if kind == "plot":
            options["output"] = corpus.file("plot.png")
        yield name, Use(kind, name, **options)


def _time(name: str, use: Use, db: Path) -> None:
    tables.row(
        f"`{name}`", *(_outcome(job, use.gives_rows) for job in (use.cli(db), use.python(db)))
    )


def _outcome(job: Timed, gives_rows: bool) -> str:
    """A corpus may lack what a study needs, such as venues. That gets no time."""
    try:
        cost = job.run()
    except Failure as failure:
        return f"failed: {failure}"
    return "no rows" if gives_rows and len(cost.lines) < 2 else tables.cell(cost)


def _views(corpus: Corpus) -> None:
    tables.heading(f"Views on {corpus.size}", "View", "Filter", "Rows", "SQL")
    listing = """
        select table_name, list(column_name) from duckdb_columns() where schema_name = 'v1'
        group by all order by all
    """
    for view, columns in select(corpus.forecast, listing):
        keys = {"scholar_id": corpus.members[0], "paper_id": corpus.papers[0]}
        key = next((key for key in (*keys, "benchmark") if key in columns), None)
        if view == "data_problems":
            key = None
        condition = f"{key} = '{keys.get(key, corpus.benchmark)}'" if key else "true"
        cost = plain_sql(corpus.forecast, f"from v1.{view} where {condition}").run()
        rows = int(cost.lines[0])
        tables.row(f"`{view}`", key or "", f"{rows:,}", tables.cell(cost) if rows else "no rows")
