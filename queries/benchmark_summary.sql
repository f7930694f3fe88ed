-- Each benchmark's size and mean citations by age 5 (Tian and Ipeirotis, Table S4).
--
-- The means are over the papers and scholars that have reached that age with a known count.
--
-- $benchmark text: Only this benchmark.
-- $age integer = 5: The age for the two means.
with papers as (
    select benchmark, sum(citations * papers) / nullif(sum(papers), 0) as citations
    from v1.citation_percentiles
    where age = $age
    group by benchmark
),

scholars as (
    select benchmark, sum(value * level) / nullif(sum(level), 0) as citations
    from v1.scholar_ranks
    where indicator = 'citations' and age = $age
    group by benchmark
)

select
    benchmark,
    benchmarks.papers,
    benchmarks.scholars,
    papers.citations as citations_per_paper,
    scholars.citations as citations_per_scholar
from v1.benchmarks
left join papers using (benchmark)
left join scholars using (benchmark)
where $benchmark is null or benchmark = $benchmark
order by benchmark
