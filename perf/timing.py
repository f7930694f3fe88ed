"""Timing jobs, each in a process of its own, in turns so that all meet the same machine.

A child's peak memory starts from its parent's. So the harness itself imports no large library
and opens no database: `evaluate` and `select` do that in a child.
"""

import ast
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PYTHON = sys.executable

Command = Sequence[str | Path]


class Failure(Exception):
    """A job failed, gave nothing, or disagreed with its rival."""


@dataclass
class Cost:
    seconds: float
    megabytes: float
    # The start of what the job printed.
    lines: list[str]


@dataclass
class Timed:
    command: Command
    before: Callable[[], object] = lambda: None
    # Whether its first line of output is the time that counts, in place of the whole process's.
    has_own_clock: bool = False

    def run(self) -> Cost:
        self.before()
        with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
            started = time.perf_counter()
            process = subprocess.Popen(self.command, stdout=output, stderr=errors, cwd=HERE)
            _, status, usage = os.wait4(process.pid, 0)
            seconds = time.perf_counter() - started
            process.returncode = os.waitstatus_to_exitcode(status)
            output.seek(0)
            errors.seek(0)
            if process.returncode:
                cause = errors.readlines()[-1:] or [f"exit status {process.returncode}"]
                raise Failure(cause[0].strip())
            lines = [line.rstrip("\n") for line in output.readlines(100_000)]
        if self.has_own_clock:
            seconds = float(lines.pop(0))
        return Cost(seconds, usage.ru_maxrss / 1024, lines)


def in_turns(jobs: dict[str, Timed], rounds: int) -> dict[str, Cost]:
    """Each job's median time and highest peak of memory."""
    turns = [{name: job.run() for name, job in jobs.items()} for _ in range(rounds)]
    return {
        name: Cost(
            statistics.median(turn[name].seconds for turn in turns),
            max(turn[name].megabytes for turn in turns),
            turns[-1][name].lines,
        )
        for name in jobs
    }


def python(code: str) -> Command:
    """With no __file__, DuckDB takes it for a prompt and draws progress bars amid the output."""
    return (PYTHON, "-c", f"__file__ = 'job'\n{code}")


def evaluate(module: str, expression: str) -> Any:
    """The value of an expression, which must have a literal for its repr."""
    code = f"import {module}; from pathlib import PosixPath; print(repr({expression}))"
    return ast.literal_eval(Timed(python(code)).run().lines[-1])


def select(db: Path, sql: str) -> list[tuple[Any, ...]]:
    connection = f"duckdb.connect({db!r}, read_only=True)"
    return evaluate("duckdb", f"{connection}.execute({sql!r}).fetchall()")


def require(condition: object, complaint: str) -> None:
    if not condition:
        raise Failure(complaint)
