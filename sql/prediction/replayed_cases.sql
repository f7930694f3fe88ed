-- One row per subject and recent year: its standing $horizon years before, as ranked then, and what
-- it became, as ranked in that recent year. Those drawn are an even sample of members and outsiders.
with outcomes as (
    select subject_id, year, level as actual
    from past_standings
    where benchmark = $benchmark and indicator = $task and year >= $first_outcome
    union all
    select subject_id, year, percentile
    from past_work
    where benchmark = $benchmark and $task = 'future' and horizon = $horizon
)

select
    subject_id as subject,
    is_member,
    subject_id < (select min(everyone) from limits) as is_drawn,
    band,
    tier,
    level,
    change,
    actual
from past_standings as starts
join outcomes using (subject_id)
where
    benchmark = $benchmark
    and indicator = $indicator
    and outcomes.year = starts.year + $horizon
    and level is not null
    and actual is not null
    and (is_member or is_drawn)
order by subject, starts.year
