-- One row per benchmark, paper in it and year ahead, once `citesql forecast` has run: the P_c that
-- the paper is expected to have then. A paper that cannot be forecast has no row.
select
    benchmark,
    subject_id as paper_id,  -- The paper's id.
    year,  -- The year that the forecast is for.
    age,  -- The paper's age in that year.
    percentile,  -- The expected P_c, from 0 to 1, among the peers that there will be by then.
    low,  -- The lower end of its 80% interval.
    high,  -- The upper end of its 80% interval.
    model,  -- Either markov, or baseline where there is no percentile from two years before.
    horizon,  -- The years from the last year to that year.
    current_percentile,  -- The percentile in the last year.
    recent_change  -- Its change over the two years before.
from cs_results.percentile_forecasts
where task = 'paper' and percentile is not null
