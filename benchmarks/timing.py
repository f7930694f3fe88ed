"""Timing whole processes, taking turns so that every one meets the same machine."""

import argparse
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
PYTHON = sys.executable
CITESQL = (PYTHON, "-m", "citesql")

Command = Sequence[str | Path]


@dataclass
class Cost:
    seconds: float
    megabytes: float


def run(command: Command) -> Cost:
    started = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"This failed: {' '.join(map(str, command))}")
    return Cost(time.perf_counter() - started, usage.ru_maxrss / 1024)


def compare(
    commands: dict[str, Command], rounds: int, before: Callable[[], None] = lambda: None
) -> dict[str, Cost]:
    """Print and return each command's median time and peak memory, after a round to warm up."""
    costs: dict[str, list[Cost]] = {name: [] for name in commands}
    for _ in range(rounds + 1):
        before()
        for name, command in commands.items():
            costs[name].append(run(command))
    medians = {}
    for name, (_, *measured) in costs.items():
        medians[name] = cost = Cost(
            statistics.median(cost.seconds for cost in measured),
            max(cost.megabytes for cost in measured),
        )
        print(f"{name:<44}{cost.seconds:7.2f} s{cost.megabytes:8.0f} MB", flush=True)
    return medians


def corpus_options(description: str | None, rounds: int) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--scale", type=float, default=1, help="1 is about 800,000 papers")
    parser.add_argument("--seed", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=rounds)
    return parser


def make_corpus(folder: Path, scale: float, seed: int) -> None:
    generator = SHARED / "yardsticks" / "make_corpus.py"
    if not generator.exists():
        sys.exit(f"The benchmarks need the corpus generator and the rival in {generator.parent}.")
    subprocess.run([PYTHON, generator, folder, str(scale), str(seed)], check=True)
