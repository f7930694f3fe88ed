-- One row per benchmark, group of scholars and career age, with the peers for each indicator, and
-- the scale that gives it about one bucket in scholar_ranks for every four values.
with totals as (
    select
        benchmark_key,
        group_id,
        age,
        indicator,
        cast(sum(scholars) as bigint) as peers,
        cast(sum(case when indicator = 'citations' then scholars * cast(value as bigint) end) as bigint)
            as citations,
        count(*) / 4 / sqrt(max(value) + 1) as scale
    from cs_derived.scholar_counts
    group by benchmark_key, group_id, age, indicator
)

select
    benchmark_key,
    group_id,
    age,
    max(case when indicator = 'p5_score' then peers end) as peers,
    max(case when indicator = 'citations' then peers end) as citations_peers,
    max(case when indicator = 'h_index' then peers end) as h_index_peers,
    max(citations) as peers_citations,
    max(case when indicator = 'p5_score' then scale end) as p5_scale,
    max(case when indicator = 'citations' then scale end) as citations_scale,
    max(case when indicator = 'h_index' then scale end) as h_index_scale
from totals
group by benchmark_key, group_id, age
