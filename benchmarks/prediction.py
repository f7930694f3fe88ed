"""The prediction study and the forecasts, against the load of the same corpus.

Exits with an error if, at full size, the baseline and Markov models take longer than the load.
"""

import sys
import tempfile
from pathlib import Path

from timing import CITESQL, compare, corpus_options, make_corpus


def main() -> None:
    options = corpus_options(__doc__, rounds=3).parse_args()
    with tempfile.TemporaryDirectory() as folder:
        corpus, db = Path(folder, "corpus"), Path(folder, "timed.duckdb")
        make_corpus(corpus, options.scale, options.seed)
        commands = {
            "load": ("load", corpus, "--last-year", "2016"),
            "study prediction: 450 simple fits": ("study", "prediction"),
            "study prediction_features: papers": (
                "study",
                "prediction_features",
                "--task",
                "paper",
            ),
            "query stability": ("query", "stability"),
            "study percentile_backtest": ("study", "percentile_backtest"),
        }
        load, study, *_ = compare(
            {name: (*CITESQL, *words, "--db", db) for name, words in commands.items()},
            options.rounds,
            lambda: db.unlink(missing_ok=True),
        ).values()
    print(f"The simple fits take {study.seconds / load.seconds:.2f} times as long as the load")
    if options.scale >= 1 and study.seconds > load.seconds:
        sys.exit("The prediction study is too slow.")


if __name__ == "__main__":
    main()
