"""The `citesql` command. Each command is one call of the Python API."""

import gc
import os
import sys

import duckdb
import typer

from citesql.cli import (
    benchmark_commands,
    data_commands,
    fetch_commands,
    forecast_commands,
    plot_commands,
    query_commands,
    report_commands,
    set_commands,
    terminal,
)
from citesql.errors import CitesqlError, first_line

app = typer.Typer(
    help="Rank papers and scholars against peers of the same age, in DuckDB.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
app.add_typer(data_commands.app)
app.add_typer(fetch_commands.app, name="fetch")
app.add_typer(query_commands.app)
app.add_typer(forecast_commands.app)
app.add_typer(report_commands.app)
app.add_typer(plot_commands.app)
app.add_typer(benchmark_commands.app, name="benchmark")
app.add_typer(set_commands.app, name="set")


def main() -> None:
    gc.set_threshold(200_000)  # Importing and parsing make many objects and hardly any garbage.
    # Arrow's own allocator reserves a gigabyte at once, which breaks under a cap on memory.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    try:
        with terminal.showing_messages():
            app(prog_name="citesql")
    except BrokenPipeError:
        # The reader has what it wanted. Python must not try to flush the rest at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except CitesqlError as error:
        sys.exit(terminal.harmless(f"Error: {error}", keep_lines=True))
    except MemoryError:
        sys.exit("Error: out of memory. Nothing was changed.")
    except (duckdb.Error, OSError) as error:
        sys.exit(terminal.harmless(f"Error: {first_line(error)}"))
    finally:
        gc.freeze()  # Or Python would look through them all once more on its way out.
