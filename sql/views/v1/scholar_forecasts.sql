-- One row per benchmark, member and year ahead, once `citesql forecast` has run: the S_P5 that the
-- scholar is expected to have then. scholar_outlooks adds outsiders, and says why a row is missing.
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
    precedents
from v1.scholar_outlooks
where is_member and percentile is not null
