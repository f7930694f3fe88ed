-- One row per benchmark, indicator, group of scholars, career age and value, with the number of
-- members who have it.
with members as (
    select benchmark_key, coalesce(group_id, 0) as group_id, age, p5_score, citations, h_index
    from cs_derived.benchmark_scholars
    left join cs_derived.scholar_groups using (benchmark_key, scholar_key)
    join cs_derived.scholar_scores using (benchmark_key, scholar_key)
    join cs_derived.careers using (scholar_key, year)
),

tallies as (
    select benchmark_key, 'p5_score' as indicator, group_id, age, p5_score as value, count(*) as scholars
    from members
    group by benchmark_key, group_id, age, p5_score
    union all
    select benchmark_key, 'citations', group_id, age, citations, count(*)
    from members
    group by benchmark_key, group_id, age, citations
    union all
    select benchmark_key, 'h_index', group_id, age, h_index, count(*)
    from members
    group by benchmark_key, group_id, age, h_index
)

select * from tallies where value is not null
union all
select benchmark_key, indicator, group_id, age, value, cast(sum(peers) as bigint)
from cs_base.imported_peers
join cs_derived.benchmark_keys using (benchmark)
where indicator <> 'paper_citations'
group by benchmark_key, indicator, group_id, age, value
