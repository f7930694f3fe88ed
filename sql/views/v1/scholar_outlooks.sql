-- One row per benchmark, scholar and year ahead, for members and outsiders alike, once
-- `citesql forecast` has run: the forecasts of S_P5 and of future work, or why there are none.
select
    benchmark,
    subject_id as scholar_id,  -- The scholar's id.
    whole.year,  -- The year that the forecast is for.
    whole.age,  -- The career age in that year.
    whole.percentile,  -- The expected S_P5, from 0 to 1, among the peers that there will be by then.
    whole.low,  -- The lower end of its 80% interval.
    whole.high,  -- The upper end of its 80% interval.
    whole.model,  -- Either markov, or baseline where there is no percentile from two years before.
    -- The expected S_P5 of only the papers published after the last year, if the career goes on as the members' did.
    future.percentile as future_percentile,
    future.low as future_low,  -- The lower end of its 80% interval.
    future.high as future_high,  -- The upper end of its 80% interval.
    horizon,  -- The years from the last year to that year.
    whole.current_percentile,  -- S_P5 in the last year.
    whole.recent_change,  -- Its change over the two years before.
    whole.is_member,  -- Whether the scholar belongs to the benchmark.
    whole.learned_from,  -- Whose past the forecast of S_P5 follows: members or everyone.
    whole.subjects as precedents,  -- The scholars whose past it was learned from.
    coalesce(whole.reason, future.reason) as reason  -- Why a forecast is NULL.
from cs_results.percentile_forecasts as whole
join cs_results.percentile_forecasts as future using (benchmark, subject_id, horizon)
where whole.task = 'scholar' and future.task = 'future'
