"""The `citesql` command. Each command is one call of the Python API."""

import gc
import importlib
import os
import sys

import duckdb
import typer.main

from citesql.cli import terminal
from citesql.db import memory
from citesql.errors import CitesqlError, first_line

# These start without the other commands, whose loading would take as long as a look-up does.
OWN_MODULES = {
    ("query",): "query_commands",
    ("sql",): "query_commands",
    ("status",): "query_commands",
    ("load",): "data_commands",
    ("refresh",): "data_commands",
    ("benchmark", "add"): "benchmark_commands",
}


def main() -> None:
    gc.set_threshold(200_000)  # Importing and parsing make many objects and hardly any garbage.
    # Arrow's own allocator reserves a gigabyte at once, which breaks under a cap on memory.
    os.environ.setdefault("ARROW_DEFAULT_MEMORY_POOL", "system")
    # Our matrix products take one thread each, and idle ones would spin for a tenth of a second.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    memory.spare_address_space()
    try:
        with terminal.showing_messages():
            _run(sys.argv[1:])
    except BrokenPipeError:
        # The reader has what it wanted. Python must not try to flush the rest at exit.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except CitesqlError as error:
        sys.exit(terminal.harmless(f"Error: {error}", keep_lines=True))
    except RuntimeError as error:
        if str(error) != "Query interrupted":  # What DuckDB makes of Ctrl-C.
            raise
        sys.exit(130)
    except KeyboardInterrupt:
        sys.exit(130)
    except MemoryError:
        sys.exit("Error: out of memory. Nothing was changed.")
    except (duckdb.Error, OSError) as error:
        sys.exit(terminal.harmless(f"Error: {first_line(error)}"))
    finally:
        gc.freeze()  # Or Python would look through them all once more on its way out.


def _run(words: list[str]) -> None:
    for name, module in OWN_MODULES.items():
        if tuple(words[: len(name)]) == name:
            group = typer.main.get_group(importlib.import_module(f"citesql.cli.{module}").app)
            group.commands[name[-1]].main(
                words[len(name) :], prog_name=" ".join(("citesql", *name))
            )
            return
    from citesql.cli import commands

    commands.app(words, prog_name="citesql")
