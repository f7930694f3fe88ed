-- One row per benchmark, group of papers, age and citation count that any paper of the group has
-- at that age, with the number of the benchmark's papers that have it. Rows with none rank papers
-- from outside the benchmark.
with placed as (
    select benchmark_key, paper_key, group_id, members.paper_key is not null as is_member
    from cs_derived.benchmark_papers as members
    full join cs_derived.paper_groups using (benchmark_key, paper_key)
),

ages as (
    select
        benchmark_key,
        coalesce(group_id, 0) as group_id,
        is_member,
        unnest(generate_series(first_age, last_age)) as age,
        unnest(totals) as citations
    from cs_derived.paper_histories
    join placed using (paper_key)
),

tallies as (
    select benchmark_key, group_id, age, citations, count(*) filter (where is_member) as papers
    from ages
    group by benchmark_key, group_id, age, citations
),

entries as (
    select benchmark_key, group_id, age, citations, papers from tallies
    union all
    select benchmark_key, 0, age, citations, 0
    from (select distinct age, citations from tallies) as counts
    cross join cs_derived.benchmark_keys
    where papers_within is null
    union all
    select benchmark_key, group_id, age, cast(value as integer), peers
    from cs_base.imported_peers
    join cs_derived.benchmark_keys using (benchmark)
    where indicator = 'paper_citations'
)

select
    benchmark_key,
    group_id,
    labels.label,
    cast(age as integer) as age,
    citations,
    cast(sum(papers) as bigint) as papers
from entries
left join (select distinct benchmark_key, group_id, label from cs_derived.paper_groups) as labels
    using (benchmark_key, group_id)
group by benchmark_key, group_id, labels.label, age, citations
