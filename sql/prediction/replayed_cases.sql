-- One row per subject and recent year: its standing $horizon years before, as ranked then, and what
-- it became, as ranked in that recent year. Those drawn are an even sample of members and outsiders.
with standings as not materialized (
    select *, subject_id < (select min(everyone) from hash_limits) as is_drawn
    from past_standings
    where benchmark = cast($benchmark as benchmark_name) and indicator = $indicator and (is_member or is_drawn)
),

outcomes as (
    select subject_id, year, level as actual
    from standings
    where $task <> 'future' and year >= $first_outcome
    union all
    select subject_id, year, percentile
    from past_work
    where benchmark = cast($benchmark as benchmark_name) and $task = 'future' and horizon = $horizon
)

select subject_id as subject, is_member, is_drawn, band, tier, level, change, actual
from standings as starts
join outcomes using (subject_id)
where outcomes.year = starts.year + $horizon and level is not null and actual is not null
order by subject, starts.year
