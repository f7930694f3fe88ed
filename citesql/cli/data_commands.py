"""Commands that fill, rebuild, upgrade and export a database."""

from pathlib import Path
from typing import Annotated, cast

import typer

import citesql
from citesql.cli.options import Db, MemoryLimit
from citesql.cli.terminal import say
from citesql.db.settings import LastYear

app = typer.Typer(rich_markup_mode=None)

LastYearOption = Annotated[
    str | None,
    typer.Option(
        "--last-year",
        metavar="YEAR",
        help="The last complete year, or auto to follow the data. It persists.",
    ),
]
AllAuthors = Annotated[
    bool | None,
    typer.Option(
        "--all-authors/--listed-authors",
        help="Rank every author, or only listed scholars. It persists.",
        show_default=False,
    ),
]
AllTypes = Annotated[
    bool | None,
    typer.Option(
        "--all-types/--research-only",
        help="Rank exports' paratext, errata and data sets too, or set them aside. It persists.",
        show_default=False,
    ),
]
Absent = Annotated[
    str | None,
    typer.Option(
        metavar="auto|uncited",
        help="Papers and years that your tables of citations leave out: unknown where that looks "
        "like missing data, or always uncited. It persists.",
    ),
]
MixDatabases = Annotated[
    bool | None,
    typer.Option(
        "--mix-databases/--one-database",
        help="Rank people together whose counts come from different databases. It persists.",
        show_default=False,
    ),
]
MixDates = Annotated[
    bool | None,
    typer.Option(
        "--mix-dates/--one-date",
        help="Rank totals together that were exported over six months apart. It persists.",
        show_default=False,
    ),
]
DryRun = Annotated[bool, typer.Option("--dry-run", help="Check and summarise, but save nothing.")]


@app.command()
def demo(
    scholars: Annotated[int, typer.Option(help="How many scholars to simulate.")] = 500,
    seed: Annotated[int, typer.Option(help="The same seed gives the same corpus.")] = 1,
    forecast: Annotated[
        bool, typer.Option(help="Build fits and forecasts too, which takes most of the time.")
    ] = True,
    db: Db = None,
) -> None:
    """Build a database of simulated scholars to try things on.

    Example: citesql demo --scholars 2000 --db demo.duckdb
    """
    say(citesql.demo(db=db, scholars=scholars, seed=seed, forecast=forecast))


@app.command()
def load(
    paths: Annotated[list[str], typer.Argument(metavar="PATH...", help="Files, folders or globs.")],
    last_year: LastYearOption = None,
    columns: Annotated[
        list[str] | None,
        typer.Option(
            metavar="NAMES",
            help="Map columns (paper_id=Key,year=Jahr), or list those of a file with no header "
            "(paper_id,year).",
        ),
    ] = None,
    table: Annotated[
        str | None,
        typer.Option(
            metavar="KIND", help="Which table the files hold, where their columns mislead."
        ),
    ] = None,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="For text that is not UTF-8, UTF-16 or Windows-1252."),
    ] = None,
    scholar: Annotated[
        str | None, typer.Option(metavar="ID", help="These files hold this one person's papers.")
    ] = None,
    scholar_per_file: Annotated[
        bool,
        typer.Option(
            "--scholar-per-file", help="Each file holds the papers of the person it is named after."
        ),
    ] = False,
    exported: Annotated[
        str | None,
        typer.Option(
            metavar="DATE",
            help="When files that do not say so were exported, as 2026-03-28 or 2026-03.",
        ),
    ] = None,
    mix_databases: MixDatabases = None,
    mix_dates: MixDates = None,
    counts: Annotated[
        str | None,
        typer.Option(
            metavar="yearly|running", help="Whether counts are each year's own, or totals so far."
        ),
    ] = None,
    repeats: Annotated[
        str | None,
        typer.Option(
            metavar="once|add", help="Whether rows for one paper and year count once, or add up."
        ),
    ] = None,
    first_age: Annotated[
        int | None,
        typer.Option(metavar="0|1", help="The age that the files give the year of publication."),
    ] = None,
    replace: Annotated[
        bool | None,
        typer.Option(
            "--replace/--add",
            help="Whether an export takes the place of an earlier one, or is a further batch.",
            show_default=False,
        ),
    ] = None,
    all_authors: AllAuthors = None,
    all_types: AllTypes = None,
    absent: Absent = None,
    dry_run: DryRun = False,
    memory_limit: MemoryLimit = None,
    db: Db = None,
) -> None:
    """Load plain tables or citation databases' exports, and rank them.

    Example: citesql load data/ --last-year 2024
    """
    say(
        citesql.load(
            *paths,
            db=db,
            last_year=cast(LastYear, last_year),
            columns=",".join(columns) if columns else None,
            table=table,
            encoding=encoding,
            scholar=scholar,
            scholar_per_file=scholar_per_file,
            exported=exported,
            mix_databases=mix_databases,
            mix_dates=mix_dates,
            counts=counts,
            repeats=repeats,
            first_age=first_age,
            replace=replace,
            absent=absent,
            all_authors=all_authors,
            all_types=all_types,
            dry_run=dry_run,
            memory_limit=memory_limit,
        )
    )


@app.command()
def unload(
    paths: Annotated[
        list[str], typer.Argument(metavar="PATH...", help="Loaded files, folders or globs.")
    ],
    dry_run: DryRun = False,
    db: Db = None,
) -> None:
    """Take loaded files out of the database again.

    Example: citesql unload data/old_citations.csv
    """
    say(citesql.unload(*paths, db=db, dry_run=dry_run))


@app.command()
def refresh(
    last_year: LastYearOption = None,
    all_authors: AllAuthors = None,
    all_types: AllTypes = None,
    absent: Absent = None,
    mix_databases: MixDatabases = None,
    mix_dates: MixDates = None,
    memory_limit: MemoryLimit = None,
    db: Db = None,
) -> None:
    """Rank again from what is loaded, for example with another last year.

    Example: citesql refresh --last-year 2020
    """
    say(
        citesql.refresh(
            db=db,
            last_year=cast(LastYear, last_year),
            all_authors=all_authors,
            all_types=all_types,
            absent=absent,
            mix_databases=mix_databases,
            mix_dates=mix_dates,
            memory_limit=memory_limit,
        )
    )


@app.command()
def migrate(db: Db = None) -> None:
    """Bring a database up to this release, or create an empty one.

    Example: citesql migrate --db faculty.duckdb
    """
    for name in citesql.migrate(db=db):
        say(f"Applied migration {name}.")
    say("The database is up to date.")


@app.command()
def export(
    path: Annotated[
        Path, typer.Argument(metavar="PATH", help="FILE.duckdb for a snapshot, or a folder.")
    ],
    format_: Annotated[
        str | None,
        typer.Option(
            "--format", metavar="parquet|csv|xlsx", help="For a folder. Default: parquet."
        ),
    ] = None,
    public: Annotated[
        bool,
        typer.Option("--public", help="For a snapshot: only the public names, as tables."),
    ] = False,
    memory_limit: MemoryLimit = None,
    db: Db = None,
) -> None:
    """Publish a snapshot for dashboards, or write the public views as files.

    Example: citesql export dashboard.duckdb
    """
    files = citesql.export(path, format=format_, public=public, memory_limit=memory_limit, db=db)
    say(f"Wrote {path}." if files == [path] else f"Wrote {len(files)} files to {path}.")
