"""The three ways to use citesql, as jobs to time."""

from pathlib import Path
from typing import Any

from timing import PYTHON, Timed, python

METHOD = """\
- CLI: the whole process, from Python's start to its exit, with any rows written as CSV.
- Python: one call in a new process that has already imported pandas, up to the DataFrame.
- SQL: on an open read-only connection, in a process that imports only duckdb, until every row
  and column is in Python. Where several statements are run in a row, the median. The extension's
  macros read tables in memory, and their rows are only counted.
- Memory is the peak of the whole process. Files are in the system's cache."""

FUNCTIONS = {
    "benchmark add": "add_benchmark",
    "benchmark drop": "drop_benchmark",
    "benchmark export": "export_benchmark",
    "benchmark import": "import_benchmark",
    "benchmark list": "list_benchmarks",
    "indicator add": "add_indicator",
    "indicator drop": "drop_indicator",
    "indicator list": "list_indicators",
    "model": "model_sql",
    "set author-lists": "set_author_lists",
    "set self-citations": "set_self_citations",
    "sql": "run_sql",
}
GIVE_ROWS = ("benchmark list", "indicator list", "query", "sql", "status", "study")
# Their Python functions return what they make, and write no file.
ONLY_CLI_WRITES = ("extension", "query")
CALL = """
import time, pandas
started = time.perf_counter()
import citesql
result = citesql.{function}(*{arguments!r}, **{options!r})
print(time.perf_counter() - started)
print(result.head().to_csv() if isinstance(result, pandas.DataFrame) else "", end="")
"""
STATEMENTS = """
import statistics, time, duckdb
con = duckdb.connect({db!r}, read_only=True)
times, sizes = [], []
for statement in {statements!r}:
    started = time.perf_counter()
    rows = con.execute(statement).fetchall()
    times.append(time.perf_counter() - started)
    sizes.append(len(rows))
print(statistics.median(times), min(sizes), sep="\\n")
"""
TABLE_MACRO = """
import pathlib, time, duckdb
con = duckdb.connect()
con.execute(pathlib.Path({script!r}).read_text("utf-8"))
for name in ("papers", "citations", "authorships"):
    con.read_csv({folder!r} + f"/{{name}}.csv").create(name)
started = time.perf_counter()
[(rows, *_)] = con.execute({statement!r}).fetchall()
print(time.perf_counter() - started, rows, sep="\\n")
"""


class Use:
    """One use of a command, and of the Python function that does the same."""

    def __init__(self, command: str, *arguments: str | Path, **options: Any) -> None:
        self.command, self.arguments = command, tuple(map(str, arguments))
        self.options = {
            name: str(value) if isinstance(value, Path) else value
            for name, value in options.items()
        }
        self.gives_rows = command in GIVE_ROWS and "output" not in options
        self.is_in_python = not (command in ONLY_CLI_WRITES and "output" in options)

    def cli(self, db: Path) -> Timed:
        words = [*self.command.split(), *self.arguments, "--db", str(db)]
        for name, value in self.options.items():
            option = "--" + name.replace("_", "-")
            for one in value if isinstance(value, list) else [value]:
                words += [option] if one is True else [option, str(one)]
        return Timed((PYTHON, "-m", "citesql", *words, *["--format", "csv"] * self.gives_rows))

    def python(self, db: Path) -> Timed:
        code = CALL.format(
            function=FUNCTIONS.get(self.command, self.command),
            arguments=self.arguments,
            options=self.options | {"db": str(db)},
        )
        return Timed(python(code), has_own_clock=True)


def plain_sql(db: Path, *statements: str) -> Timed:
    """Its output is the fewest rows that a statement gave."""
    return Timed(
        python(STATEMENTS.format(db=str(db), statements=statements)),
        has_own_clock=True,
    )


def with_extension(script: Path, folder: Path, call: str) -> Timed:
    """A table macro on the folder's plain tables. Its output is the number of rows."""
    statement = f"select count(*), count(columns(*)) from {call}"
    code = TABLE_MACRO.format(script=str(script), folder=str(folder), statement=statement)
    return Timed(python(code), has_own_clock=True)
