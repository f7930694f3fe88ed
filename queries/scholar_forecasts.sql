-- Where scholars are expected to stand in the years ahead, with 80% intervals.
--
-- Shows the forecast of S_P5 and that of future work, which counts only papers yet to come. With
-- --scholar, that one's, whether or not they are a member. The forecast of future work assumes a career
-- that goes on as the members' did. Run `citesql forecast` first.
--
-- $benchmark text = all: The peer group.
-- $scholar text: One scholar's id or name.
-- $horizon integer: Only this many years ahead.
select
    scholar_id,
    name,
    year,
    age,
    percentile,
    low,
    high,
    future_percentile,
    future_low,
    future_high,
    reason,
    current_percentile,
    horizon,
    model,
    learned_from,
    precedents,
    is_member,
    benchmark
from v1.scholar_outlooks
join (select scholar_id, is_incomplete, name from v1.scholars) as scholars using (scholar_id)
where
    benchmark = $benchmark
    and case
        when $scholar is not null then scholar_id = $scholar
        else is_member or benchmark in (select benchmark from cs_base.imports)
    end
    and ($horizon is null or horizon = $horizon)
order by horizon, percentile desc nulls last, scholar_id
-- This limit is NULL, so it cuts nothing. It is here because it can raise the error even when there are
-- no rows.
limit (
    select case
        when count(*) = 0
            then error('There is no such forecast yet. Run `citesql forecast`, with --horizons if need be.')
    end
    from cs_results.forecast_plans
    where $horizon is null or horizon = $horizon
)
