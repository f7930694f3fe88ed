"""The targets for reading references and exports, and for matching titles."""

import shutil
from pathlib import Path

import tables
from corpora import LAST_YEAR, anew
from interfaces import Use
from timing import Cost, Timed, evaluate, in_turns, python, require, select

REFERENCES = 50_000_000
WORKS = 100_000
FILES = 2_000
TITLED_PAPERS = 800_000


def readers(folder: Path, scale: float, seed: int) -> None:
    tables.heading("Targets for reading", *tables.TARGET_COLUMNS)
    _references(folder / "references", round(REFERENCES * scale), seed)
    _openalex(folder / "openalex", round(WORKS * scale), seed)
    _web_of_science(folder, max(round(FILES * scale), 8), seed)
    _titles(folder / "titled", round(TITLED_PAPERS * scale), seed)
    print("\nOnce each, through to all percentiles. The totals agree with DuckDB's.")


def _references(folder: Path, references: int, seed: int) -> None:
    evaluate("inputs", f"inputs.write_reference_list({folder!r}, {references}, {seed})")
    rival = _rival(f"count_references({folder!r})", "select sum(citations) from counts")
    ours, theirs = _load_beside(folder, rival, "citations")
    tables.target(f"{references:,} references", ours, "DuckDB's distinct count", theirs, 2)


def _openalex(folder: Path, works: int, seed: int) -> None:
    evaluate("inputs", f"inputs.write_openalex({folder!r}, {works}, {seed})")
    work = f"{works:,} OpenAlex works, {_megabytes(folder):,.0f} MB"
    rival = _rival(f"scan_openalex({folder!r})", "select count(*) from works")
    ours, theirs = _load_beside(folder, rival, "papers")
    tables.target(work, ours, "DuckDB's scan of the fields used", theirs, 2.5)


def _web_of_science(folder: Path, files: int, seed: int) -> None:
    def load(count: int) -> tuple[Cost, float]:
        reports = folder / f"reports_{count}"
        evaluate("inputs", f"inputs.write_web_of_science({reports!r}, {count}, {seed})")
        cost = _load(reports, scholar_per_file=True).run()
        require(_total(reports, "scholars") == count, "Some scholars' reports were not loaded.")
        return cost, _megabytes(reports)

    (few, small), (many, large) = load(files // 4), load(files)
    work = f"{files:,} Web of Science files, {large:,.1f} MB"
    tables.target(work, many, f"{files // 4:,} files, {small:,.1f} MB", few, large / small)


def _titles(folder: Path, papers: int, seed: int) -> None:
    """An export makes each rebuild look for its papers among the table's."""
    evaluate("inputs", f"inputs.write_titled_papers({folder!r}, {papers}, {seed})")
    db = folder.with_suffix(".duckdb")
    anew(Use("load", folder / "papers.csv", last_year=LAST_YEAR).cli(db), db).run()
    without = Use("refresh").cli(db).run()
    Use("load", folder / "export.csv", scholar="doe", exported=f"{LAST_YEAR + 1}-06").cli(db).run()
    require(_total(folder, "papers") == papers, "Some of the export's papers were not matched.")
    work = f"{papers:,} titled papers and one export, rebuilt"
    tables.target(work, Use("refresh").cli(db).run(), "The same with no export", without, 1.2)


def _rival(statement: str, total: str) -> Timed:
    sql = f"{evaluate('inputs', f'inputs.{statement}')}; {total}"
    return Timed(python(f"import duckdb; print(duckdb.execute({sql!r}).fetchone()[0])"))


def _load(folder: Path, **options: bool) -> Timed:
    db = folder.with_suffix(".duckdb")
    return anew(Use("load", folder, last_year=LAST_YEAR, **options).cli(db), db)


def _load_beside(folder: Path, rival: Timed, column: str) -> tuple[Cost, Cost]:
    theirs, ours = in_turns({"theirs": rival, "ours": _load(folder)}, 1).values()
    found, expected = _total(folder, column), int(theirs.lines[0])
    require(found == expected > 0, f"{found:,} {column} were loaded, against {expected:,}.")
    shutil.rmtree(folder)
    return ours, theirs


def _total(folder: Path, column: str) -> int:
    return select(folder.with_suffix(".duckdb"), f"select {column} from corpus")[0][0]


def _megabytes(folder: Path) -> float:
    return sum(file.stat().st_size for file in folder.iterdir()) / 2**20
