"""A scholar's report against the load of the same papers, each as a whole process.

Exits with an error if, at full size, a report takes half as long as the load or more.
"""

import shutil
import sys
import tempfile
from pathlib import Path

from ranking import SCHOLAR
from timing import CITESQL, Command, compare, corpus_options, make_corpus, run


def main() -> None:
    parser = corpus_options(__doc__, rounds=5)
    parser.add_argument("--corpus", type=Path, help="A corpus that is already made")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        corpus = options.corpus or Path(folder, "corpus")
        if not options.corpus:
            make_corpus(corpus, options.scale, options.seed)
        db, with_forecasts = Path(folder, "timed.duckdb"), Path(folder, "forecast.duckdb")

        def report(db: Path) -> Command:
            page = Path(folder, "report.html")
            return (*CITESQL, "report", SCHOLAR, "--benchmark", "tenured", "-o", page, "--db", db)

        load: Command = (*CITESQL, "load", corpus, "--last-year", "2016", "--db", db)
        run(load)
        shutil.copy(db, with_forecasts)
        run((*CITESQL, "forecast", "--db", with_forecasts))
        commands = {
            "citesql load": load,
            "citesql report": report(db),
            "citesql report, with forecasts": report(with_forecasts),
        }
        loading, *reports = compare(commands, options.rounds, db.unlink).values()
    ratio = max(cost.seconds for cost in reports) / loading.seconds
    print(f"The slower report takes {ratio:.2f} times as long as the load")
    if options.scale >= 1 and ratio >= 0.5:
        sys.exit("The report is too slow.")


if __name__ == "__main__":
    main()
