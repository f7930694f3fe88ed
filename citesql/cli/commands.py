"""Every command, under its name."""

from typing import Annotated

import typer

from citesql import __version__
from citesql.cli import (
    benchmark_commands,
    correction_commands,
    data_commands,
    fetch_commands,
    forecast_commands,
    indicator_commands,
    model_commands,
    plot_commands,
    query_commands,
    report_commands,
    set_commands,
    spark_commands,
)

app = typer.Typer(
    help="Rank papers and scholars against peers of the same age, in DuckDB.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(data_commands.app)
app.add_typer(fetch_commands.app, name="fetch")
app.add_typer(correction_commands.app)
app.add_typer(query_commands.app)
app.add_typer(forecast_commands.app)
app.add_typer(report_commands.app)
app.add_typer(plot_commands.app)
app.add_typer(model_commands.app)
app.add_typer(benchmark_commands.app, name="benchmark")
app.add_typer(indicator_commands.app, name="indicator")
app.add_typer(set_commands.app, name="set")
app.add_typer(spark_commands.app, name="spark")


@app.callback(invoke_without_command=True)
def _options(
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    if version:
        print(f"citesql {__version__}")
        raise typer.Exit
