"""The corpora, and the databases that are built from them when first needed."""

import shutil
from dataclasses import dataclass, replace
from functools import cached_property
from pathlib import Path

from interfaces import Use
from timing import HERE, PYTHON, Timed, select

SHARED = HERE.parents[1] / "shared"
YARDSTICKS = SHARED / "yardsticks"
LAST_YEAR = 2016
SAMPLE = 5


def anew(job: Timed, db: Path, start: Path | None = None) -> Timed:
    """The job, each time on a new copy of `start`, or with no database yet."""
    return replace(
        job, before=lambda: shutil.copy(start, db) if start else db.unlink(missing_ok=True)
    )


@dataclass
class Corpus:
    tables: Path
    folder: Path
    last_year: int = LAST_YEAR
    # The benchmark to rank against, and a condition on scholars for adding one.
    benchmark: str = "tenured"
    condition: str = "interests = 'economics'"
    is_small: bool = False

    def __post_init__(self) -> None:
        self.folder.mkdir(exist_ok=True)

    def file(self, name: str) -> Path:
        return self.folder / name

    def load(self, **options: str) -> Timed:
        db = self.file("loaded.duckdb")
        return anew(Use("load", self.tables, last_year=self.last_year, **options).cli(db), db)

    def change(self, use: Use, name: str = "changed") -> Timed:
        """A command on a copy of the loaded database."""
        db = self.file(f"{name}.duckdb")
        return anew(use.cli(db), db, self.file("loaded.duckdb"))

    @property
    def loaded(self) -> Path:
        if not self.file("loaded.duckdb").exists():
            self.load().run()
        return self.file("loaded.duckdb")

    @property
    def forecast(self) -> Path:
        db = self.file("forecast.duckdb")
        if not db.exists():
            anew(Use("forecast").cli(db), db, self.loaded).run()
        return db

    @cached_property
    def size(self) -> str:
        [(papers, scholars)] = select(self.loaded, "select papers, scholars from corpus")
        return f"{papers:,} papers and {scholars:,} scholars"

    @cached_property
    def members(self) -> list[str]:
        return self._scholars("is_member")

    @cached_property
    def outsiders(self) -> list[str]:
        return self._scholars("not is_member")

    @cached_property
    def papers(self) -> list[str]:
        """Any that are old and cited enough for every feature."""
        return self._any("paper_id", "paper_citations where age = 12 and citations >= 10")

    def _scholars(self, condition: str) -> list[str]:
        source = f"current_standings where benchmark = '{self.benchmark}' and {condition}"
        return self._any("scholar_id", f"{source} and age >= 10 and papers >= 10")

    def _any(self, column: str, source: str) -> list[str]:
        sql = f"select {column} from {source} order by hash({column}) limit {SAMPLE}"
        return [id_ for (id_,) in select(self.loaded, sql)]


def simulated(folder: Path, scale: float, seed: int) -> Corpus:
    corpus = Corpus(folder / "tables", folder)
    Timed((PYTHON, YARDSTICKS / "make_corpus.py", corpus.tables, str(scale), str(seed))).run()
    return corpus


def physicists(folder: Path) -> Corpus:
    return Corpus(SHARED / "data/physicists", folder, 2018, benchmark="all", is_small=True)


def real(folder: Path) -> Corpus:
    """The ACL Anthology Network."""
    return Corpus(
        SHARED / "data/acl", folder, 2010, benchmark="all", condition="prolific", is_small=True
    )
