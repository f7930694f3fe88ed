"""Loading and ranking against a Polars script, then queries through each interface.

Exits with an error if a full-size load takes over 1.5 times as long as Polars, or more memory.
"""

import sys
import tempfile
from pathlib import Path

from timing import CITESQL, PYTHON, SHARED, Command, compare, corpus_options, make_corpus

SCHOLAR = "A1000007"


def queries(db: Path) -> dict[str, Command]:
    def cli(*words: str) -> Command:
        return (*CITESQL, "query", *words, "--benchmark", "tenured", "--format", "csv", "--db", db)

    def plain_sql(sql: str) -> Command:
        code = f"import duckdb; duckdb.connect({str(db)!r}, read_only=True).execute({sql!r}).fetchall()"
        return (PYTHON, "-c", code)

    api = (
        f"import citesql; citesql.query('scholar_percentiles', benchmark='tenured', db={str(db)!r})"
    )
    return {
        "CLI: scholar_percentiles": cli("scholar_percentiles"),
        "CLI: scholar_percentiles --scholar": cli("scholar_percentiles", "--scholar", SCHOLAR),
        "CLI: scholar_papers": cli("scholar_papers", "--scholar", SCHOLAR),
        "CLI: paper_percentiles": cli("paper_percentiles"),
        "CLI: benchmark_summary": cli("benchmark_summary"),
        "Python: scholar_percentiles": (PYTHON, "-c", api),
        "SQL: current_standings": plain_sql("from current_standings where benchmark = 'tenured'"),
        "SQL: mean of all paper_percentiles": plain_sql(
            "select avg(percentile) from paper_percentiles"
        ),
        "SQL: future percentiles, ages 5 to 10": plain_sql(
            "from scholar_future_percentiles where benchmark = 'tenured' and from_age = 5 and age = 10"
        ),
    }


def main() -> None:
    options = corpus_options(__doc__, rounds=5).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        corpus, db = Path(folder, "corpus"), Path(folder, "timed.duckdb")
        make_corpus(corpus, options.scale, options.seed)
        loads = {
            "Polars": (
                PYTHON,
                SHARED / "yardsticks/polars_percentiles.py",
                corpus,
                Path(folder, "out"),
            ),
            "citesql load": (*CITESQL, "load", corpus, "--last-year", "2016", "--db", db),
        }
        rival, ours = compare(loads, options.rounds, lambda: db.unlink(missing_ok=True)).values()
        ratio = ours.seconds / rival.seconds
        print(f"citesql takes {ratio:.2f} times as long; its file is {db.stat().st_size >> 20} MB")
        compare(queries(db), options.rounds)
    if options.scale >= 1 and (ratio > 1.5 or ours.megabytes >= rival.megabytes):
        sys.exit("The load is too slow or too large.")


if __name__ == "__main__":
    main()
