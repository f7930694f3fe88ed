-- The percentiles that a benchmark's papers are expected to have in the years ahead, with 80%
-- intervals.
--
-- A paper from outside the benchmark has no forecast. Run `citesql forecast` first.
--
-- $benchmark text = all: The peer group.
-- $paper text: One paper's id or DOI.
-- $scholar text: Only this scholar's papers.
-- $horizon integer: Only this many years ahead.
with forecasts as (
    select * from cs_results.percentile_forecasts where benchmark = $benchmark and task = 'paper'
),

chosen as (
    select paper_id, title
    from v1.papers
    where
        ($paper is null or paper_id = $paper)
        and ($scholar is null or paper_id in (select paper_id from v1.authorships where scholar_id = $scholar))
        and (coalesce($paper, $scholar) is not null or paper_id in (select subject_id from forecasts))
)

select
    paper_id,
    last_year + plans.horizon as year,
    age,
    percentile,
    low,
    high,
    case
        when subject_id is not null then reason
        else coalesce(refusal, 'it is not one of the benchmark''s papers with a count in the last year')
    end as reason,
    current_percentile,
    plans.horizon,
    model,
    title,
    plans.benchmark
from chosen
cross join cs_derived.calendar
cross join cs_results.forecast_plans as plans
left join forecasts on forecasts.subject_id = chosen.paper_id and forecasts.horizon = plans.horizon
where plans.benchmark = $benchmark and plans.task = 'paper' and ($horizon is null or plans.horizon = $horizon)
order by plans.horizon, percentile desc nulls last, paper_id
-- This limit is NULL, so it cuts nothing. It is here because it can raise the error even when there are
-- no rows.
limit (
    select case
        when count(*) = 0
            then error('There is no such forecast yet. Run `citesql forecast`, with --horizons if need be.')
    end
    from cs_results.forecast_plans
    where is_requested and ($horizon is null or horizon = $horizon)
)
