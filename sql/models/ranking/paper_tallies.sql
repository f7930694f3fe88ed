-- Step 1, count. One row per benchmark, group of papers, age and citation count that any paper has:
-- how many of the benchmark's papers have it. v1.paper_ranks turns these into P_c.
with benchmarks as (
    select
        benchmark_key,
        uses_totals,
        papers_grouped_by is not null as has_groups,
        coalesce(scholars_condition, papers_condition, papers_grouped_by) is null and not is_imported
            as has_every_paper
    from cs_derived.benchmark_options
),

-- The members of the benchmarks that select or group their papers, and any outsiders in a group.
grouped_papers as (
    select benchmark_key, paper_key, coalesce(group_id, 0) as group_id, is_member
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
        group_id,
        cast(unnest(generate_series(first_age, last_age)) as integer) as age,
        unnest(totals) as citations,
        case when is_member then 1 else 0 end as papers
    from cs_derived.ranked_histories
    join (select * from grouped_papers join benchmarks using (benchmark_key)) as placed using (paper_key, uses_totals)
    union all
    -- A count that only outsiders have gets a row with no papers, so that it is ranked too.
    select benchmark_key, 0, age, citations, case when has_every_paper then papers else 0 end
    from cs_derived.citation_levels
    cross join benchmarks
    where not has_groups
    union all
    select benchmark_key, group_id, age, cast(value as integer), peers
    from cs_base.imported_peers
    join cs_derived.benchmark_keys using (benchmark)
    where indicator = 'paper_citations'
)

select benchmark_key, group_id, age, citations, cast(sum(papers) as bigint) as papers
from entries
group by benchmark_key, group_id, age, citations
