-- One row per benchmark, group of papers, age and citation count that any paper of the group has
-- at that age, with the number of the benchmark's papers that have it. Rows with none rank papers
-- from outside the benchmark.
-- stored: no
with benchmarks as (
    select
        benchmark_key,
        papers_within is not null as has_groups,
        coalesce(scholars_condition, papers_condition, papers_within) is null and not is_imported
            as has_every_paper
    from cs_derived.benchmark_keys
),

placed as (
    select benchmark_key, paper_key, group_id, case when is_member then 1 else 0 end as papers
    from (
        select benchmark_key, paper_key, true as is_member
        from cs_derived.benchmark_papers
        join benchmarks using (benchmark_key)
        where not has_every_paper
    ) as members
    full join (select * from cs_derived.paper_groups semi join benchmarks using (benchmark_key)) as grouped
        using (benchmark_key, paper_key)
),

entries as (
    select
        benchmark_key,
        coalesce(group_id, 0) as group_id,
        cast(unnest(generate_series(first_age, last_age)) as integer) as age,
        unnest(totals) as citations,
        papers
    from cs_derived.paper_histories
    join placed using (paper_key)
    union all
    select benchmark_key, group_id, age, cast(value as integer), peers
    from cs_base.imported_peers
    join cs_derived.benchmark_keys using (benchmark)
    where indicator = 'paper_citations'
),

tallies as (
    select benchmark_key, group_id, age, citations, cast(sum(papers) as bigint) as papers
    from entries
    group by benchmark_key, group_id, age, citations
)

select benchmark_key, group_id, labels.label, age, citations, papers
from tallies
left join (select distinct benchmark_key, group_id, label from cs_derived.paper_groups) as labels
    using (benchmark_key, group_id)
union all
select benchmark_key, 0, null, age, citations, case when has_every_paper then papers else 0 end
from cs_derived.citation_levels
cross join benchmarks
anti join tallies using (benchmark_key, age, citations)
where not has_groups
