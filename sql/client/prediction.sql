-- name: waiting
select place
from jobs
anti join cs_results.prediction_scores using (benchmark, years, seed, task, from_age, age, model, is_tuned, trials)
order by place;

-- name: forget
delete from cs_results.prediction_scores
where rowid in (
    select scores.rowid
    from cs_results.prediction_scores as scores
    join jobs using (benchmark, years, seed, task, from_age, age, model, is_tuned, trials)
);

-- name: scores
select scores.*
from v1.prediction_scores as scores
join jobs using (benchmark, years, seed, task, from_age, age, model, is_tuned, trials)
order by place;

-- name: too_few
select distinct task, cases
from cs_results.prediction_scores
join jobs using (benchmark, years, seed, task, from_age, age, model, is_tuned, trials)
where test_cases = 0
order by task;

-- name: years
select (select min(published) from cs_derived.paper_histories), last_year from cs_derived.calendar;

-- name: benchmarks
select benchmark from cs_derived.benchmark_keys order by benchmark;

-- name: is_imported
select imported_from is not null from v1.benchmarks where benchmark = $benchmark;

-- name: is_in_hindsight
select hindsight from v1.benchmarks where benchmark = $benchmark;

-- name: has_only_totals
select uses_totals and exists (select 1 from cs_derived.exported_totals)
from cs_derived.benchmark_options
where benchmark = $benchmark;

-- name: chosen_models
with by_benchmark as (
    select benchmark, model, list(horizon order by horizon) as horizons
    from cs_results.forecast_contests
    where learned_from = 'members'
    group by benchmark, model
)

select model, list(benchmark order by benchmark), horizons
from by_benchmark
group by model, horizons
order by min(benchmark), horizons;

-- name: forecast_counts
-- Members are counted, and outsiders only where the benchmark has no members here.
with forecasts as (
    select benchmark, task, horizon, is_member, reason from cs_results.percentile_forecasts where task = 'paper'
    union all
    select benchmark, 'scholar', horizon, is_member, case when percentile is null then reason end
    from v1.scholar_outlooks
),

counts as (
    select reason, horizon, benchmark, task, count(*) as subjects
    from forecasts
    where is_member or benchmark in (select benchmark from v1.benchmarks where imported_from is not null)
    group by reason, horizon, benchmark, task
),

by_horizon as (
    select reason, horizon, list((benchmark, task, subjects) order by benchmark, task desc) as groups
    from counts
    group by reason, horizon
)

select reason, groups, list(horizon order by horizon)
from by_horizon
group by reason, groups
order by reason nulls first, min(horizon);
