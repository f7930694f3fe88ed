-- One row per benchmark, member and year ahead, once `citesql forecast` has run: the S_P5, citations
-- and h-index expected then. scholar_outlooks adds outsiders, and says why a row is missing.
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
    precedents,
    citations,
    citations_low,
    citations_high,
    h_index,
    h_index_low,
    h_index_high,
    chance_above_median,
    percentile_if_stopped,
    percentile_if_steady
from v1.scholar_outlooks
where is_member and percentile is not null
