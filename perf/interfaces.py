"""The three ways to use citesql, as jobs to time."""

from pathlib import Path
from typing import Any

from timing import PYTHON, Timed, python

METHOD = """\
- CLI: the whole process, from Python's start to its exit, with any rows written as CSV.
- Python: one call in a new process that has already imported pandas, up to the DataFrame.
- SQL: on an open read-only connection, in a process that imports only duckdb, until every row
  and column is in Python. Where several statements are run in a row, the median.
- Memory is the peak of the whole process. Files are in the system's cache."""

FUNCTIONS = {
    "benchmark add": "add_benchmark",
    "benchmark drop": "drop_benchmark",
    "benchmark export": "export_benchmark",
    "benchmark import": "import_benchmark",
    "indicator add": "add_indicator",
    "set author-lists": "set_author_lists",
    "set self-citations": "set_self_citations",
    "sql": "run_sql",
}
GIVE_ROWS = ("query", "sql", "study")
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


class Use:
    """One use of a command, and of the Python function that does the same."""

    def __init__(self, command: str, *arguments: str | Path, **options: Any) -> None:
        self.command, self.arguments = command, tuple(map(str, arguments))
        self.options = {
            name: str(value) if isinstance(value, Path) else value
            for name, value in options.items()
        }
        self.gives_rows = command in GIVE_ROWS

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
