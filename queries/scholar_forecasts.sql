-- Where scholars are expected to stand in the years ahead, with 80% intervals.
--
-- Shows S_P5, the chance that it is above a given percentile, and what it would be if the scholar stopped
-- publishing or kept their pace. Then come citations, the h-index, and future work, which counts only
-- papers yet to come and assumes a career that goes on as the members' did. With --scholar, that one's,
-- whether or not they are a member. Run `citesql forecast` first.
--
-- $benchmark text = all: The peer group.
-- $scholar text: One scholar's id or name.
-- $horizon integer: Only this many years ahead.
-- $age integer: Only the year in which each reaches this career age, up to the longest horizon.
-- $above number = 0.5: The percentile that `chance_above` is about, from 0.01 to 0.99 in steps of 0.01.
with chances as (
    select benchmark, scholar_id, horizon, chance from v1.scholar_chances where above = $above
)

select
    scholar_id,
    name,
    year,
    age,
    percentile,
    low,
    high,
    chance as chance_above,
    percentile_if_stopped,
    percentile_if_steady,
    citations,
    citations_low,
    citations_high,
    h_index,
    h_index_low,
    h_index_high,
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
from v1.scholar_paths
left join chances using (benchmark, scholar_id, horizon)
join (select scholar_id, name from v1.scholars) as scholars using (scholar_id)
where
    benchmark = $benchmark
    and case
        when $scholar is not null then scholar_id = $scholar
        else is_member or benchmark in (select benchmark from cs_base.imports)
    end
    and ($horizon is null or horizon = $horizon)
    and ($age is null or age = $age)
    and (is_requested or coalesce($horizon, $age) is not null)
order by case when $age is null then horizon end, percentile desc nulls last, scholar_id
-- This limit is NULL, so it cuts nothing. It is here because it can raise the error even when there are
-- no rows.
limit (
    select case
        when $above not between 0.01 and 0.99 or round($above * 100) / 100 <> $above
            then error('--above takes a percentile from 0.01 to 0.99, with at most two decimals, as in 0.75.')
        when count(*) = 0
            then error('There is no such forecast yet. Run `citesql forecast`, with --horizons if need be.')
    end
    from cs_results.forecast_plans
    where $horizon is null or horizon = $horizon
)
