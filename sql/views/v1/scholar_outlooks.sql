-- One row per benchmark, scholar and horizon, for members and outsiders alike, once `citesql forecast`
-- has run: the forecasts of S_P5, future work, citations and h-index, or why there are none.
select
    benchmark,
    scholar_id,
    year,
    age,
    percentile,
    low,
    high,
    model,
    future_percentile,
    future_low,
    future_high,
    horizon,
    current_percentile,
    recent_change,
    is_member,
    learned_from,
    precedents,
    reason,
    citations,
    citations_low,
    citations_high,
    h_index,
    h_index_low,
    h_index_high,
    chance_above_median,
    percentile_if_stopped,
    percentile_if_steady
from v1.scholar_paths
where is_requested
