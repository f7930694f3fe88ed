"""`citesql spark`: ranking a corpus that is too large for one machine."""

import logging
from pathlib import Path
from typing import Annotated

import typer

import citesql
from citesql.cli.terminal import say
from citesql.errors import CitesqlError
from citesql.ranking_options import AUTHOR_LISTS, SELF_CITATIONS

app = typer.Typer(help="Rank a corpus on Spark.", no_args_is_help=True)


def _text(metavar: str, help_: str) -> object:
    return typer.Option(metavar=metavar, help=help_)


@app.command()
def build(
    inputs: Annotated[
        list[str],
        typer.Argument(metavar="INPUT...", help="Parquet tables, or an OpenAlex snapshot."),
    ],
    output: Annotated[
        str, typer.Option("--output", "-o", metavar="FOLDER", help="For the results.")
    ],
    master: Annotated[
        str | None, _text("URL", "The cluster. Default: Spark's own, else local.")
    ] = None,
    conf: Annotated[list[str] | None, _text("KEY=VALUE", "A setting of Spark's.")] = None,
    last_year: Annotated[int | None, _text("YEAR", "The last complete year.")] = None,
    benchmarks: Annotated[
        Path | None, _text("FILE", "TOML, with the options of `benchmark add` under each name.")
    ] = None,
    db: Annotated[
        Path | None, _text("FILE", "Take this database's benchmarks and settings.")
    ] = None,
    self_citations: Annotated[
        str | None, _text("|".join(SELF_CITATIONS), "As in `citesql set`.")
    ] = None,
    author_lists: Annotated[
        str | None, _text("|".join(AUTHOR_LISTS), "As in `citesql set`.")
    ] = None,
    all_authors: Annotated[
        bool | None, typer.Option(help="Rank every author. Default: in a snapshot with no roster.")
    ] = None,
    all_types: Annotated[bool, typer.Option("--all-types", help="As in `citesql load`.")] = False,
    columns: Annotated[str | None, _text("OURS=THEIRS,...", "As in `citesql load`.")] = None,
    table: Annotated[str | None, _text("NAME", "As in `citesql load`.")] = None,
    exported: Annotated[str | None, _text("DATE", "As in `citesql load`.")] = None,
    counts: Annotated[str | None, _text("yearly|running", "As in `citesql load`.")] = None,
    repeats: Annotated[str | None, _text("once|add", "As in `citesql load`.")] = None,
    first_age: Annotated[int | None, _text("0|1", "As in `citesql load`.")] = None,
    absent: Annotated[str | None, _text("auto|uncited", "As in `citesql load`.")] = None,
    fit: Annotated[bool, typer.Option(help="Fit the citation model to every paper.")] = True,
    m: Annotated[
        float | None, typer.Option("--m", metavar="NUMBER", help="As in `citesql fit`.")
    ] = None,
) -> None:
    """Write percentiles and fits as Parquet, and a file to import for each benchmark.

    Example: citesql spark build openalex-snapshot/ --output world/ --master yarn
    """
    for setting in conf or []:
        if "=" not in setting:
            raise CitesqlError(
                f"--conf takes KEY=VALUE, such as spark.driver.memory=8g, not {setting!r}."
            )
    logging.getLogger().addHandler(logging.NullHandler())  # On Ctrl-C, Py4J logs tracebacks there.
    summary = citesql.build_on_spark(
        *inputs,
        output=output,
        master=master,
        conf=dict(setting.split("=", 1) for setting in conf or []),
        last_year=last_year,
        benchmarks=benchmarks,
        db=db,
        self_citations=self_citations,
        author_lists=author_lists,
        all_authors=all_authors,
        all_types=all_types,
        columns=columns,
        table=table,
        exported=exported,
        counts=counts,
        repeats=repeats,
        first_age=first_age,
        absent=absent,
        fit=fit,
        m=m,
    )
    say(summary)
