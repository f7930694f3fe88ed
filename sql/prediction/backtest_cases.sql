-- One row per task and subject of one cut: the forecast, and what happened.
with truths as (
    select indicator as task, subject_id, level as actual from later_standings
    union all
    select 'future', subject_id, percentile from later_work
),

forecasts as (
    select task, subject_id, is_member, age, current_percentile, percentile, low, high, model
    from cs_results.percentile_forecasts
    where task <> 'scholar'
    union all by name
    select
        'scholar' as task, scholar_id as subject_id, is_member, age, current_percentile, percentile, low, high, model,
        citations, citations_low, citations_high, h_index, h_index_low, h_index_high
    from v1.scholar_outlooks
)

select *, age - $horizon as from_age
from forecasts
join truths using (task, subject_id)
left join career_outcomes using (subject_id)
where
    is_member <> $outsiders
    and actual is not null
    and current_percentile is not null
    and from_age between $youngest and coalesce($oldest, from_age)
