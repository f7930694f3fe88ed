"""Time citesql beside its rivals, and print the figures as Markdown. `make perf` runs this."""

import argparse
import compileall
import os
import platform
import random
import sys
import tempfile
import time
from functools import cached_property
from importlib import metadata
from pathlib import Path

import corpora
import features
import indicators
import interfaces
import libraries
import ranking
import reading
from corpora import Corpus
from timing import HERE, Cost, Failure

SECTIONS = {
    "targets": "loading, changes, fitting and look-ups on 800,000 papers, against their targets",
    "small": "a load and an exclusion for 56 physicists, against Python's start",
    "libraries": "the fit and the h-index, against a SciPy loop and pySciSci",
    "readers": "references, OpenAlex and Web of Science, against their targets",
    "indicators": "further indicators, against pySciSci and on 5,000,000 references",
    "large": "loading, fitting and look-ups on 8,000,000 papers, against their targets",
    "real": "every feature on a small real corpus",
    "features": "every feature on 800,000 papers",
    "extras": "all plots, not just the main ones, and the export of every view, on 800,000 papers",
    "large-features": "the commonest changes and every reading, by the CLI, on 8,000,000 papers",
}
ON_REQUEST = ("extras", "large-features")


class Run:
    """The sections share the corpora, and whatever databases have been built from them."""

    def __init__(self, folder: Path, scale: float, seed: int, rounds: int) -> None:
        self.folder, self.scale, self.seed, self.rounds = folder, scale, seed, rounds
        self.costs: dict[str, Cost] = {}

    @cached_property
    def corpus(self) -> Corpus:
        return corpora.simulated(self.folder / "corpus", self.scale, self.seed)

    @cached_property
    def large(self) -> Corpus:
        return corpora.simulated(self.folder / "large", 10 * self.scale, self.seed + 1)

    def section(self, name: str) -> None:
        match name:
            case "targets":
                self.costs = ranking.at_full_size(self.corpus, self.rounds, self.seed)
            case "small":
                ranking.at_small_size(corpora.physicists(self.folder / "small"), self.rounds)
            case "libraries":
                libraries.fits_and_indices(self.corpus, self.scale)
            case "readers":
                reading.readers(self.folder, self.scale, self.seed)
            case "indicators":
                indicators.section(self.folder, self.scale, self.seed)
            case "large":
                ranking.at_ten_times(self.large, self.corpus, self.costs)
            case "real":
                features.every_feature(corpora.real(self.folder / "real"), self.seed)
                features.demo(self.folder)
            case "features":
                features.every_feature(self.corpus, self.seed)
            case "extras":
                features.plots_and_files(self.corpus)
            case "large-features":
                features.at_ten_times(self.large, self.seed)


def options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__,
        epilog="sections:\n" + "\n".join(f"  {name:<16}{text}" for name, text in SECTIONS.items()),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    parser.add_argument(
        "--only",
        nargs="+",
        choices=SECTIONS,
        default=[name for name in SECTIONS if name not in ON_REQUEST],
        metavar="SECTION",
        help=f"default: all but {' and '.join(ON_REQUEST)}",
    )
    parser.add_argument("--rounds", type=int, default=3, help="for the medians of `targets`")
    parser.add_argument("--scale", type=float, default=1, help="shrinks every simulated input")
    parser.add_argument("--seed", type=int, default=random.randrange(10**6), help="default: fresh")
    return parser.parse_args()


def main() -> None:
    given = options()
    if not corpora.YARDSTICKS.is_dir():
        sys.exit(f"The corpus generator and the rival are expected in {corpora.YARDSTICKS}.")
    # As in an installed copy, even where Python is told to keep no bytecode.
    for package in ("citesql", "queries", "sql", "udfs"):
        compileall.compile_dir(HERE.parent / package, quiet=1)
    print(
        f"Seed {given.seed}, scale {given.scale:g}, rounds {given.rounds}. "
        f"{os.cpu_count()} {platform.machine()} cores, Python {platform.python_version()}, "
        f"DuckDB {metadata.version('duckdb')}.\n\n"
        f"{interfaces.METHOD}",
        flush=True,
    )
    failed = []
    with tempfile.TemporaryDirectory() as folder:
        run = Run(Path(folder), given.scale, given.seed, given.rounds)
        for name in given.only:
            started = time.perf_counter()
            try:
                run.section(name)
            except Failure as failure:
                print(f"\n**The section {name} failed:** {failure}", flush=True)
                failed.append(name)
            print(f"({name} took {time.perf_counter() - started:.0f} s)", file=sys.stderr)
    if failed:
        sys.exit(f"These sections failed: {', '.join(failed)}.")


if __name__ == "__main__":
    main()
