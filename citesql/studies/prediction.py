"""How well models predict a later percentile (Tian and Ipeirotis, Figs. 8 and S7 to S9).

The tasks are paper (P_c), scholar (S_P5) and future (S_P5 of the work after --from-age). Each model
learns the change since --from-age from nine tenths of one fixed cohort, and is scored on the rest.
Scores are stored until the data changes, so a run that was stopped goes on where it left off.

The models are baseline, markov, ridge, lasso, elastic_net, gamma_lasso, random_forest, boosted_trees
and neural_network.

$benchmark text = all: The peer group.
$task text[]: paper, scholar or future; repeat it for several. Without it, all three.
$model text[] = baseline,markov: Any of the nine models, or all; repeat it for several.
$from_age integer[]: An age to predict from; repeat it for several. Without it, 5, 10, 15, 20 and 25.
$age integer[]: An age to predict; repeat it for several. Without it, every later age.
$years integer = 30: The years of history that everyone in the cohort must have.
$seed integer = 0: Decides the split, and all else that is random.
$tune flag: Search for each model's settings, as the paper does. It is slow.
$trials integer = 30: The settings that --tune tries for boosted trees and the neural network.
$refit flag: Fit again what is already stored.
"""

from duckdb import DuckDBPyConnection, DuckDBPyRelation

from citesql import messages
from citesql.errors import CitesqlError, check_range, counted
from citesql.forecasting.percentiles import choices, experiment, models
from citesql.forecasting.percentiles.cohorts import RankedCohort
from citesql.forecasting.percentiles.experiment import TASKS, Problem
from citesql.forecasting.percentiles.fitting import Search
from citesql.forecasting.percentiles.scoreboard import Scoreboard

STORES_RESULTS = True


def run(
    con: DuckDBPyConnection,
    *,
    benchmark: str,
    task: list[str] | None,
    model: list[str],
    from_age: list[int] | None,
    age: list[int] | None,
    years: int,
    seed: int,
    tune: bool,
    trials: int,
    refit: bool,
) -> DuckDBPyRelation:
    choices.check_predictable(con, benchmark)
    check_range("--years", years, choices.YOUNGEST + 1, choices.MOST_YEARS)
    check_range("--seed", seed, 0, choices.LARGEST_SEED)
    check_range("--trials", trials, 1, 10_000)
    search = Search(seed, tune, trials)
    jobs = [
        Problem(one_task, *pair, one_model)
        for one_task in choices.names("--task", task, list(TASKS))
        for pair in _pairs(from_age, age, years)
        for one_model in choices.names("--model", model, models.MODELS)
    ]
    with Scoreboard(con, benchmark, years, search, jobs, refit) as board:
        for indicator in dict.fromkeys(TASKS[job.task] for job in board.waiting):
            messages.progress(f"Finding the {indicator}s with {years} years of history")
            cohort = RankedCohort(con, benchmark, indicator, years)
            own = [job for job in board.waiting if TASKS[job.task] == indicator]
            for outcome in experiment.run(cohort, own, search):
                board.add(outcome)
    for indicator, cases in board.small_cohorts().items():
        messages.note(
            f"With {years} years of history there are {counted(cases, f'{indicator}s')}, and a model "
            f"needs {experiment.FEWEST_FOR_SIMPLE}, or {experiment.FEWEST_FOR_FEATURES} to use the "
            "features. Fewer --years may give more."
        )
    return board.scores()


def _pairs(
    from_ages: list[int] | None, ages: list[int] | None, years: int
) -> list[tuple[int, int]]:
    later = sorted(set(ages or range(1, years + 1)))
    for age in later:
        check_range("--age", age, 1, years)
    earlier = choices.from_ages(from_ages, years - 1)
    pairs = [(from_age, age) for from_age in earlier for age in later if from_age < age]
    if not pairs:
        raise CitesqlError(f"Give an --age above {earlier[0]}, the age to predict from.")
    return pairs
