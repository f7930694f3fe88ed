"""The `citesql` command. Each command is one call of the Python API."""

import gc
import os
import sys

import duckdb
import typer.main

from citesql.cli import terminal
from citesql.db import memory
from citesql.errors import CitesqlError, first_line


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
        gc.freeze()  # Skips the last garbage collection, at exit.


def _run(words: list[str]) -> None:
    """The commonest commands start alone, since loading all others takes as long as a look-up."""
    match words:
        case ["query" | "sql" | "status" as name, *rest]:
            from citesql.cli.query_commands import app
        case ["load" | "refresh" as name, *rest]:
            from citesql.cli.data_commands import app
        case ["benchmark", "add" as name, *rest]:
            from citesql.cli.benchmark_commands import app
        case _:
            from citesql.cli.commands import app

            app(words, prog_name="citesql")
            return
    path = " ".join(["citesql", *words[: words.index(name) + 1]])
    typer.main.get_group(app).commands[name].main(rest, prog_name=path)
