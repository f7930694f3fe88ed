-- The rows of scholar_distributions, kept so that looking up one scholar ranks nobody again. A row
-- ranks every value above `previous` and up to its own, and is repeated for each bucket that those
-- fall in. So a hash join finds it, where an `asof` join would sort all the rows.
with scaled as (
    select
        benchmark_key, indicator, group_id, age, value, below, level,
        coalesce(previous_value, -1) as previous,
        coalesce(previous_value, 0) as lowest,
        case indicator
            when 'p5_score' then p5_scale
            when 'citations' then citations_scale
            else h_index_scale
        end as scale
    from v1.scholar_distributions
    join cs_derived.benchmark_keys using (benchmark)
    join cs_derived.peer_totals using (benchmark_key, group_id, age)
)

select
    benchmark_key, code_of(indicator) as indicator, group_id, age, previous, value, below, level,
    unnest(generate_series(bucket_of(lowest, scale), bucket_of(value, scale))) as bucket
from scaled
