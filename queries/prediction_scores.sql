-- The scores that `citesql study prediction` has stored. Nothing is fitted.
--
-- $benchmark text = all: The peer group.
-- $task text[]: paper, scholar or future; repeat it for several. Without it, all that are stored.
-- $model text[]: A model; repeat it for several. Without it, all that are stored.
-- $from_age integer[]: An age predicted from; repeat it for several.
-- $age integer[]: An age predicted; repeat it for several.
-- $years integer = 30: The --years that the study was given.
-- $seed integer = 0: The --seed that it was given.
-- $tune flag: The scores of a run with --tune.
-- $trials integer = 30: The --trials of that run.
with asked as (
    select
        regexp_split_to_array(coalesce(array_to_string($task, ','), 'all'), '\s*,\s*') as tasks,
        regexp_split_to_array(coalesce(array_to_string($model, ','), 'all'), '\s*,\s*') as models
)

select scores.*
from v1.prediction_scores as scores
cross join asked
where
    benchmark = $benchmark
    and years = $years
    and seed = $seed
    and list_has_any(tasks, [task, 'all'])
    and list_has_any(models, [model, 'all'])
    and ($from_age is null or list_contains($from_age, from_age))
    and ($age is null or list_contains($age, age))
    -- The two simple models have nothing to tune, and only some of the others take trials.
    and (is_tuned = $tune or model in ('baseline', 'markov'))
    and trials in (0, $trials)
order by list_position(['paper', 'scholar', 'future'], task), from_age, age, model
