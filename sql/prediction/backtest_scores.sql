-- One row per task, and per task and band of ages at the cut: the forecasts against what
-- happened, and against a forecast of no change.
with truths as (
    select indicator as task, subject_id, level as actual from later_standings
    union all
    select 'future', subject_id, percentile from later_work
),

cases as (
    select *, age - horizon as from_age, len(list_filter($bands, lambda youngest: youngest <= from_age)) as band
    from cs_results.percentile_forecasts
    join truths using (task, subject_id)
    where
        is_member <> $outsiders
        and actual is not null
        and current_percentile is not null
        and from_age between $youngest and coalesce($oldest, from_age)
),

lists as (
    select
        task,
        band,
        min(from_age) as youngest,
        max(from_age) as oldest,
        count(percentile) as cases,
        count(*) - count(percentile) as not_forecast,
        list(actual) filter (percentile is not null) as actuals,
        list(percentile) filter (percentile is not null) as forecasts,
        list(low) filter (percentile is not null) as lows,
        list(high) filter (percentile is not null) as highs,
        list(current_percentile) filter (percentile is not null) as starts
    from cases
    group by grouping sets ((task), (task, band))
)

select
    task,
    band is null as is_total,
    youngest,
    oldest,
    cases,
    rmse(actuals, forecasts) as rmse,
    rmse(actuals, starts) as no_change_rmse,
    interval_coverage(actuals, lows, highs) as coverage,
    mae(lows, highs) as mean_width,
    not_forecast,
    $cut as cut,
    $cut + $horizon as year,
    $benchmark as benchmark
from lists
order by list_position(['paper', 'scholar', 'future'], task), band nulls first
