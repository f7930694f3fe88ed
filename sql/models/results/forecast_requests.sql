-- One row per benchmark, task, subject and horizon, with the population that it learns from.
-- Members were chosen for what they became, so an outsider learns from everyone. Only members have
-- a percentile for later work, so that has only them to learn from.
-- stored: no
select
    benchmark,
    task,
    subject_id,
    horizon,
    is_requested,
    is_replayed,
    refusal,
    is_member,
    year,
    age,
    level,
    change,
    model,
    band,
    tier,
    case when is_member or task = 'future' then 'members' else 'everyone' end as learned_from
from cs_results.forecast_starts
join cs_results.forecast_plans using (benchmark, indicator)
