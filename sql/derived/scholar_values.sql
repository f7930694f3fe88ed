-- One row per benchmark, scholar and career age, with the values to rank and the number of peers
-- that the row stands for: 1 for a member and 0 for an outsider. The peers of an imported
-- benchmark are further rows, with one value each and no scholar.
-- stored: no
select
    benchmarks.benchmark,
    benchmarks.uncited,
    coalesce(placed.group_id, 0) as group_id,
    placed.label,
    careers.age,
    scholar_key,
    year,
    year = benchmarks.scored_through as is_latest,
    careers.papers,
    scores.p5_score,
    careers.citations,
    careers.h_index,
    case when members.scholar_key is null then 0 else 1 end as weight
from cs_derived.scholar_scores as scores
join cs_derived.careers using (scholar_key, year)
join cs_derived.benchmark_keys as benchmarks using (benchmark_key)
left join cs_derived.benchmark_scholars as members using (benchmark_key, scholar_key)
left join cs_derived.scholar_groups as placed using (benchmark_key, scholar_key)
union all by name
select
    benchmark,
    uncited,
    group_id,
    age,
    case when indicator = 'p5_score' then value end as p5_score,
    cast(case when indicator = 'citations' then value end as bigint) as citations,
    cast(case when indicator = 'h_index' then value end as integer) as h_index,
    peers as weight
from cs_base.imported_peers
join cs_derived.benchmark_keys using (benchmark)
where indicator <> 'paper_citations'
