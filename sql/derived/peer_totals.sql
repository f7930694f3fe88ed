-- One row per benchmark, group of scholars and career age, with the peers for each indicator.
select
    benchmark_key,
    group_id,
    age,
    cast(sum(case when indicator = 'p5_score' then level end) as bigint) as peers,
    cast(sum(case when indicator = 'citations' then level end) as bigint) as citations_peers,
    cast(sum(case when indicator = 'h_index' then level end) as bigint) as h_index_peers,
    cast(sum(case when indicator = 'citations' then level * cast(value as bigint) end) as bigint)
        as peers_citations
from cs_derived.scholar_ranks
group by benchmark_key, group_id, age
