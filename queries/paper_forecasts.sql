-- The percentiles that a benchmark's papers are expected to have in the years ahead, with 80%
-- intervals.
--
-- Run `citesql forecast` first.
--
-- $benchmark text = all: The peer group.
-- $paper text: One paper's id or DOI.
-- $scholar text: Only this scholar's papers.
-- $horizon integer: Only this many years ahead.
select
    paper_id,
    forecasts.year,
    age,
    percentile,
    low,
    high,
    reason,
    current_percentile,
    horizon,
    model,
    title,
    benchmark
from cs_results.percentile_forecasts as forecasts
join v1.papers on papers.paper_id = forecasts.subject_id
where
    benchmark = $benchmark
    and task = 'paper'
    and ($paper is null or subject_id = $paper)
    and ($scholar is null or subject_id in (select paper_id from v1.authorships where scholar_id = $scholar))
    and ($horizon is null or horizon = $horizon)
order by horizon, percentile desc nulls last, paper_id
-- No limit, but a check that runs even when there are no rows.
limit (
    select case when count(*) = 0 then error('There is no such forecast yet. Run `citesql forecast`, with --horizons if need be.') end
    from cs_results.forecast_plans
    where $horizon is null or horizon = $horizon
)
